import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildKnownMap, EMPTY_MEMORY, recordExit, recordVisit } from '../../../../shared/games/maze/memory.ts';
import { enter, move } from '../../../../shared/games/maze/run.ts';
import { anyMaze, anyRoute, buildMaze, SEEDED } from './plans.ts';

const CAVE = buildMaze('ES1 ESW2? W3', 'N4 N5 6$10');

function exploreRoute(maze, route) {
  let run = enter(maze);
  let memory = recordVisit(EMPTY_MEMORY, run.position);
  const trail = [{ to: run.position }];
  for (const direction of route) {
    if (run.kind !== 'room') break;
    const from = run.position;
    run = move(maze, run, direction);
    memory = recordVisit(recordExit(maze, memory, from, direction), run.position);
    trail.push({ from, direction, to: run.position });
  }
  return { map: buildKnownMap(maze, memory), trail };
}

test('a lit room shows its place, its words, its penalty and all its doors', () => {
  expect(exploreRoute(CAVE, 'S').map).toEqual([
    { id: 1, row: 0, column: 0, description: 'Room 1.', penalty: 1, doors: ['E', 'S'] },
    { id: 4, row: 1, column: 0, description: 'Room 4.', penalty: 4, doors: ['N'] },
  ]);
});

test.each([
  ['no doors on arrival, not even the way in', 'E', []],
  ['nothing for a wall', 'EN', []],
  ['a door once it is left by', 'ES', ['S']],
  ['each such door once, in compass order', 'EWESNSNE', ['E', 'S', 'W']],
])('a dark room shows %s', (_, route, doors) => {
  expect(exploreRoute(CAVE, route).map[1]).toMatchObject({ id: 2, dark: true, doors });
});

test('the map holds just the rooms stood in, and in the dark just the doors left by', () => {
  fc.assert(
    fc.property(anyMaze, anyRoute, (maze, route) => {
      const { map, trail } = exploreRoute(maze, route);
      const expected = maze.rooms.flatMap(({ id, dark, doors }, position) => {
        const wasUsed = (door) => trail.some(({ from, direction }) => from === position && direction === door);
        return trail.some(({ to }) => to === position) ? { id, doors: dark ? doors.filter(wasUsed) : doors } : [];
      });
      expect(map.map(({ id, doors }) => ({ id, doors }))).toEqual(expected);
    }),
    SEEDED,
  );
});
