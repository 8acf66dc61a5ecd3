import type { NameMatcher, Removal, StoredGames } from '../../engine/registry/stored-games.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { readIndex } from '../../engine/transactions/read-index.ts';
import { countMembers, parseDistribution } from '../leaderboards/leaderboard.ts';
import {
  getLadderPartition,
  getRatedPlayerKey,
  LEADERBOARD,
  LIVE_INDEX,
  LIVE_MATCHES,
  RATED_PLAYERS,
  saveRatedPlayer,
  UNLISTED_INDEX,
} from './dao.ts';
import { toSeatRating } from './rating.ts';
import { removeLiveMatch } from './ratings.ts';

export function createStoredLadders(db: Database): StoredGames {
  return {
    async describe(db, ladder) {
      const { seq, lists } = await db.read(getLadderPartition(ladder), [], [LEADERBOARD.getDistributionRange()]);
      if (seq === 0) return undefined;
      const title = `${ladder.charAt(0).toUpperCase()}${ladder.slice(1)} ratings`;
      return {
        title,
        players: countMembers(parseDistribution(lists[0])),
        createdAt: 0,
        activeAt: 0,
        isPermanent: true,
      };
    },
    async listPlayers(ladder) {
      const players = await readIndex(
        db,
        getLadderPartition(ladder),
        [LEADERBOARD.index, UNLISTED_INDEX],
        RATED_PLAYERS,
      );
      return players.map(({ member: playerId, value: { name, at } }) => ({ playerId, name, at }));
    },
    async forget(ladder, playerId) {
      await db.transact(getLadderPartition(ladder), (tx) => saveRatedPlayer(tx, playerId, undefined));
    },
    async delete(ladder) {
      await db.transact(getLadderPartition(ladder), (tx) => tx.erase());
    },
    removeName: (ladder, matches) => removeName(db, ladder, matches),
  };
}

/** Takes a name off the leaderboard and the list of matches in play. The player keeps their rating. */
async function removeName(db: Database, ladder: string, matches: NameMatcher): Promise<Removal[]> {
  const partition = getLadderPartition(ladder);
  const removals = new Map<string, Removal>();
  for (const { member: code, value: players } of await readIndex(db, partition, [LIVE_INDEX], LIVE_MATCHES)) {
    const matching = players.filter(({ playerId, name }) => matches(playerId, name));
    if (matching.length > 0) await removeLiveMatch(db, ladder, code);
    for (const { playerId, name } of matching) removals.set(playerId, { playerId, name });
  }
  for (const { member: playerId, value } of await readIndex(db, partition, [LEADERBOARD.index], RATED_PLAYERS)) {
    if (!value.name || !matches(playerId, value.name)) continue;
    await db.transact(partition, async (tx) => {
      const [player] = await tx.get(getRatedPlayerKey(playerId));
      if (player) await saveRatedPlayer(tx, playerId, { ...player, name: undefined });
    });
    removals.set(playerId, { playerId, name: value.name, score: toSeatRating(value.rating).rating });
  }
  return [...removals.values()];
}
