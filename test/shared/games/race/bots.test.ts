import { expect, test } from 'vitest';
import { createSeededRandom } from '../../../../shared/engine/random.ts';
import { chooseBotGuess, getBotDelayMs } from '../../../../shared/games/race/bots.ts';
import { generateRandomCode, isConsistent, MAX_GUESSES, score } from '../../../../shared/games/race/code.ts';
import { BOT_IDS } from '../../../../shared/games/race/opponents.ts';

function playGames(botId) {
  const random = createSeededRandom(botId);
  return Array.from({ length: 40 }, (_, gameIndex) => {
    const secret = generateRandomCode(random);
    const rows = [];
    let time = 0;
    while (rows.at(-1)?.guess !== secret && rows.length < MAX_GUESSES) {
      time += getBotDelayMs(botId, rows.length, random);
      const guess = chooseBotGuess({ botId, rows, seed: `${gameIndex}` });
      rows.push({ guess, ...score(secret, guess) });
    }
    return { rows, time };
  });
}

const games = Object.fromEntries(BOT_IDS.map((botId) => [botId, playGames(botId)]));
const usesHistory = (rows, rowCount) =>
  rows.every(({ guess }, turn) =>
    rows.slice(Math.max(0, turn - rowCount), turn).every((row) => isConsistent(guess, row)),
  );

test('the forgetful bot is consistent with its last two rows and ignores older ones', () => {
  expect(games.forgetful.every(({ rows }) => usesHistory(rows, 2))).toBe(true);
  expect(games.forgetful.every(({ rows }) => usesHistory(rows, 3))).toBe(false);
});

test('the careful bot only guesses codes that are still possible', () => {
  expect(games.careful.every(({ rows }) => usesHistory(rows, MAX_GUESSES))).toBe(true);
});

test("Knuth's bot needs at most five guesses under any permutation", () => {
  expect(Math.max(...games.knuth.map(({ rows }) => rows.length))).toBe(5);
});

test("the seed varies both the colours and the positions of Knuth's opening", () => {
  const openings = games.knuth.map(({ rows }) => rows[0].guess);
  expect(new Set(openings.join('')).size).toBe(6);
  expect(new Set(openings.map((guess) => guess.lastIndexOf(guess[0])))).toEqual(new Set([1, 2, 3]));
});

test.each(BOT_IDS)('the %s bot never repeats a guess', (botId) => {
  for (const { rows } of games[botId]) expect(new Set(rows.map((row) => row.guess)).size).toBe(rows.length);
});

test.each(BOT_IDS)('the %s bot’s guess is a function of its rows and seed', (botId) => {
  const [{ rows }] = games[botId];
  expect(chooseBotGuess({ botId, rows: rows.slice(0, -1), seed: '0' })).toBe(rows.at(-1).guess);
});

test('a stronger bot finishes sooner, and even the strongest takes over a minute on average', () => {
  const [forgetful, careful, knuth] = BOT_IDS.map(
    (botId) => games[botId].reduce((total, { time }) => total + time, 0) / games[botId].length,
  );
  expect(forgetful).toBeGreaterThan(careful);
  expect(careful).toBeGreaterThan(knuth);
  expect(knuth).toBeGreaterThan(60_000);
});
