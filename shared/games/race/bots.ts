import { createSeededRandom, pickRandom, type Random, randomInteger } from '../../engine/random.ts';
import type { Row } from './code.ts';
import { knuthGuess, possibleCodes } from './knuth.ts';
import type { BotId } from './opponents.ts';
import { applyPermutation, createRandomPermutation, invertPermutation } from './permutation.ts';

const FORGETFUL_ROW_COUNT = 2;

type Range = readonly [min: number, max: number];
const OPENING_DELAY_SECONDS: Range = [3, 7];
const DELAY_SECONDS: Record<BotId, Range> = { forgetful: [16, 36], careful: [18, 42], knuth: [12, 30] };

/** By history. Without their permutations all of Knuth's games follow one decision tree, which bounds its size. */
const knuthGuesses = new Map<string, string>();

/**
 * Returns a bot's next guess from its own `rows` alone. `seed` is secret and constant for the game.
 * Knuth plays under a permutation drawn from `seed`: otherwise its public feedback would determine its guesses, and so
 * the secret.
 */
export function chooseBotGuess({ botId, rows, seed }: { botId: BotId; rows: readonly Row[]; seed: string }): string {
  if (botId === 'knuth') {
    const permutation = createRandomPermutation(createSeededRandom(seed));
    const history = rows.map((row) => ({ ...row, guess: invertPermutation(row.guess, permutation) }));
    return applyPermutation(getKnuthGuess(history), permutation);
  }
  const history = botId === 'forgetful' ? rows.slice(-FORGETFUL_ROW_COUNT) : rows;
  const candidates = possibleCodes(history).filter((code) => rows.every((row) => row.guess !== code));
  return pickRandom(createSeededRandom(`${seed} ${rows.length}`), candidates);
}

function getKnuthGuess(history: readonly Row[]): string {
  const key = history.map(({ guess, exact, misplaced }) => `${guess}${exact}${misplaced}`).join();
  const guess = knuthGuesses.get(key) ?? knuthGuess(history);
  knuthGuesses.set(key, guess);
  return guess;
}

/** Returns the delay before a bot's next guess, after `guessCount` guesses. */
export function getBotDelayMs(botId: BotId, guessCount: number, random: Random): number {
  const [min, max] = guessCount === 0 ? OPENING_DELAY_SECONDS : DELAY_SECONDS[botId];
  return randomInteger(random, min * 1000, max * 1000);
}
