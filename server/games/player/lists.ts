import type { PlayerView } from '../../../shared/games/player/protocol.ts';
import type { GameSummary } from '../../engine/registry/stored-games.ts';
import { mapInBatches } from '../../engine/runtime/batches.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Catalogue } from '../../services/players/catalogue.ts';
import {
  deleteEntry,
  getGamesIndex,
  getOwnedGamesIndex,
  type IndexedGame,
  readGames,
} from '../../services/players/dao.ts';
import { GROUP, getBindingKey, getGroupPartition } from '../group-records/dao.ts';

const MAX_LISTED_MAZES = 50;
const MAX_LISTED_PARTIES = 20;

/** A game that is missing this long after it entered the index was deleted, and is not still being created. */
const CREATION_TIMEOUT_MS = 60_000;

export async function listOwnMazes(db: Database, catalogue: Catalogue, playerId: string): Promise<PlayerView['mazes']> {
  const mazes = await listLatestGames(db, catalogue, playerId, getOwnedGamesIndex('maze'), MAX_LISTED_MAZES);
  return mazes.map(({ code, title, players, at }) => ({ maze: code, title, players, at }));
}

export async function listOwnParties(
  db: Database,
  catalogue: Catalogue,
  playerId: string,
): Promise<PlayerView['parties']> {
  const parties = await listLatestGames(db, catalogue, playerId, getGamesIndex('party'), MAX_LISTED_PARTIES);
  return parties.map(({ code, title, players, at, owns = false }) => ({ party: code, title, players, at, host: owns }));
}

/** A player who has been removed from a group is not told its title. */
export async function listOwnGroups(db: Database, playerId: string): Promise<PlayerView['groups']> {
  const groups = await mapInBatches(await readGames(db, playerId, getGamesIndex('group')), async ({ code }) => {
    const [group, memberId] = (await db.read(getGroupPartition(code), [GROUP, getBindingKey(playerId)])).values;
    return group && (memberId || group.ownerIds.includes(playerId)) ? [{ group: code, title: group.title }] : [];
  });
  return groups.flat();
}

/** The newest games of an index that still exist. Those that have expired or been withdrawn are dropped from it. */
async function listLatestGames(
  db: Database,
  catalogue: Catalogue,
  playerId: string,
  index: string,
  take: number,
): Promise<(IndexedGame & GameSummary)[]> {
  const games = await mapInBatches(await readGames(db, playerId, index, { skip: 0, take }), async (game) => {
    const summary = await catalogue.describe(game, db);
    if (!summary && game.at < db.now().wall - CREATION_TIMEOUT_MS) await deleteEntry(db, playerId, game);
    return summary ? [{ ...game, ...summary }] : [];
  });
  return games.flat();
}
