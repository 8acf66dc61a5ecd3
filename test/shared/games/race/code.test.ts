import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createSeededRandom } from '../../../../shared/engine/random.ts';
import { COLORS, generateRandomCode, parseGuess, randomDailyCode, score } from '../../../../shared/games/race/code.ts';
import { possibleCodes } from '../../../../shared/games/race/knuth.ts';

describe('scoring', () => {
  test.each([
    ['royg', 'rrrr', 1, 0],
    ['royg', 'rroo', 1, 1],
    ['roro', 'oror', 0, 4],
    ['yyoo', 'oyor', 2, 1],
    ['royg', 'royg', 4, 0],
    ['royg', 'bbpp', 0, 0],
  ])('the secret %s answers %s with %i exact and %i misplaced', (secret, guess, exact, misplaced) => {
    expect(score(secret, guess)).toEqual({ exact, misplaced });
  });

  test('no peg counts twice: the two numbers add up to the pegs the codes have in common', () => {
    const code = fc.constantFrom(...possibleCodes([]));
    const countColor = (pegs, color) => pegs.split(color).length - 1;
    const property = fc.property(code, code, (secret, guess) => {
      const exact = [...secret].filter((peg, index) => peg === guess[index]).length;
      const inCommon = COLORS.reduce(
        (sum, color) => sum + Math.min(countColor(secret, color), countColor(guess, color)),
        0,
      );
      expect(score(secret, guess)).toEqual({ exact, misplaced: inCommon - exact });
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe('parsing a guess', () => {
  test.each(['rrgb', 'RRGB', ' r r g b\r', 'r,r, g,b,', 'Red red green blue', 'redredGREENb', 'rr\u00a0green\tb'])(
    '%j is rrgb',
    (text) => expect(parseGuess(text)).toEqual({ ok: true, guess: 'rrgb' }),
  );

  test('a colour name is one peg, though other colours have their letters in it', () => {
    expect(parseGuess('orange yellow purple orange')).toEqual({ ok: true, guess: 'oypo' });
  });

  test.each([
    ['', 'that was 0'],
    ['rgb', 'that was 3'],
    ['rrgbb', 'that was 5'],
    ['red blue', 'that was 2'],
    ['red pink green blue', '"pink"'],
    ['rrgx', '"rrgx"'],
    ['1234', '"1234"'],
    ['gree r r r', '"gree"'],
  ])('%j is refused, saying %s', (text, cause) => {
    expect(parseGuess(text)).toEqual({ ok: false, reason: expect.stringContaining(cause) });
  });

  test.each([
    ['an escape sequence', '\u001b[2J'],
    ['a direction override', 'rr\u202egb'],
    ['a long word', 'x'.repeat(10_000)],
  ])('a refusal does not repeat %s', (_, text) => {
    expect(parseGuess(text)).toEqual({ ok: false, reason: expect.stringMatching(/^[ -~]{1,130}$/) });
  });
});

test('any of the 1,296 codes can be the secret', () => {
  const random = createSeededRandom('secrets');
  const drawn = new Set(Array.from({ length: 20_000 }, () => generateRandomCode(random)));
  expect([...drawn].sort()).toEqual(possibleCodes([]).sort());
});

test('a day’s code has at least three colours', () => {
  const random = createSeededRandom('days');
  const colorCounts = Array.from({ length: 200 }, () => new Set(randomDailyCode(random)).size);
  expect(new Set(colorCounts)).toEqual(new Set([3, 4]));
});
