import { expect, test } from 'vitest';
import { PEGS, score } from '../../../../shared/games/race/code.ts';
import { countWorstCase, knuthGuess, possibleCodes } from '../../../../shared/games/race/knuth.ts';

/** The length of a strategy's game against every secret. Games with the same history share the work. */
function listGameLengths(strategy, history = []) {
  const guess = strategy(history);
  const secretsByFeedback = new Map(
    possibleCodes(history).map((secret) => [JSON.stringify(score(secret, guess)), secret]),
  );
  return [...secretsByFeedback.values()].flatMap((secret) => {
    const rows = [...history, { guess, ...score(secret, guess) }];
    return rows.at(-1).exact === PEGS ? rows.length : listGameLengths(strategy, rows);
  });
}

const sum = (numbers) => numbers.reduce((total, number) => total + number);

test.each([
  ['rrrr', 625],
  ['rrro', 317],
  ['rroo', 256],
  ['rroy', 276],
  ['royg', 312],
])('opening with %s leaves at most %i codes', (guess, expected) => {
  expect(countWorstCase(guess, possibleCodes([]))).toBe(expected);
});

test('always guessing the first possible code takes 7,471 guesses over all secrets', () => {
  expect(sum(listGameLengths((history) => possibleCodes(history)[0]))).toBe(7471);
});

test("Knuth's strategy takes 5,801 guesses over all secrets, and never more than five for one", () => {
  const lengths = listGameLengths(knuthGuess);
  expect(lengths).toHaveLength(1296);
  expect(sum(lengths)).toBe(5801);
  expect([1, 2, 3, 4, 5].map((n) => lengths.filter((length) => length === n).length)).toEqual([1, 6, 62, 533, 694]);
});

test("the strategy plays the game in Knuth's paper, against ypyo", () => {
  const history = [];
  const game = Array.from({ length: 5 }, () => {
    const guess = knuthGuess(history);
    const { exact, misplaced } = score('ypyo', guess);
    history.push({ guess, exact, misplaced });
    return [guess, exact, misplaced, possibleCodes(history).length];
  });
  expect(game).toEqual([
    ['rroo', 1, 0, 256],
    ['rygg', 0, 1, 44],
    ['ybop', 1, 2, 7],
    ['rgpo', 1, 1, 1],
    ['ypyo', 4, 0, 1],
  ]);
});

test('the constant opening is the first code with the smallest worst case', () => {
  const codes = possibleCodes([]);
  const worstCases = codes.map((code) => countWorstCase(code, codes));
  expect(knuthGuess([])).toBe(codes[worstCases.indexOf(Math.min(...worstCases))]);
});

test('a history may spell its guesses as a player would', () => {
  expect(knuthGuess([{ guess: 'Red red O O', exact: 1, misplaced: 0 }])).toBe('rygg');
});

test('a history that is contradictory or malformed is refused with the cause', () => {
  expect(() => knuthGuess([{ guess: 'royg', exact: 3, misplaced: 1 }])).toThrow('contradicts itself');
  expect(() => knuthGuess([{ guess: 'roy', exact: 0, misplaced: 0 }])).toThrow('4 pegs');
});
