import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseDirection } from '../../../../shared/games/maze/direction.ts';
import { enter, move, walk } from '../../../../shared/games/maze/run.ts';
import { anyMaze, anyRoute, buildMaze, SEEDED } from './plans.ts';

const HALL = buildMaze('E7 EW30 EW50 W19$40');
const WELL = buildMaze('ES4 SW55', 'NE-25 NW12$0');
const CHUTE = buildMaze('ES0 S60', '0 N40$9');

const createWalking = (position, health) => ({ kind: 'room', position, health });
const createDeath = (position) => ({ kind: 'death', position, health: 0 });
const createVictory = (position, health, score) => ({ kind: 'victory', position, health, score });

test.each([
  ['a player enters the north-west room at full health, uncharged', HALL, '', createWalking(0, 100)],
  ['a door charges the room entered', HALL, 'E', createWalking(1, 70)],
  ['the first room charges on return', HALL, 'EW', createWalking(0, 63)],
  ['an outer wall charges the current room', HALL, 'N', createWalking(0, 93)],
  ['an inner wall charges the current room', CHUTE, 'SE', createWalking(2, 100)],
  ['walls can kill', HALL, 'EES', createDeath(2)],
  ['a negative penalty heals', WELL, 'EWS', createWalking(2, 66)],
  ['a wall heals in a healing room', WELL, 'EWSS', createWalking(2, 91)],
  ['health stops at 100', WELL, 'EWSSS', createWalking(2, 100)],
  ['exactly 0 is dead', CHUTE, 'ES', createDeath(3)],
  ['the treasure room charges first', HALL, 'NEEE', createDeath(3)],
  ['the score is health plus treasure', HALL, 'EEE', createVictory(3, 1, 41)],
  ['a treasure of 0 is still the treasure', WELL, 'SE', createVictory(3, 88, 88)],
  ['victory ends the run', WELL, 'SEN', createVictory(3, 88, 88)],
  ['treasure in the first room wins on entering', buildMaze('100$3'), '', createVictory(0, 100, 103)],
  ['a door need not lead back', CHUTE, 'SN', createWalking(2, 100)],
])('%s', (_, maze, route, expected) => {
  expect(walk(maze, route)).toEqual(expected);
});

test('every move goes one room or none, and charges the room it ends in', () => {
  fc.assert(
    fc.property(anyMaze, anyRoute, (maze, route) => {
      const offsets = { N: -maze.columns, E: 1, S: maze.columns, W: -1 };
      let run = enter(maze);
      for (const direction of route) {
        if (run.kind !== 'room') break;
        const position = run.position + (maze.rooms[run.position].doors.includes(direction) ? offsets[direction] : 0);
        const { penalty, treasure } = maze.rooms[position];
        const health = Math.min(100, run.health - penalty);
        const alive =
          treasure === undefined ? createWalking(position, health) : createVictory(position, health, health + treasure);
        run = move(maze, run, direction);
        expect(run).toEqual(health > 0 ? alive : createDeath(position));
      }
    }),
    SEEDED,
  );
});

test('nobody’s run changes the maze, so the treasure is still there and no room is blocked', () => {
  fc.assert(
    fc.property(anyMaze, anyRoute, (maze, route) => {
      const before = structuredClone(maze);
      walk(maze, route);
      expect(maze).toEqual(before);
    }),
    SEEDED,
  );
});

describe('directions', () => {
  test.each([
    ['n', 'N'],
    ['N', 'N'],
    [' north ', 'N'],
    ['East', 'E'],
    ['SOUTH\n', 'S'],
    ['w', 'W'],
  ])('%j is %s', (typed, direction) => {
    expect(parseDirection(typed)).toBe(direction);
  });

  test.each(['', ' ', 'up', 'ne', 'nor', 'n e', 'constructor'])('%j is no direction', (typed) => {
    expect(parseDirection(typed)).toBeUndefined();
  });
});
