import type { Caller } from '../../engine/registry/game.ts';
import { derivePlayerId } from '../../engine/runtime/player-id.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { ReadCache } from '../../engine/transactions/read-cache.ts';
import type { Key } from '../../engine/transactions/records.ts';
import type { Catalogue } from '../../services/players/catalogue.ts';
import { deleteEntry, getGamesIndex, getPlayerPartition, PROFILE, readGames } from '../../services/players/dao.ts';

/** In a player's own partition: the group on whose roster they are or were, and the wall time of their first login. */
const ROSTER: Key<{ group: string; since: number }> = 'roster';

/** Returns the group on whose roster the player is. It is also their matchmaking pool. */
export async function readRosterGroup(db: Database, playerId: string): Promise<string | undefined> {
  return (await db.read(getPlayerPartition(playerId), [ROSTER])).values[0]?.group;
}

/** Erases a roster player's name from their profile, and them from their matches in `group`'s pool. They stay confined. */
export async function erasePooledMatches(
  { db, catalogue, pooledGames }: { db: Database; catalogue: Catalogue; pooledGames: string[] },
  group: string,
  playerId: string,
): Promise<void> {
  const partition = getPlayerPartition(playerId);
  const [roster] = (await db.read(partition, [ROSTER])).values;
  if (roster?.group !== group) return;
  for (const game of pooledGames) {
    for (const subject of await readGames(db, playerId, getGamesIndex(game), { min: roster.since })) {
      await catalogue.kinds.get(game)?.forget(subject.code, playerId);
      await deleteEntry(db, playerId, subject);
    }
  }
  await db.transact(partition, async (tx) => {
    const [profile] = await tx.get(PROFILE);
    if (profile?.name) tx.put(PROFILE, { ...profile, name: undefined, earlierNames: undefined });
  });
}

/** Knows which players are confined to a class. A public player's connection costs one read, not one per command. */
export class Rosters {
  /** A connection is identified by its `ReadCache`. The set is replaced at each login on this server. */
  #publicConnections = new WeakSet<ReadCache>();

  isKnownToBePublic({ cache }: Caller): boolean {
    return this.#publicConnections.has(cache);
  }

  async findGroup({ db, token, cache }: Caller): Promise<string | undefined> {
    const publicConnections = this.#publicConnections;
    // A spectator's `playerId` is empty.
    const code = await readRosterGroup(db, derivePlayerId(token));
    if (!code) publicConnections.add(cache);
    return code;
  }

  async confinePlayer(db: Database, playerId: string, code: string): Promise<void> {
    await db.transact(getPlayerPartition(playerId), async (tx, now) => {
      if ((await tx.get(ROSTER))[0]?.group !== code) tx.put(ROSTER, { group: code, since: now.wall });
    });
    this.#publicConnections = new WeakSet();
  }
}
