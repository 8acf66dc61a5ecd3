import type { NameMatcher, Removal } from '../../engine/registry/stored-games.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { getPlayer, putPlayer, rankPlayer } from './dao.ts';
import type { MazeKeys } from './keys.ts';
import { listPlayers } from './paging.ts';
import { EMPTY_PROFILE, type Player } from './player.ts';

/** Removes a name from a maze's boards, frames and reveal. Results under another name remain. */
export async function removeName(db: Database, keys: MazeKeys, matches: NameMatcher): Promise<Removal[]> {
  const removals: Removal[] = [];
  for await (const { playerId, player: listed } of listPlayers(db, keys)) {
    if (listRemovals(playerId, listed, matches).length === 0) continue;
    const { value } = await db.transact(keys.partition, async (tx) => {
      const player = await getPlayer(tx, keys, playerId);
      if (!player) return [];
      const best = Object.fromEntries(Object.entries(player.best).filter(([, { name }]) => !matches(playerId, name)));
      const isCurrentName = matches(playerId, player.name);
      putPlayer(tx, keys, playerId, { ...(isCurrentName ? clearProfile(player) : player), best });
      rankPlayer(tx, keys, playerId, player.best, best);
      if (isCurrentName) {
        tx.index('set', keys.lastSteps, playerId, 0);
        tx.index('remove', keys.recentEndings, playerId);
      }
      return listRemovals(playerId, player, matches);
    });
    removals.push(...value);
  }
  return removals;
}

function listRemovals(playerId: string, player: Player, matches: NameMatcher): Removal[] {
  const bests = Object.values(player.best).filter(({ name }) => matches(playerId, name));
  if (bests.length > 0) return bests.map(({ name, score }) => ({ playerId, name, score }));
  return matches(playerId, player.name) ? [{ playerId, name: player.name }] : [];
}

/** Ends the run and resets `at`, so that the player's next step adds them to the active players again. */
function clearProfile(player: Player): Player {
  const step = player.step + (player.run ? 1 : 0);
  return { ...player, ...EMPTY_PROFILE, run: undefined, endings: undefined, step, at: 0 };
}
