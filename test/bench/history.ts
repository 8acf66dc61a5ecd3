// Fills a store with mazes that many people have won, far faster than they could be played.

import { openStore } from '../../server/engine/store/open.ts';
import { saveStep, writeMaze } from '../../server/games/maze/dao.ts';
import { MazeKeys } from '../../server/games/maze/keys.ts';
import { createPlan } from '../../server/games/maze/plans.ts';
import { applyEnter, applyMove, INITIAL_PLAYER } from '../../server/games/maze/player.ts';
import { transact } from '../support/transact.ts';
import { ARENA } from './arena.mjs';

const BATCH_SIZE = 500;
const plan = createPlan({ ...ARENA, description: '' });

/** Someone who won yesterday, after a few bumps into a wall, so that the board has many different scores. */
function createPastPlayer(number) {
  const yesterday = Date.now() - 86_400_000;
  const context = { plan, scoring: 'score', now: { wall: yesterday, game: yesterday } };
  let player = applyEnter(INITIAL_PLAYER, context, { name: `Player ${number}`, description: '', bot: false });
  for (const direction of 'N'.repeat(number % 37) + plan.route)
    player = applyMove(player, context, player.run, direction, false);
  return player;
}

export async function writePastMazes(settings, mazes) {
  const store = await openStore(settings, 'fill');
  for (const { maze, count } of mazes) {
    const keys = new MazeKeys(maze);
    await transact(store, keys.partition, (tx) => writeMaze(tx, keys, plan, {}));
    for (let first = 0; first < count; first += BATCH_SIZE) {
      await transact(store, keys.partition, (tx) => {
        for (let number = first; number < Math.min(count, first + BATCH_SIZE); number++) {
          saveStep(tx, keys, `past-${number}`, INITIAL_PLAYER, createPastPlayer(number));
        }
      });
    }
  }
  await store.close();
}
