import { expect, test } from 'vitest';
import { score } from '../../../../shared/games/race/code.ts';
import { reviewGuess } from '../../../../shared/games/race/review.ts';

function reviewGame(secret, guesses) {
  const rows = guesses.map((guess) => ({ guess, ...score(secret, guess) }));
  return rows.map((row, index) => reviewGuess(rows.slice(0, index), row));
}

test('a review counts the codes possible before and after each guess', () => {
  expect(reviewGame('ypyo', ['rroo', 'rygg', 'ybop', 'rgpo', 'ypyo'])).toMatchObject([
    { countBefore: 1296, countAfter: 256, knuth: { guess: 'rroo', worstCase: 256 } },
    { countBefore: 256, countAfter: 44, knuth: { guess: 'rygg', worstCase: 44 } },
    { countBefore: 44, countAfter: 7, knuth: { guess: 'ybop', worstCase: 7 } },
    { countBefore: 7, countAfter: 1, knuth: { guess: 'rgpo', worstCase: 1 } },
    { countBefore: 1, countAfter: 1, knuth: { guess: 'ypyo', worstCase: 1 } },
  ]);
});

test("Knuth's suggestion follows the player's own guesses", () => {
  expect(reviewGame('pppp', ['rrrr', 'pppp'])).toMatchObject([
    { countAfter: 625, knuth: { guess: 'rroo' } },
    { countBefore: 625, knuth: { guess: expect.not.stringContaining('r') } },
  ]);
});

test('a review lists the earlier rows that exclude a guess', () => {
  const reviews = reviewGame('bbpp', ['rrrr', 'oooo', 'oyyy', 'rogg', 'bbpp']);
  expect(reviews.map((review) => review.contradictedIndexes)).toEqual([[], [], [1], [0, 1, 2], []]);
});

test.each([
  ['knuth', 'ypyo', ['rroo']],
  ['optimal', 'ypyo', ['ggbb']],
  ['good', 'ypyo', ['royg']],
  ['risky', 'ypyo', ['pppp']],
  ['wasted', 'ypyo', ['rroo', 'rroo']],
  // The same guess as the risky one.
  ['solved', 'pppp', ['pppp']],
  // It separates the last two codes as well as Knuth's guess does, but his could have won.
  ['good', 'rrrb', ['rrro', 'rrry', 'rrrg', 'rrrr', 'bbbb']],
])('the grade is %s against %s for the last of %j', (expected, secret, guesses) => {
  expect(reviewGame(secret, guesses).at(-1).grade).toBe(expected);
});
