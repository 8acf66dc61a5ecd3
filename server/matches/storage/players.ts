// Every player whose id a match stores has that match in their own index, so that forgetting them finds it.
import type { Subject } from '../../../shared/engine/codes.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { readProfile } from '../../services/players/dao.ts';
import { addGame } from '../../services/players/players.ts';
import { listDescendants } from '../rules/json.ts';
import { listPlayers, type MatchRecord } from '../rules/record.ts';

const PLAYER_ID = /^[\w-]{16}$/;

/** Indexes the players who are new in `next`, before it is committed. That includes any whose id is in `input`. */
export async function registerPlayers(
  db: Database,
  subject: Subject,
  previous: MatchRecord | undefined,
  next: MatchRecord,
  input: unknown,
): Promise<MatchRecord> {
  const candidateIds = [...listDescendants(input)].filter(
    (value) => typeof value === 'string' && PLAYER_ID.test(value),
  );
  const record = candidateIds.length > 0 ? await addNamedPlayers(db, next, candidateIds as string[]) : next;
  if (previous?.seating && previous.seating.seats === record.seating?.seats && record === next) return record;
  const knownIds = new Set(previous && listPlayers(previous).map(formatPlayerKey));
  const newPlayers = listPlayers(record).filter((player) => !knownIds.has(formatPlayerKey(player)));
  const day = record.seating?.day;
  if (newPlayers.length > 0)
    await Promise.all(newPlayers.map(({ playerId, name }) => addGame(db, playerId, subject, { name, day })));
  return record;
}

/** An invited player is indexed again when they take their seat, since that gives their name. */
function formatPlayerKey({ playerId, name }: { playerId: string; name?: string }): string {
  return name === undefined ? playerId : `${playerId} seated`;
}

async function addNamedPlayers(db: Database, record: MatchRecord, candidateIds: string[]): Promise<MatchRecord> {
  const text = JSON.stringify([record.state, record.seating?.input]);
  const knownIds = listPlayers(record).map(({ playerId }) => playerId);
  const storedIds = [...new Set(candidateIds)].filter((id) => !knownIds.includes(id) && text.includes(id));
  const profiles = await Promise.all(storedIds.map((id) => readProfile(db, id)));
  const playerIds = storedIds.filter((_, index) => profiles[index]);
  return playerIds.length > 0
    ? { ...record, namedPlayerIds: [...(record.namedPlayerIds ?? []), ...playerIds] }
    : record;
}
