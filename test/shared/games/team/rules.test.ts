import { expect, test } from 'vitest';
import { createSeededRandom, pickRandom } from '../../../../shared/engine/random.ts';
import { isTrap } from '../../../../shared/games/maze/clues.ts';
import { chooseBotMove } from '../../../../shared/games/team/bot.ts';
import { listSimpleDeductions } from '../../../../shared/games/team/deduction.ts';
import { generateTeamMaze } from '../../../../shared/games/team/generator.ts';
import { askAboutRoom, markRoom, moveExplorer } from '../../../../shared/games/team/moves.ts';
import { getTeamResult, listSeatScores } from '../../../../shared/games/team/result.ts';
import {
  createTeamState,
  expireAbsences,
  getAbsenceDeadline,
  leaveTeam,
  updatePresence,
} from '../../../../shared/games/team/state.ts';
import { buildTeamBoard } from '../../../../shared/games/team/view.ts';
import { chooseTeamMove } from '../../../support/team-player.ts';

/**
 * 0 1 2   Room 2 is a trap and room 5 has the treasure. The entrance's clue, seat 0's, says that its column is safe.
 * 3 4 5   Room 1 is harmless, but no clue proves it at first.
 */
function createSmallState() {
  const rooms = [
    { doors: ['E', 'S'], penalty: 0, region: 'column' },
    { doors: ['E', 'S', 'W'], penalty: 2 },
    { doors: ['W'], penalty: 100 },
    { doors: ['N', 'E'], penalty: 4, region: 'row' },
    { doors: ['N', 'E', 'W'], penalty: 6 },
    { doors: ['W'], penalty: 0, treasure: 100 },
  ].map((room, index) => ({ id: index + 1, description: '', ...room }));
  const maze = { title: '', description: '', rows: 2, columns: 3, clues: true, rooms };
  return createTeamState({ maze, owners: [0, 1, 0, 1, 0, 1] }, 2);
}

function walkRoute(state, seat, route) {
  for (const direction of route) moveExplorer(state, seat, direction);
}

function applyMove(state, seat, { move, input }) {
  if (move === 'move') moveExplorer(state, seat, input.direction);
  else if (move === 'mark') markRoom(state, seat, input.position, input.mark);
  else askAboutRoom(state, seat, input.position);
}

/** Lets `seats` move in turn until none has a move. */
function playUntilIdle(state, seats, chooseMove) {
  for (let round = 0; round < 300; round++) {
    const active = seats.filter((seat) => {
      const next = chooseMove(buildTeamBoard(state, seat, false), seat);
      if (next) applyMove(state, seat, next);
      return next;
    });
    if (active.length === 0) return;
  }
  throw new Error('The seats never became idle.');
}

test('a room that one seat enters is open for all, and only its owner reads the number', () => {
  const state = createSmallState();
  walkRoute(state, 0, 'S');
  const getRoom = (seat, isOver = false) => buildTeamBoard(state, seat, isOver).rooms[1];
  expect(getRoom(1)).toMatchObject({ position: 3, ownerSeat: 1, clue: { traps: 0, region: 'row' } });
  for (const seat of [0, undefined]) {
    expect(getRoom(seat)).toEqual({ position: 3, ownerSeat: 1, region: 'row', doors: ['N', 'E'], penalty: 4 });
    expect(getRoom(seat, true).clue).toEqual({ traps: 0, region: 'row' });
  }
});

test('the points are the mean score, less a lucky guess, divided by the lives', () => {
  const state = createSmallState();
  walkRoute(state, 1, 'EE');
  expect(state.explorers[1]).toEqual({ position: 0, health: 100, deathCount: 1 });
  walkRoute(state, 0, 'SEE');
  expect(getTeamResult(state)).toBeUndefined();
  walkRoute(state, 1, 'ESE');
  expect(listSeatScores(state)).toEqual(Array(2).fill(Math.round((((190 + 192) / 2) * 0.75) / 2)));
  expect(state.review.slice(0, 2)).toMatchObject([
    { position: 1, seat: 1, verdict: 'lucky' },
    { position: 2, seat: 1, verdict: 'wrong', action: 'entered' },
  ]);
});

test('a step that only a teammate’s clue proves is no guess', () => {
  const state = createSmallState();
  walkRoute(state, 1, 'S');
  expect(state.guessCount).toBe(0);
});

test('the review says who proved a mark and which mark was wrong, even after it was cleared', () => {
  const state = createSmallState();
  markRoom(state, 0, 3, 'safe');
  markRoom(state, 1, 2, 'safe');
  markRoom(state, 0, 2, null);
  markRoom(state, 1, 2, 'trap');
  expect(state.marks).toEqual([
    { position: 3, mark: 'safe', seat: 0 },
    { position: 2, mark: 'trap', seat: 1 },
  ]);
  expect(state.review.map(({ seat, verdict, clues }) => [seat, verdict, clues])).toEqual([
    [0, 'proved', [0]],
    [1, 'wrong', []],
    [1, 'unproved', []],
  ]);
});

test('a seat’s clues pass on after 30 s away, and return with it', () => {
  const state = createSmallState();
  const getEntranceOwner = () => buildTeamBoard(state, 1, false).rooms[0].ownerSeat;
  updatePresence(state, [{ awaySince: 1000 }, {}]);
  expect([getAbsenceDeadline(state), getEntranceOwner()]).toEqual([31_000, 0]);
  expireAbsences(state, 31_000);
  expect([getAbsenceDeadline(state), getEntranceOwner()]).toEqual([undefined, 1]);
  updatePresence(state, [{}, {}]);
  expect(getEntranceOwner()).toBe(0);
});

test('nobody waits for a seat that has left, and it scores nothing', () => {
  const state = createSmallState();
  walkRoute(state, 0, 'SEE');
  leaveTeam(state, 1);
  expect(listSeatScores(state)).toEqual([190, 0]);
});

test.each([2, 3, 4])('one person and bots in %i seats win with proved marks only', (seatCount) => {
  for (let seed = 0; seed < 4; seed++) {
    const state = createTeamState(generateTeamMaze(seatCount, `${seed}`), seatCount);
    playUntilIdle(state, [...state.explorers.keys()], (board, seat) =>
      (seat === 0 ? chooseTeamMove : chooseBotMove)(board, seat),
    );
    expect(getTeamResult(state).points).toBeGreaterThan(130);
    expect(new Set(state.review.map(({ verdict }) => verdict))).toEqual(new Set(['proved']));
  }
});

test('bots retract whatever followed from a wrong mark once it is cleared', () => {
  const { maze, owners } = generateTeamMaze(3, 'wrong');
  const isWrong = ({ position, mark }) => isTrap(maze.rooms[position]) !== (mark === 'trap');
  let misledCount = 0;
  for (let position = 1; position < maze.rooms.length; position++) {
    const state = createTeamState({ maze, owners }, 3);
    markRoom(state, 0, position, isTrap(maze.rooms[position]) ? 'safe' : 'trap');
    playUntilIdle(state, [1, 2], chooseBotMove);
    if (state.marks.some((mark) => mark.seat !== 0 && isWrong(mark))) misledCount++;
    markRoom(state, 0, position, null);
    playUntilIdle(state, [1, 2], chooseBotMove);
    expect(state.marks.filter(isWrong)).toEqual([]);
  }
  expect(misledCount).toBeGreaterThan(0);
});

test('once every trap is known, the total proves the other rooms safe for a seat without a clue', () => {
  const evidence = { total: { rooms: 0b1111, trapCount: 1 }, clues: [], safe: 0b0001, traps: 0b0010 };
  expect(listSimpleDeductions(evidence)).toEqual([{ clues: [], safe: 0b1100, traps: 0 }]);
});

test('simple deductions finish every maze, in whatever order the seats move', () => {
  const random = createSeededRandom('order');
  for (let index = 0; index < 60; index++) {
    const seats = [0, 1, 2, 3].slice(0, 2 + (index % 3));
    const state = createTeamState(generateTeamMaze(seats.length, `order ${index}`), seats.length);
    for (;;) {
      const moves = seats
        .map((seat) => [seat, chooseTeamMove(buildTeamBoard(state, seat, false))])
        .filter(([, move]) => move);
      if (moves.length === 0) break;
      applyMove(state, ...pickRandom(random, moves));
    }
    expect(listSeatScores(state), `maze ${index}`).toHaveLength(seats.length);
  }
});
