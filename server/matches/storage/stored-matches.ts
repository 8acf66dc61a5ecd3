// Listing, deleting and expiring matches, and forgetting their players.
import { formatSubjectKey } from '../../../shared/engine/codes.ts';
import { ANONYMOUS_NAME } from '../../../shared/engine/namesakes.ts';
import { forgetPresence } from '../../engine/presence/presence.ts';
import type { Engine } from '../../engine/registry/game.ts';
import type { GameSummary, Participation, StoredGames } from '../../engine/registry/stored-games.ts';
import { UNPLAYED_TTL_MS } from '../../engine/transactions/create.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { TIMERS, type Timers } from '../../engine/transactions/timers.ts';
import { removeFromLobby } from '../../services/matchmaking/lobby.ts';
import { deleteEntry } from '../../services/players/dao.ts';
import { removeLiveMatch } from '../../services/ratings/ratings.ts';
import { forgetPlayer } from '../rules/forget.ts';
import { findSeat, listPlayers, type MatchRecord } from '../rules/record.ts';
import { MATCH_KEY, type MatchStore } from './match-store.ts';

/** A deadline whose timer has failed this often no longer keeps its game. */
const MAX_DEADLINE_ATTEMPTS = 3;

/** The methods that need no definition, so that an operator's command can list and delete any game. */
export function createStoredRecords(db: Database, game: string): Omit<StoredGames, 'forget'> {
  const getPartition = (code: string): string => formatSubjectKey({ game, code });
  const readRecord = async (code: string): Promise<MatchRecord | undefined> =>
    (await db.read(getPartition(code), [MATCH_KEY])).values[0];
  return {
    async describe(db, code) {
      const [record, timers] = (await db.read(getPartition(code), [MATCH_KEY, TIMERS])).values;
      return record && { ...summariseMatch(game, record), isRunning: isRunning(record, timers) };
    },
    async listPlayers(code): Promise<Participation[]> {
      const record = await readRecord(code);
      const at = record?.movedAt ?? record?.createdAt ?? 0;
      return record ? listPlayers(record).map((player) => ({ ...player, at, day: record.seating?.day })) : [];
    },
    async delete(code) {
      await unlistMatch(db, game, code, await readRecord(code));
      await db.transact(getPartition(code), (tx) => tx.erase());
    },
  };
}

export function createStoredMatches({ db, report }: Engine, store: MatchStore): StoredGames {
  const { name: game } = store.definition;
  const records = createStoredRecords(db, game);

  async function forgetInRecord(code: string, playerId: string, ignoresDeadlines: boolean): Promise<void> {
    await store.updateIfExists(
      db,
      code,
      async (record, environment, tx) => {
        await forgetPresence(tx, playerId);
        return forgetPlayer(environment, record, playerId);
      },
      { ignoresDeadlines, ignoresPresence: true },
    );
  }

  return {
    ...records,
    async forget(code, playerId) {
      const record = await store.read(db, code);
      if (!record) return;
      const seat = findSeat(record, playerId);
      const isOnlyPlayer =
        seat !== undefined && record.seating?.seats.every(({ botId }, index) => botId || index === seat);
      if (isOnlyPlayer) return records.delete(code);
      if (seat !== undefined) await unlistMatch(db, game, code, record);
      await forgetInRecord(code, playerId, false).catch((error) => {
        // A deadline that throws need not keep the player's data stored.
        report(error, { game, code });
        return forgetInRecord(code, playerId, true);
      });
    },
  };
}

/** The handler of the timer `expire`. It deletes a game in which nothing has happened or is scheduled to. */
export async function expireMatch(db: Database, game: string, code: string): Promise<void> {
  const subject = { game, code };
  const { value: expired } = await db.transact(formatSubjectKey(subject), async (tx, { settled }) => {
    const [record, timers] = await tx.get(MATCH_KEY, TIMERS);
    if (record?.movedAt !== undefined) return undefined;
    const delayMs =
      record && (isRunning(record, timers) ? UNPLAYED_TTL_MS : record.createdAt + UNPLAYED_TTL_MS - settled);
    if (delayMs && delayMs > 0) return void tx.setTimer('expire', delayMs);
    tx.erase();
    return record;
  });
  if (!expired) return;
  await unlistMatch(db, game, code, expired);
  for (const { playerId } of listPlayers(expired)) await deleteEntry(db, playerId, subject);
}

function isRunning({ seating }: MatchRecord, timers: Timers | undefined): boolean {
  const timer = !seating || seating.status === 'playing' ? timers?.deadline : undefined;
  return timer !== undefined && (timer.attempts ?? 0) < MAX_DEADLINE_ATTEMPTS;
}

function summariseMatch(game: string, record: MatchRecord): GameSummary {
  const { seating, createdAt, movedAt = createdAt } = record;
  const title = seating?.seats.map(({ name }) => name || ANONYMOUS_NAME).join(' v ') ?? game;
  return { title, players: listPlayers(record).length, createdAt, activeAt: movedAt };
}

async function unlistMatch(db: Database, game: string, code: string, record: MatchRecord | undefined): Promise<void> {
  const { listed, pool, ladder } = record?.seating ?? {};
  if (listed) await removeFromLobby(db, { game, pool }, code);
  if (ladder) await removeLiveMatch(db, ladder, code);
}
