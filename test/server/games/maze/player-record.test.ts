import { expect, test } from 'vitest';
import { createPlan } from '../../../../server/games/maze/plans.ts';
import { applyEnter, applyLeave, applyMove, INITIAL_PLAYER } from '../../../../server/games/maze/player.ts';
import { decodePlayer, encodePlayer } from '../../../../server/games/maze/player-record.ts';
import { createSeededRandom, pickRandom } from '../../../../shared/engine/random.ts';
import { CLASSIC } from '../../../../shared/games/maze/classic.ts';
import { DIRECTIONS } from '../../../../shared/games/maze/direction.ts';
import { generateMaze } from '../../../../shared/games/maze/generator.ts';
import { solve } from '../../../../shared/games/maze/solver.ts';

const decodeStoredJson = (record) => decodePlayer(JSON.parse(JSON.stringify(record)));

/** A player after each step of some random lives, and then of one that takes the best route. */
function* simulatePlayer(maze, scoring) {
  const random = createSeededRandom(scoring);
  const persona = { name: 'Ada', description: 'Counts the doors.', bot: false };
  const context = { plan: createPlan(maze), scoring, now: { wall: 1_800_000_000_000, game: 0 } };
  let player = INITIAL_PLAYER;
  for (let life = 0; life <= 10; life++) {
    const route = life < 10 ? Array.from({ length: 30 }, () => pickRandom(random, DIRECTIONS)) : solve(maze).route;
    player = applyEnter(player, context, persona);
    for (const direction of route) {
      yield player;
      if (player.run.kind === 'room') player = applyMove(player, context, player.run, direction, life === 5);
    }
    yield player;
    player = applyLeave(player, context);
    yield player;
  }
}

test.each([
  ['score', CLASSIC],
  ['points', generateMaze('normal', 'stored')],
])('a player is read as they were written, in a maze that ranks by %s', (scoring, maze) => {
  const players = [...simulatePlayer(maze, scoring)];
  expect(new Set(players.map(({ run }) => run?.kind))).toEqual(new Set(['room', 'death', 'victory', undefined]));
  for (const player of players) {
    expect(decodeStoredJson(encodePlayer(player))).toEqual(player);
    expect(decodeStoredJson(player)).toEqual(player);
  }
});
