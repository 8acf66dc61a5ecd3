import { createHash } from 'node:crypto';
import { beforeAll, describe, expect, test } from 'vitest';
import { createSeededRandom } from '../../../../shared/engine/random.ts';
import { parseMaze } from '../../../../shared/games/maze/definition.ts';
import { analyzeDepth } from '../../../../shared/games/maze/depth.ts';
import { OPPOSITE_DIRECTIONS } from '../../../../shared/games/maze/direction.ts';
import { computePar } from '../../../../shared/games/maze/fairness.ts';
import { writeMazeFile } from '../../../../shared/games/maze/file.ts';
import { generateMaze } from '../../../../shared/games/maze/generator.ts';
import { getNeighbour } from '../../../../shared/games/maze/maze.ts';
import { GUESS_FACTOR } from '../../../../shared/games/maze/points.ts';
import { createPuzzle } from '../../../../shared/games/maze/puzzle.ts';
import { solve } from '../../../../shared/games/maze/solver.ts';
import { getTextId } from '../../../../shared/games/maze/text-ids.ts';
import { ROOM_TEXTS } from '../../../../shared/games/maze/texts.ts';
import { createOracle } from './clue-oracle.ts';
import { countMovesToTreasure, getMinCycleCost } from './oracles.ts';
import { chooseByAllClues, chooseWithoutClues, playLife } from './scripted-players.ts';

const isOneWay = (maze, position, door) =>
  !maze.rooms[getNeighbour(maze, position, door)].doors.includes(OPPOSITE_DIRECTIONS[door]);
const getFraction = (items, predicate) => items.filter(predicate).length / items.length;
const countDistinct = (items) => new Set(items.map(String)).size;

describe.each([
  {
    difficulty: 'easy',
    count: 40,
    traps: 3,
    given: 0,
    passages: 21,
    depths: [0, 1],
    clueCount: 2,
    hash: '8f5c205a3f22',
  },
  {
    difficulty: 'normal',
    count: 40,
    traps: 5,
    given: 3,
    passages: 20,
    depths: [2],
    clueCount: 2,
    hash: 'ffd3157f4ccf',
  },
  {
    difficulty: 'devious',
    count: 12,
    traps: 5,
    given: 3,
    passages: 21,
    depths: [3],
    clueCount: 3,
    hash: 'f936adbb99d4',
  },
  {
    difficulty: 'expert',
    count: 10,
    traps: 5,
    given: 3,
    passages: 19,
    depths: [4, 5, 6],
    clueCount: 4,
    hash: '76a40e867abe',
  },
])('$difficulty mazes', ({ difficulty, count, traps, given, passages, depths, clueCount, hash }) => {
  let mazes, oracles;
  beforeAll(() => {
    mazes = Array.from({ length: count }, (_, seed) => generateMaze(difficulty, `${seed}`));
    oracles = mazes.map(createOracle);
  }, 120_000);

  test('are the same for the same seed, on any machine', () => {
    expect(createHash('sha256').update(writeMazeFile(mazes[0])).digest('hex').slice(0, 12)).toBe(hash);
  });

  test(`are valid, with ${traps} traps and ${given} given clues`, () => {
    for (const maze of mazes) {
      expect(parseMaze(maze).maze).toEqual({ ...maze, clues: true });
      expect(maze.rooms.filter((room) => room.penalty >= 40)).toHaveLength(traps);
      expect(maze.rooms.filter((room) => room.given)).toHaveLength(given);
      expect(maze.rooms.some((room) => room.region)).toBe(difficulty !== 'easy');
    }
  });

  test(`have a depth of ${depths.join(' or ')}`, () => {
    const measured = oracles.map((oracle) => oracle.measureDepth());
    expect(depths).toEqual(expect.arrayContaining(measured));
    expect(mazes.map((maze) => analyzeDepth(createPuzzle(maze)).depth)).toEqual(measured);
  });

  test(`are solved by trap clues alone, with the total and at most ${clueCount} for each step`, () => {
    for (const oracle of oracles) expect(oracle.isSolvableWith(clueCount)).toBe(true);
  });

  test('have a par above any result with a lucky guess', () => {
    for (const maze of mazes) expect(computePar(maze)).toBeGreaterThan(GUESS_FACTOR * solve(maze).bestScore);
  });

  test('are won on the first life by combining clues, and mostly not by luck', () => {
    const random = createSeededRandom('skill');
    const playBoth = (maze) =>
      [chooseByAllClues, chooseWithoutClues].map((strategy) => playLife(maze, strategy, random).score);
    const scores = mazes.flatMap((maze) => Array.from({ length: 6 }, () => playBoth(maze)));
    expect(getFraction(scores, ([skilled]) => skilled > 0)).toBeGreaterThanOrEqual(0.97);
    expect(getFraction(scores, ([, lucky]) => lucky > 0)).toBeLessThanOrEqual(difficulty === 'easy' ? 0.65 : 0.35);
    expect(getFraction(scores, ([skilled, lucky]) => skilled > lucky)).toBeGreaterThanOrEqual(0.8);
  });

  test('have no cycle that heals', () => {
    for (const maze of mazes) expect(getMinCycleCost(maze)).toBeGreaterThan(0);
  });

  test('have their loops, and dark rooms and one-way doors only when devious', () => {
    const isDevious = difficulty === 'devious';
    for (const maze of mazes) {
      const doors = maze.rooms.flatMap((room, position) => room.doors.map((door) => isOneWay(maze, position, door)));
      const oneWayCount = doors.filter(Boolean).length;
      expect((doors.length + oneWayCount) / 2).toBe(passages);
      expect([oneWayCount > 0, maze.rooms.some((room) => room.dark)]).toEqual([isDevious, isDevious]);
    }
  });

  test('have a route to the treasure from every room', () => {
    for (const maze of mazes) {
      expect(maze.rooms.map((_, position) => countMovesToTreasure(maze, position))).not.toContain(Infinity);
    }
  });

  test('vary their traps and treasure', () => {
    expect(countDistinct(oracles.map((oracle) => oracle.traps))).toBeGreaterThanOrEqual(
      (difficulty === 'easy' ? 0.6 : 0.9) * count,
    );
    expect(countDistinct(mazes.map(({ rooms }) => rooms.findIndex((room) => room.treasure)))).toBeGreaterThanOrEqual(4);
  });

  test('vary their titles and room texts, share one introduction, and use only texts with an identifier', () => {
    expect(countDistinct(mazes.map((maze) => maze.title))).toBeGreaterThan(count / 2);
    expect(countDistinct(mazes.map((maze) => maze.description))).toBe(1);
    for (const { title, description, rooms } of mazes) {
      const texts = [title, description, ...rooms.map((room) => room.description)];
      expect(countDistinct(texts.map(getTextId).filter(Boolean))).toBe(18);
    }
  });
});

test('no room text names a direction', () => {
  expect(Object.values(ROOM_TEXTS).flat().join(' ')).not.toMatch(/\b(north|east|south|west)/i);
});
