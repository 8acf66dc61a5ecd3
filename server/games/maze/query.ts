import { createNotFoundRefusal } from '../../engine/registry/game.ts';
import type { Range } from '../../engine/store/core/contract.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { IndexEntry, Key } from '../../engine/transactions/records.ts';
import type { MazeKeys, MazeRecord } from './keys.ts';
import { applyProfile, type Player } from './player.ts';
import { decodePlayer, type PlayerRecord } from './player-record.ts';
import { getMazeStatus, type MazeStatus } from './status.ts';

/** A player with their public profile. */
export interface ListedPlayer {
  playerId: string;
  player: Player;
}

/** A maze as of one commit. */
export interface MazeReadResult {
  seq: number;
  record: MazeRecord;
  status: MazeStatus;
  /** One list for each range of players, and then one for the players selected by id. */
  players: ListedPlayer[][];
  /** One list for each other range. */
  counts: IndexEntry<unknown>[][];
}

interface MazeQuery {
  /** Ranges of indexes whose members are players. */
  players?: Range[];
  playerIds?: string[];
  counts?: Range[];
}

/** Throws `not_found` if there is no such maze. A hosted maze's players get their names from the host, or are left out. */
export async function readMaze(db: Database, keys: MazeKeys, query: MazeQuery): Promise<MazeReadResult> {
  const { players = [], playerIds = [], counts = [] } = query;
  const { hosting } = keys;
  const prefixes: Key<unknown>[] = hosting ? [keys.players, hosting.memberPrefix] : [keys.players];
  const { seq, values, lists } = await db.read(
    keys.partition,
    [
      keys.record,
      hosting?.stateKey ?? keys.record,
      ...prefixes.flatMap((prefix) => playerIds.map((id) => prefix + id)),
    ],
    [...counts, ...prefixes.flatMap((join) => players.map((range) => ({ ...range, join })))],
  );
  const [record, hostState, ...byId] = values;
  if (!record) throw createNotFoundRefusal('maze');

  function toListedPlayer(playerId: string, stored: unknown, member: unknown): ListedPlayer[] {
    const player = decodePlayer(stored as PlayerRecord | undefined);
    if (!player || !hosting) return player ? [{ playerId, player }] : [];
    const profile = member === undefined ? undefined : hosting.getProfile(member, hostState);
    return profile ? [{ playerId, player: applyProfile(player, profile) }] : [];
  }

  const joined = lists.slice(counts.length);
  const listed = joined
    .slice(0, players.length)
    .map((list, range) =>
      list.flatMap(({ member, value }, index) =>
        toListedPlayer(member, value, joined[players.length + range]?.[index]?.value),
      ),
    );
  const selected = playerIds.flatMap((playerId, index) =>
    toListedPlayer(playerId, byId[index], byId[playerIds.length + index]),
  );
  const status = getMazeStatus(keys, record, hostState, db.now());
  return { seq, record, status, players: [...listed, selected], counts: lists.slice(0, counts.length) };
}
