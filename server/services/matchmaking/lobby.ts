// The index of a game's open matches. It holds only codes, and may briefly list a match that has started.
import type { Database } from '../../engine/transactions/database.ts';
import { getMatchmakingPartition } from './queue.ts';

export interface Lobby {
  game: string;
  /** Undefined is the public pool. */
  pool: string | undefined;
}

export async function addToLobby(db: Database, lobby: Lobby, code: string): Promise<void> {
  await db.transact(getMatchmakingPartition(lobby.game), (tx, now) => tx.index('set', getIndex(lobby), code, now.wall));
}

export async function removeFromLobby(db: Database, lobby: Lobby, code: string): Promise<void> {
  await db.transact(getMatchmakingPartition(lobby.game), (tx) => tx.index('remove', getIndex(lobby), code));
}

/** Returns the newest `count` codes. */
export async function readLobby(db: Database, lobby: Lobby, count: number): Promise<string[]> {
  const range = { index: getIndex(lobby), skip: 0, take: count };
  const { lists } = await db.read(getMatchmakingPartition(lobby.game), [], [range]);
  return lists[0].map(({ member }) => member);
}

function getIndex({ pool = '' }: Lobby): string {
  return `open/${pool}`;
}
