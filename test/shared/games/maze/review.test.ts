import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createPlan } from '../../../../server/games/maze/plans.ts';
import { applyEnter, applyMove, decodeTrail, INITIAL_PLAYER } from '../../../../server/games/maze/player.ts';
import { deduce } from '../../../../shared/games/maze/deduction.ts';
import { DIRECTIONS } from '../../../../shared/games/maze/direction.ts';
import { explainMaze } from '../../../../shared/games/maze/explanation.ts';
import { generateMaze } from '../../../../shared/games/maze/generator.ts';
import { findHint } from '../../../../shared/games/maze/hint.ts';
import { getNeighbour, REGIONS } from '../../../../shared/games/maze/maze.ts';
import { buildEvidence } from '../../../../shared/games/maze/memory.ts';
import { reviewRun } from '../../../../shared/games/maze/review.ts';
import { createRoomSet, listRooms } from '../../../../shared/games/maze/room-set.ts';
import { createOracle } from './clue-oracle.ts';
import { createHall } from './hall.ts';

const GRID = { rows: 3, columns: 4 };

const anyRoom = fc.record({
  penalty: fc.constantFrom(1, 1, 1, 45),
  doors: fc.oneof(fc.subarray([...DIRECTIONS], { minLength: 1 }), fc.constant([...DIRECTIONS])),
  dark: fc.boolean(),
  region: fc.constantFrom(...REGIONS),
  given: fc.constantFrom(false, false, false, true),
});

const anyClueMaze = fc
  .tuple(fc.array(anyRoom, { minLength: 12, maxLength: 12 }), fc.integer({ min: 3, max: 11 }))
  .map(([rooms, treasurePosition]) => ({
    ...GRID,
    clues: true,
    rooms: rooms.map((room, position) => ({
      ...room,
      doors: room.doors.filter((door) => getNeighbour(GRID, position, door) !== undefined),
      treasure: position === treasurePosition ? 100 : undefined,
    })),
  }));

/** Plays `route` by the server's rules, re-entering after each death, and reviews it from the player's map. */
function playAndReview(maze, route, onMove = () => {}) {
  const context = { plan: createPlan(maze, {}), scoring: 'points', now: { wall: 0, game: 0 } };
  let player = INITIAL_PLAYER;
  for (const direction of route) {
    if (player.run?.kind === 'victory') break;
    if (player.run?.kind !== 'room') player = applyEnter(player, context, {});
    onMove(player.run.position, direction);
    player = applyMove(player, context, player.run, direction, false);
  }
  return { player, steps: reviewRun(buildEvidence(maze, player.memory), player.trails.map(decodeTrail)) };
}

function setDark(maze, position, doors = maze.rooms[position].doors) {
  return { ...maze, rooms: maze.rooms.with(position, { ...maze.rooms[position], dark: true, doors }) };
}

test('the deduction, the review and the server’s guessCount agree with the oracle on random mazes and routes', () => {
  const verdictCounts = { safe: 0, needless: 0, forced: 0 };
  const anyRoute = fc.array(fc.constantFrom(...DIRECTIONS), { minLength: 30, maxLength: 60 });
  fc.assert(
    fc.property(anyClueMaze, anyRoute, (maze, route) => {
      const oracle = createOracle(maze);
      const judgeMove = oracle.createJudge();
      const judgements = [];
      const { player, steps } = playAndReview(maze, route, (from, direction) =>
        judgements.push(judgeMove(from, direction)),
      );
      const expected = judgements.filter(Boolean);
      expect(steps).toMatchObject(expected);
      expect(player.guessCount ?? 0).toBe(expected.filter(({ isLuckyGuess }) => isLuckyGuess).length);
      expect(deduce(buildEvidence(maze, player.memory)).safe).toEqual(
        oracle.listProvedSafe(listRooms(player.memory.visited)),
      );
      for (const { verdict } of expected) verdictCounts[verdict]++;
    }),
    { seed: 22, numRuns: 250 },
  );
  expect(Math.min(...Object.values(verdictCounts))).toBeGreaterThan(100);
});

describe('the review', () => {
  const maze = createHall('..X.', '....', '...$');

  test('calls a risk needless when a safe room was within reach, and names the clues', () => {
    expect(playAndReview(maze, 'EE').steps).toMatchObject([
      { life: 1, move: 1, to: 1, verdict: 'safe', proof: { clues: [0] } },
      {
        move: 2,
        to: 2,
        risk: 0.5,
        wasTrap: true,
        verdict: 'needless',
        isLuckyGuess: false,
        coveringClues: [1],
        instead: { position: 5, clues: [0] },
      },
    ]);
  });

  test('calls it forced when there was none', () => {
    expect(playAndReview(createHall('..', 'X$'), 'E').steps).toMatchObject([
      { verdict: 'forced', wasTrap: false, isLuckyGuess: false },
    ]);
  });

  test('skips wall hits and visited harmless rooms, but not a known trap in a later life', () => {
    expect(playAndReview(maze, 'NEENEE').steps.map(({ life, to, risk }) => [life, to, risk])).toEqual([
      [1, 1, 0],
      [1, 2, 0.5],
      [2, 2, 1],
    ]);
  });

  test.each([
    ['an untried side', ['E', 'S'], 'EE', 'needless'],
    ['the way back', ['E', 'W'], 'ESE', 'needless'],
    ['neither, once both are known walls', ['E'], 'ESWE', 'forced'],
    ['an untried side, after hitting another wall twice', ['E'], 'ESSENEW', 'needless'],
  ])('from a dark room, counts %s as within reach', (_, doors, route, verdict) => {
    expect(playAndReview(setDark(maze, 1, doors), route).steps[1]).toMatchObject({ to: 2, verdict });
  });
});

describe('proofs', () => {
  const maze = generateMaze('normal', 'proofs');

  /** Returns the rooms that the trap clues of a proof, the total and the distances prove safe. */
  function listProvedRooms(evidence, { clues }) {
    const oracle = createOracle(maze);
    const givenClues = clues.map((position) => ({
      position,
      region: maze.rooms[position].region,
      traps: oracle.trueCounts[position],
    }));
    return deduce({
      ...evidence,
      treasureIsSafe: false,
      givenClues,
      map: evidence.map.map((room) => ({ ...room, clue: undefined })),
    }).safe;
  }

  test('explain a whole maze, each step from readable clues that suffice', () => {
    const steps = explainMaze(maze);
    expect(maze.rooms[steps.at(-1).position].treasure).toBe(100);
    for (const step of steps) {
      expect(step.clues.length).toBeLessThanOrEqual(3);
      for (const clue of step.clues) expect(step.known.includes(clue) || maze.rooms[clue].given).toBe(true);
      const evidence = buildEvidence(maze, { visited: createRoomSet(step.known), felt: {} });
      if (!step.usesTreasure) expect(listProvedRooms(evidence, step)).toContain(step.position);
    }
  });

  test('stop where a maze needs a guess, and no hint is found there', () => {
    const unfair = createHall('..X.', '...$');
    expect(explainMaze(unfair).map(({ position }) => position)).toEqual([1, 5, 4]);
    expect(findHint(buildEvidence(unfair, { visited: createRoomSet([0, 1, 4, 5]), felt: {} }), 5)).toBeUndefined();
  });
});
