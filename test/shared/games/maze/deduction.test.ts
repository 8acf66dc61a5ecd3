import { describe, expect, test } from 'vitest';
import { createSeededRandom, shuffleItems } from '../../../../shared/engine/random.ts';
import { getRegionRooms } from '../../../../shared/games/maze/clues.ts';
import { deduce, prove } from '../../../../shared/games/maze/deduction.ts';
import { analyzeDepth, countHardestClues, hasDeadEnd } from '../../../../shared/games/maze/depth.ts';
import { computePar, judgeFairness } from '../../../../shared/games/maze/fairness.ts';
import { readMazeFile, writeMazeFile } from '../../../../shared/games/maze/file.ts';
import { buildEvidence, buildKnownRoom, EMPTY_MEMORY, recordExit } from '../../../../shared/games/maze/memory.ts';
import { computePoints, getPercentile } from '../../../../shared/games/maze/points.ts';
import { createPuzzle } from '../../../../shared/games/maze/puzzle.ts';
import { countRooms, createRoomSet, hasRoom, listRooms } from '../../../../shared/games/maze/room-set.ts';
import { walk } from '../../../../shared/games/maze/run.ts';
import { createHall } from './hall.ts';

const getEvidence = (maze, ...positions) => buildEvidence(maze, { visited: createRoomSet(positions), felt: {} });

describe('clues', () => {
  test('count the traps in the eight rooms around, through walls, and the rows plus columns to the treasure', () => {
    const maze = createHall('X.X', '...', 'X.$');
    maze.rooms[4].doors = [];
    expect(buildKnownRoom(maze, EMPTY_MEMORY, 4).clue).toEqual({ traps: 3, region: 'around', treasure: 2 });
    expect(buildKnownRoom(maze, EMPTY_MEMORY, 0).clue).toEqual({ traps: 0, region: 'around', treasure: 4 });
    expect(buildKnownRoom(maze, EMPTY_MEMORY, 8).clue).toEqual({ traps: 0, region: 'around', treasure: 0 });
  });

  test.each([
    ['around', [0, 1, 2, 4, 6, 8, 9, 10]],
    ['row', [4, 6, 7]],
    ['column', [1, 9, 13]],
    ['diagonals', [0, 2, 8, 10, 15]],
  ])('with the region %s count the traps in %j', (region, positions) => {
    expect(listRooms(getRegionRooms({ rows: 4, columns: 4 }, 5, region))).toEqual(positions);
  });

  test('that are given are readable from the start, and leave their own room undecided', () => {
    const maze = createHall('..X', '...', 'X.$');
    Object.assign(maze.rooms[2], { region: 'column', given: true });
    const evidence = { ...getEvidence(maze), treasureIsSafe: false };
    expect(evidence.givenClues).toEqual([{ position: 2, region: 'column', traps: 0 }]);
    expect(deduce(evidence)).toMatchObject({ safe: [5, 8], traps: [] });
    expect(prove(evidence, 5)).toEqual({ clues: [2], usesTotal: false, usesTreasure: false });
    expect(readMazeFile(writeMazeFile(maze)).maze).toEqual(maze);
  });

  test('take a penalty of 40 for a trap, and 39 for none', () => {
    const maze = createHall('...$');
    [maze.rooms[1].penalty, maze.rooms[2].penalty] = [39, 40];
    expect(getEvidence(maze, 0)).toMatchObject({ traps: 1, map: [{ clue: { traps: 0 } }] });
  });

  test('are in no room of a maze that has not asked for them, where nothing is proved', () => {
    const evidence = getEvidence({ ...createHall('.X$'), clues: undefined }, 0);
    expect(JSON.stringify(evidence)).not.toMatch(/clue|traps/);
    expect(deduce(evidence)).toMatchObject({ safe: [], traps: [] });
  });

  test('are kept by a maze file', () => {
    expect(readMazeFile(writeMazeFile(createHall('.$'))).maze.clues).toBe(true);
  });

  test('come with a memory of the walls hit in the dark', () => {
    const maze = createHall('.$');
    maze.rooms[0].dark = true;
    expect(buildKnownRoom(maze, recordExit(maze, EMPTY_MEMORY, 0, 'S'), 0)).toMatchObject({ doors: [], walls: ['S'] });
  });
});

describe('the deduction', () => {
  test('proves the rooms around a zero safe, by that clue alone', () => {
    const evidence = getEvidence(createHall('..X', '...', 'X.$'), 0);
    expect(deduce(evidence)).toMatchObject({ safe: [1, 3, 4, 8], traps: [], treasure: [8] });
    expect(prove(evidence, 4)).toEqual({ clues: [0], usesTotal: false, usesTreasure: false });
    expect(prove(evidence, 2)).toBeUndefined();
  });

  test('combines two ones', () => {
    const evidence = getEvidence(createHall('....', 'X...', '.X.$'), 0, 1);
    expect(deduce(evidence).safe).toEqual([2, 6, 11]);
    expect(prove(evidence, 6)).toEqual({ clues: [0, 1], usesTotal: false, usesTreasure: false });
  });

  test('uses the number of traps', () => {
    const evidence = { ...getEvidence(createHall('...', '.X$'), 0), treasureIsSafe: false };
    expect(deduce(evidence)).toMatchObject({ safe: [2, 5], risk: [0, 1 / 3, 0, 1 / 3, 1 / 3, 0] });
    expect(prove(evidence, 5)).toEqual({ clues: [0], usesTotal: true, usesTreasure: false });
  });

  test('takes the treasure’s room for safe, and so the other room for the trap', () => {
    const evidence = getEvidence(createHall('..X.', '..$.'), 0, 1, 4, 5);
    expect(deduce(evidence)).toMatchObject({ safe: [3, 6, 7], traps: [2], treasure: [6] });
    expect(prove(evidence, 6)).toEqual({ clues: [], usesTotal: false, usesTreasure: true });
    expect(prove(evidence, 2)).toEqual({ clues: [1], usesTotal: false, usesTreasure: true });
  });

  test('does not, in a maze whose treasure lies in a trap', () => {
    const maze = createHall('....', '..$.');
    maze.rooms[6].penalty = 50;
    expect(deduce(getEvidence(maze, 0, 1, 4, 5))).toMatchObject({ safe: [3, 7], traps: [], treasure: [6] });
  });

  test('counts a trap that the player has stood in', () => {
    expect(deduce(getEvidence(createHall('.X', '.$'), 0, 1))).toMatchObject({ safe: [2, 3], risk: [0, 1, 0, 0] });
  });

  test('agrees with trying every maze that would show the same map', () => {
    const random = createSeededRandom('deduction');
    const positions = [...Array(9).keys()];
    const mazes = positions.flatMap((treasure) =>
      Array.from({ length: 512 }, (_, traps) => traps)
        .filter((traps) => countRooms(traps) === 3 && !hasRoom(traps, treasure))
        .map((traps) => positions.map((at) => (at === treasure ? '$' : hasRoom(traps, at) ? 'X' : '.')).join(''))
        .map((signs) => createHall(...signs.match(/.../g))),
    );
    for (const maze of shuffleItems(random, mazes).slice(0, 25)) {
      const visited = shuffleItems(random, positions).slice(0, 3);
      const map = JSON.stringify(getEvidence(maze, ...visited));
      const consistentMazes = mazes.filter((other) => JSON.stringify(getEvidence(other, ...visited)) === map);
      const risk = positions.map(
        (at) => consistentMazes.filter((other) => other.rooms[at].penalty === 50).length / consistentMazes.length,
      );
      expect(deduce(getEvidence(maze, ...visited)).risk).toEqual(risk);
    }
  });
});

describe('fairness', () => {
  test('gives par and a route that scores it', () => {
    const maze = createHall('..X', '...', '..$');
    const { par, route } = judgeFairness(maze);
    expect(walk(maze, route)).toMatchObject({ kind: 'victory', score: par });
    expect(computePar(maze)).toBe(par);
  });

  test('says where a player has to guess', () => {
    expect(judgeFairness(createHall('..X.', '...$'))).toEqual({
      fair: false,
      reason: 'guess',
      reached: [0, 1, 4, 5],
      guesses: [2, 6],
    });
  });

  test('is lost when the safe way costs too much health', () => {
    const maze = createHall('...$');
    for (const room of maze.rooms) room.penalty = 35;
    expect(judgeFairness(maze)).toEqual({ fair: false, reason: 'health', route: 'EEE' });
  });

  test('is lost when the safe way can lead into a room with no way out', () => {
    const maze = createHall('..', '.$');
    maze.rooms[1].doors = [];
    maze.rooms[2].doors = [];
    expect(judgeFairness(maze)).toMatchObject({ fair: false });
  });
});

test('points are the score over the lives, rounded', () => {
  expect([
    ...[
      [171, 1],
      [171, 2],
      [160, 3],
    ].map(([score, lives]) => computePoints({ score, lives })),
  ]).toEqual([171, 86, 53]);
});

test('a player is better than the share of the others who have fewer points', () => {
  const spread = [
    [170, 2],
    [80, 3],
  ];
  expect([getPercentile(spread, 170), getPercentile(spread, 80), getPercentile([[170, 1]], 170)]).toEqual([
    75,
    0,
    undefined,
  ]);
});

test('each lucky guess and each hint takes a quarter of the points, which are rounded once', () => {
  expect(computePoints({ score: 174, lives: 1, guessCount: 1, hintCount: 1 })).toBe(98);
  expect(computePoints({ score: 174, lives: 2, hintCount: 1 })).toBe(65);
});

describe('depth', () => {
  test.each([
    [{ isSolved: true, depth: 0 }, 1, createHall('..X', '...', '..$')],
    [{ isSolved: true, depth: 0 }, 1, createHall('..X.', '..X.', '...$')],
    [{ isSolved: false }, Infinity, createHall('..X.', '...$')],
  ])('is %j in a maze whose hardest step needs %d clues', (analysis, clueCount, maze) => {
    expect(analyzeDepth(createPuzzle(maze))).toMatchObject(analysis);
    expect(countHardestClues(createPuzzle(maze))).toBe(clueCount);
  });

  test('finds a dead end where a safe door leads to a room with no safe exit', () => {
    const maze = createHall('..', '.$');
    expect(hasDeadEnd(createPuzzle(maze), 1)).toBe(false);
    maze.rooms[1].doors = [];
    expect(hasDeadEnd(createPuzzle(maze), 1)).toBe(true);
  });
});
