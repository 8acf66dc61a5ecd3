import { addDays, formatDate } from '../../../shared/engine/days.ts';
import { addDayToStreak, EMPTY_STREAK, getCurrentStreak, type Streak } from '../../../shared/games/player/days.ts';
import type { PlayerDay, PlayerView } from '../../../shared/games/player/protocol.ts';
import { mapInBatches } from '../../engine/runtime/batches.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Key } from '../../engine/transactions/records.ts';
import { DAYS_INDEX, getPlayerPartition, type IndexedGame, PROFILE, readGames } from '../../services/players/dao.ts';
import { readDailyResult } from './results.ts';

/** A game can run a little past midnight, so a day's results are final only this many days later. */
const FINAL_AFTER_DAYS = 2;
const PUZZLES_PER_DAY = 2;

/** The player's streak as of a final day, kept so that only the days since then are read again. */
const CHECKPOINT: Key<Streak & { through: string }> = 'streak';

/**
 * A player's days. Their results stay in the games, where a rank can still change, and the player's index says where.
 * Reading them costs in proportion to `query.days`, however long the history is.
 */
export async function readHistory(
  db: Database,
  playerId: string,
  query: { days: number; until?: string },
): Promise<Pick<PlayerView, 'today' | 'streak' | 'daysPlayed' | 'days'>> {
  const today = formatDate(db.now().wall);
  const until = query.until && query.until < today ? query.until : today;
  const from = addDays(until, 1 - query.days);
  const laterCount = { index: DAYS_INDEX, count: { above: Date.parse(until), below: Number.MAX_SAFE_INTEGER } };
  const { values, lists } = await db.read(getPlayerPartition(playerId), [CHECKPOINT], [laterCount]);
  const [checkpoint = { ...EMPTY_STREAK, through: formatDate(0) }] = values;
  const [uncountedGames, requestedGames] = await Promise.all([
    readGames(db, playerId, DAYS_INDEX, { min: Date.parse(checkpoint.through) + 1 }),
    readGames(db, playerId, DAYS_INDEX, { skip: lists[0][0]?.score ?? 0, take: PUZZLES_PER_DAY * query.days }),
  ]);
  const days = await readDays(db, playerId, [
    ...uncountedGames,
    ...requestedGames.filter(({ day = '' }) => day >= from),
  ]);

  const uncountedDays = days.filter(({ date }) => date > checkpoint.through);
  const finalDays = uncountedDays.filter(
    ({ date }) => date <= addDays(formatDate(db.now().settled), -FINAL_AFTER_DAYS),
  );
  const through = finalDays.at(-1)?.date;
  if (through) await saveCheckpoint(db, playerId, finalDays.reduce(addDayToStreak, checkpoint), through);
  const streak = uncountedDays.reduce(addDayToStreak, checkpoint);
  return {
    today,
    streak: { current: getCurrentStreak(streak, today), best: streak.best, total: streak.total },
    daysPlayed: streak.daysPlayed,
    days: days.filter(({ date, maze, code }) => date >= from && date <= until && (maze || code)).reverse(),
  };
}

/** Oldest first. */
async function readDays(db: Database, playerId: string, games: IndexedGame[]): Promise<PlayerDay[]> {
  const distinctGames = [...new Map(games.map((game) => [game.code, game])).values()].sort((a, b) => a.at - b.at);
  const results = await mapInBatches(distinctGames, async (game) => ({
    date: game.day ?? '',
    ...(await readDailyResult(db, game, playerId)),
  }));
  const days = new Map<string, PlayerDay>();
  for (const result of results) days.set(result.date, { ...days.get(result.date), ...result });
  return [...days.values()];
}

async function saveCheckpoint(db: Database, playerId: string, streak: Streak, through: string): Promise<void> {
  await db.transact(getPlayerPartition(playerId), async (tx) => {
    const [profile, stored] = await tx.get(PROFILE, CHECKPOINT);
    // Without a profile the player has just been forgotten.
    if (profile && through > (stored?.through ?? '')) tx.put(CHECKPOINT, { ...streak, through });
  });
}
