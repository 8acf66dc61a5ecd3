import fc from 'fast-check';
import { expect, test } from 'vitest';
import { walk } from '../../../../shared/games/maze/run.ts';
import { solve } from '../../../../shared/games/maze/solver.ts';
import { listVictories } from './oracles.ts';
import { anyMaze, buildMaze, SEEDED } from './plans.ts';

test.each([
  ['needs no move when the treasure is in the first room', buildMaze('50$8'), { bestScore: 108, route: '' }],
  ['takes a longer way that costs less', buildMaze('ES1 EW40 W1$10', 'NE1 EW1 NW1'), { bestScore: 106, route: 'SEEN' }],
  ['bumps a wall to heal', buildMaze('E0 E70 E-30 90$0'), { bestScore: 10, route: 'EENNE' }],
  ['finds no way through a wall', buildMaze('0 W0$5'), undefined],
  ['finds no way that leaves exactly 0', buildMaze('E0 E50 50$5'), undefined],
])('the solver %s', (_, maze, solution) => {
  expect(solve(maze)).toEqual(solution);
});

test('the solver agrees with brute force on the best score and its fewest moves', () => {
  fc.assert(
    fc.property(anyMaze, (maze) => {
      const [best] = listVictories(maze).sort((a, b) => b.score - a.score);
      const solution = solve(maze);
      expect(solution && { score: solution.bestScore, moves: solution.route.length }).toEqual(best);
      if (solution) expect(walk(maze, solution.route)).toMatchObject({ kind: 'victory', score: best.score });
    }),
    SEEDED,
  );
});
