// Reads whole indexes a page at a time, so that a large maze does not block the store.

import { LEAGUES } from '../../../shared/engine/league.ts';
import { splitIntoChunks } from '../../engine/runtime/batches.ts';
import type { Range } from '../../engine/store/core/contract.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { readIndex } from '../../engine/transactions/read-index.ts';
import type { IndexEntry } from '../../engine/transactions/records.ts';
import type { MazeKeys } from './keys.ts';
import { decodePlayer } from './player-record.ts';
import { type ListedPlayer, readMaze } from './query.ts';

const PAGE_SIZE = 500;

/** Returns the id of everyone who has entered the maze. */
export async function listPlayerIds(db: Database, keys: MazeKeys): Promise<string[]> {
  const indexes = [keys.lastSteps, ...LEAGUES.map((league) => keys.getBoard(league).index)];
  return (await readIndex(db, keys.partition, indexes)).map(({ member }) => member);
}

/** Yields the stored record of everyone who has entered the maze. */
export async function* listPlayers(db: Database, keys: MazeKeys): AsyncIterable<ListedPlayer> {
  for (const playerIds of splitIntoChunks(await listPlayerIds(db, keys), PAGE_SIZE)) {
    const { values } = await db.read(
      keys.partition,
      playerIds.map((playerId) => keys.getPlayerKey(playerId)),
    );
    yield* playerIds.flatMap((playerId, index) =>
      values[index] ? { playerId, player: decodePlayer(values[index]) } : [],
    );
  }
}

/**
 * Reads the recently active players, a page at a time. A player who moves up the index meanwhile is in the event of
 * that step, and one who moves down is read twice. `seq` is that of the last page.
 */
export async function readActivePlayers(
  db: Database,
  keys: MazeKeys,
  countRange: Range,
  firstCount: IndexEntry<unknown>[],
): Promise<{ players: ListedPlayer[]; seq: number }> {
  const players = new Map<string, ListedPlayer>();
  let seq = 0;
  for (let skip = 0, count = firstCount[0]?.score ?? 0; skip < count; ) {
    const take = Math.min(PAGE_SIZE, count - skip);
    const page = await readMaze(db, keys, { players: [{ index: keys.lastSteps, skip, take }], counts: [countRange] });
    for (const listed of page.players[0] ?? []) players.set(listed.playerId, listed);
    seq = page.seq;
    skip += take;
    count = page.counts[0]?.[0]?.score ?? 0;
  }
  return { players: [...players.values()], seq };
}
