import { expect, test } from 'vitest';
import { getClue, isTrap } from '../../../../shared/games/maze/clues.ts';
import { createPuzzle } from '../../../../shared/games/maze/puzzle.ts';
import { countRooms, hasRoom, listSubsets } from '../../../../shared/games/maze/room-set.ts';
import { solve } from '../../../../shared/games/maze/solver.ts';
import { BEST_SCORE, generateTeamMaze } from '../../../../shared/games/team/generator.ts';

/** An oracle by brute force. Each of `seats` in turn marks the rooms on which all layouts that fit its clues agree. */
function isSolvableByMarks({ maze, owners }, seats) {
  const { traps, regions, exits, treasure, given } = createPuzzle(maze);
  const layouts = listSubsets(0xffff, countRooms(traps));
  let opened = 1;
  let known = 1;
  for (let previous; previous !== `${opened} ${known}`; ) {
    previous = `${opened} ${known}`;
    for (const seat of seats) {
      const clues = [...owners.keys()].filter(
        (position) => owners[position] === seat && hasRoom(opened | given, position),
      );
      const counts = clues.map((position) => getClue(maze, position).traps);
      const fitting = layouts.filter(
        (layout) =>
          !((layout ^ traps) & known) &&
          clues.every((position, index) => countRooms(layout & regions[position]) === counts[index]),
      );
      known |= 0xffff & ~fitting.reduce((rooms, layout) => rooms | (layout ^ traps), 0);
    }
    for (const [position, rooms] of exits.entries()) if (hasRoom(opened, position)) opened |= rooms & known & ~traps;
  }
  return (opened & treasure) !== 0;
}

test.each([2, 3, 4])('a maze for %i is solved by marks alone, and only with every seat', (seatCount) => {
  const seats = [...Array(seatCount).keys()];
  for (let seed = 0; seed < 6; seed++) {
    const teamMaze = generateTeamMaze(seatCount, `${seed}`);
    expect(isSolvableByMarks(teamMaze, seats)).toBe(true);
    for (const omitted of seats) {
      expect(
        isSolvableByMarks(
          teamMaze,
          seats.filter((seat) => seat !== omitted),
        ),
      ).toBe(false);
      const { maze, owners } = teamMaze;
      expect(maze.rooms.some((room, position) => room.given && owners[position] === omitted)).toBe(true);
    }
    expect(solve(teamMaze.maze).bestScore).toBe(BEST_SCORE);
  }
});

test('a seed gives one maze, and other seeds give other traps', () => {
  const listTraps = (seed) => generateTeamMaze(3, seed).maze.rooms.map(isTrap).join();
  expect(generateTeamMaze(3, 'a')).toEqual(generateTeamMaze(3, 'a'));
  expect(new Set([...'abcdef'].map(listTraps)).size).toBe(6);
});
