import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSeededRandom } from '../../../../shared/engine/random.ts';
import { DIRECTIONS } from '../../../../shared/games/maze/direction.ts';
import { chooseDirection } from '../../../../shared/games/maze/explorer.ts';
import { buildEvidence, buildKnownRoom, EMPTY_MEMORY, recordVisit } from '../../../../shared/games/maze/memory.ts';
import { createHall } from './hall.ts';
import { anyMaze, buildMaze, SEEDED } from './plans.ts';

/** Every direction chosen in 40 tries, standing in the first of the visited rooms. */
function listChoices(maze, visited) {
  const memory = visited.reduce(recordVisit, EMPTY_MEMORY);
  const known = { ...buildEvidence(maze, memory), room: buildKnownRoom(maze, memory, visited[0]) };
  const random = createSeededRandom('explorer');
  const chosen = Array.from({ length: 40 }, () => chooseDirection(known, random));
  expect(DIRECTIONS).toEqual(expect.arrayContaining(chosen));
  return DIRECTIONS.filter((direction) => chosen.includes(direction)).join('');
}

test.each([
  ['picks among unseen rooms at random', buildMaze('ES1 W90', 'NE1 W1$1'), [0], 'ES'],
  ['prefers an unseen room to a seen one', buildMaze('ES1 SW1', 'NE1 W1$1'), [0, 1], 'S'],
  ['takes the cheaper way to an unseen room', buildMaze('ES1 SW30', 'NE5 W1$1'), [0, 1, 2], 'S'],
  ['backs out of a dead end', buildMaze('ES1 W1', 'NE1 W1$1'), [1, 0], 'W'],
  ['heads for the treasure once it knows it', buildMaze('ES1 SW30', 'NE5 W1$1'), [0, 1, 3], 'E'],
  ['looks further when the known way would kill', buildMaze('ES1 SW60', 'NE5 W50$1'), [0, 1, 3], 'S'],
  ['feels its way in the dark, but never off the grid', buildMaze('E1? S1', '1 1$1'), [0], 'ES'],
  ['still moves in a room with no doors', buildMaze('1 1$1'), [0], 'NESW'],
  ['keeps out of a room that may be a trap', createHall('..X$', '....', '....'), [1, 0], 'S'],
  ['goes the way that the treasure lies', createHall('...', '...', '.$.'), [1, 0], 'S'],
])('an explorer %s', (_, maze, visited, directions) => {
  expect(listChoices(maze, visited)).toBe(directions);
});

test('an explorer never walks into a wall that it can see', () => {
  fc.assert(
    fc.property(anyMaze, fc.array(fc.nat(), { minLength: 1, maxLength: 16 }), (maze, numbers) => {
      const visited = numbers.map((number) => number % maze.rooms.length);
      const { doors, dark, treasure } = maze.rooms[visited[0]];
      fc.pre(!dark && doors.length > 0 && treasure === undefined);
      expect(doors).toEqual(expect.arrayContaining([...listChoices(maze, visited)]));
    }),
    { ...SEEDED, numRuns: 100 },
  );
});
