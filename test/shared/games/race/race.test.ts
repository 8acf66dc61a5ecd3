import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  countVisibleRows,
  createRace,
  getDeadline,
  getOutcome,
  getRows,
  getVisibleDeadline,
  hasFinished,
  MODES,
  playGuess,
} from '../../../../shared/games/race/race.ts';

const SECRET = 'royg';
const WRONG_GUESS = 'rrrr';
const START = 3000;
const MINUTE = 60_000;
const [A, B] = [0, 1];

/** In a script, `a` is a wrong guess by seat A and `A` the correct one, and likewise for B. */
function playScript(race, script, now = START) {
  return [...script].reduce(
    (next, move) => playGuess(next, 'ab'.indexOf(move.toLowerCase()), /[ab]/.test(move) ? WRONG_GUESS : SECRET, now),
    race,
  );
}

function playRace(mode, script, seatCount = 2) {
  return playScript(createRace({ mode, secret: SECRET, startedAt: START, hasClock: seatCount > 1 }, seatCount), script);
}

const getTimeoutOutcome = (race) => getOutcome({ ...race, isTimedOut: true });
const listDeadlines = (race) => [A, B].map((seat) => getVisibleDeadline(race, seat, seat));

describe.each(MODES)('in %s mode', (mode) => {
  test('a guess is stored with its feedback', () => {
    expect(getRows(playRace(mode, 'a'), A)).toEqual([{ guess: WRONG_GUESS, exact: 1, misplaced: 0 }]);
  });

  test('a solo game has no deadline, and can be won with the tenth guess', () => {
    expect(getDeadline(playRace(mode, '', 1))).toBeUndefined();
    expect(getOutcome(playRace(mode, 'aaaaaaaaaA', 1))).toEqual({ ending: 'cracked', winnerSeat: A });
    expect(getOutcome(playRace(mode, 'a'.repeat(10), 1))).toEqual({ ending: 'exhausted' });
  });

  test('a seat that is out of guesses waits for the other, who may win with the tenth', () => {
    const race = playRace(mode, 'a'.repeat(10));
    expect([hasFinished(getRows(race, A)), getOutcome(race)]).toEqual([true, undefined]);
    expect(getOutcome(playScript(race, 'bbbbbbbbbB'))).toEqual({ ending: 'cracked', winnerSeat: B });
  });

  test('if nobody cracks it, it is a draw', () => {
    expect(getOutcome(playRace(mode, 'ab'.repeat(10)))).toEqual({ ending: 'exhausted' });
  });
});

describe('a sprint', () => {
  test('goes to the first to crack it, in any number of guesses', () => {
    expect(getOutcome(playRace('sprint', 'aaaaaA'))).toEqual({ ending: 'cracked', winnerSeat: A });
  });

  test('is a draw after five minutes', () => {
    const race = playRace('sprint', 'aab');
    expect([...listDeadlines(race), getDeadline(race)]).toEqual(Array(3).fill(START + 5 * MINUTE));
    expect(getTimeoutOutcome(race)).toEqual({ ending: 'timeout' });
  });

  test('shows every row at once', () => {
    expect(countVisibleRows(playRace('sprint', 'a'), A, B)).toBe(1);
  });
});

describe('a steady race', () => {
  test.each([
    ['continues while the other could still draw', 'aaAbb', undefined],
    ['ends when the other no longer can', 'aaAbbb', { ending: 'cracked', winnerSeat: A }],
    ['ends at once if the other has already used as many guesses', 'bbbaaA', { ending: 'cracked', winnerSeat: A }],
    ['goes to fewer guesses, not to the first', 'aaAbB', { ending: 'cracked', winnerSeat: B }],
    ['is a draw on equal guesses', 'aaAbbB', { ending: 'cracked' }],
  ])('%s', (_, script, expected) => {
    expect(getOutcome(playRace('steady', script))).toEqual(expected);
  });

  test.each([
    ['a', A],
    ['b', B],
  ])('is lost by ten minutes without a guess, and a guess by %s restarts that clock', (script, seat) => {
    const race = playScript(playRace('steady', ''), script, START + MINUTE);
    expect([listDeadlines(race)[seat], getDeadline(race)]).toEqual([START + 11 * MINUTE, START + 10 * MINUTE]);
    expect(getVisibleDeadline(race, seat, 1 - seat)).toBeUndefined();
    expect(getTimeoutOutcome(race)).toEqual({ ending: 'timeout', winnerSeat: seat });
  });

  test('is a draw if neither ever guesses', () => {
    expect(getTimeoutOutcome(playRace('steady', ''))).toEqual({ ending: 'timeout' });
  });

  test.each(['aA', 'aaaaaaaaaa'])('has no deadline for a seat that has finished with %s', (script) => {
    const race = playRace('steady', script);
    expect(listDeadlines(race)).toEqual([undefined, START + 10 * MINUTE]);
    expect(getTimeoutOutcome(race)).toEqual({ ending: 'timeout', winnerSeat: A });
  });

  test.each([
    ['hides rows the opponent has yet to play', 'aaab', 1],
    ['hides a win the opponent has yet to answer', 'A', 0],
    ['shows the rows of the seat that is behind', 'abbb', 1],
    ['shows every row once the opponent has finished', 'bbbBaa', 2],
  ])('%s', (_, script, expected) => {
    const race = playRace('steady', script);
    const counts = [B, undefined, A].map((viewerSeat) => countVisibleRows(race, A, viewerSeat));
    expect(counts).toEqual([expected, expected, getRows(race, A).length]);
  });
});

test('a race stays plain JSON, is never mutated, and has a deadline until it has an outcome', () => {
  const moves = fc.array(fc.constantFrom(...'aaaabbbbAB'), { size: 'medium' });
  const property = fc.property(fc.constantFrom(...MODES), moves, (mode, script) => {
    let race = playRace(mode, '');
    for (const [index, move] of script.entries()) {
      if (getOutcome(race) || hasFinished(getRows(race, 'ab'.indexOf(move.toLowerCase())))) continue;
      expect(getDeadline(race)).toBeGreaterThan(START);
      const json = JSON.stringify(race);
      const next = playScript(race, move, START + index);
      expect(race).toStrictEqual(JSON.parse(json));
      race = next;
    }
    expect(getTimeoutOutcome(race)).toBeDefined();
  });
  fc.assert(property, { seed: 1 });
});
