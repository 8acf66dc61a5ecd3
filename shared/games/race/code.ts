import { pickRandom, type Random } from '../../engine/random.ts';

export const COLORS = ['r', 'o', 'y', 'g', 'b', 'p'] as const;
export type Color = (typeof COLORS)[number];
export const COLOR_NAMES: Record<Color, string> = {
  r: 'Red',
  o: 'Orange',
  y: 'Yellow',
  g: 'Green',
  b: 'Blue',
  p: 'Purple',
};

export const PEGS = 4;
export const MAX_GUESSES = 10;
const MIN_DAILY_COLOR_COUNT = 3;

export type Feedback = { exact: number; misplaced: number };
export type Row = Feedback & { guess: string };
export type ParsedGuess = { ok: true; guess: string } | { ok: false; reason: string };

/** Returns a uniformly random code: a string of colour letters, such as 'rrgb'. */
export function generateRandomCode(random: Random): string {
  return Array.from({ length: PEGS }, () => pickRandom(random, COLORS)).join('');
}

/**
 * Returns a code with at least three colours. It has 360 or 720 permutations, so one player's permutation of it says
 * little about another's, whereas `rrrr` has only 6.
 */
export function randomDailyCode(random: Random): string {
  const code = generateRandomCode(random);
  return new Set(code).size >= MIN_DAILY_COLOR_COUNT ? code : randomDailyCode(random);
}

const PEG_PATTERN = new RegExp([...Object.values(COLOR_NAMES), ...COLORS].join('|'), 'gi');
const SEPARATORS = /[\s,]+/g;
const PRINTABLE_WORD = /^[\p{L}\p{N}\p{P}\p{S}]{1,12}$/u;
const CHOICES = COLORS.map((color) => `${color} (${COLOR_NAMES[color].toLowerCase()})`).join(', ');

/** Accepts colour letters and whole colour names, ignoring case, spaces and commas. */
export function parseGuess(text: string): ParsedGuess {
  const invalidWord = text.split(SEPARATORS).find((word) => word.replace(PEG_PATTERN, '') !== '');
  if (invalidWord !== undefined) {
    const subject = PRINTABLE_WORD.test(invalidWord) ? `"${invalidWord}"` : 'that guess';
    return { ok: false, reason: `Cannot read ${subject} as pegs. Choose from ${CHOICES}.` };
  }
  const pegs = text.match(PEG_PATTERN) ?? [];
  if (pegs.length !== PEGS) {
    return { ok: false, reason: `A guess is ${PEGS} pegs, such as rrgb, and that was ${pegs.length}.` };
  }
  return { ok: true, guess: pegs.map((peg) => peg.charAt(0).toLowerCase()).join('') };
}

/** Like `parseGuess`, but throws a RangeError with the reason if `text` is malformed. */
export function requireCode(text: string): string {
  const parsed = parseGuess(text);
  if (!parsed.ok) throw new RangeError(parsed.reason);
  return parsed.guess;
}

/** Positions are stored in bit masks, not arrays, because Knuth's strategy scores up to a million pairs for one guess. */
export function score(secret: string, guess: string): Feedback {
  let exact = 0;
  let exactMask = 0;
  for (let index = 0; index < PEGS; index++) {
    if (secret.charCodeAt(index) !== guess.charCodeAt(index)) continue;
    exact++;
    exactMask |= 1 << index;
  }
  let misplaced = 0;
  let countedMask = exactMask;
  for (let index = 0; index < PEGS; index++) {
    if (exactMask & (1 << index)) continue;
    for (let other = 0; other < PEGS; other++) {
      if (countedMask & (1 << other) || secret.charCodeAt(other) !== guess.charCodeAt(index)) continue;
      misplaced++;
      countedMask |= 1 << other;
      break;
    }
  }
  return { exact, misplaced };
}

/** Returns whether `row` has the feedback that it would get if `code` were the secret. */
export function isConsistent(code: string, row: Row): boolean {
  const { exact, misplaced } = score(code, row.guess);
  return exact === row.exact && misplaced === row.misplaced;
}

/** Returns the number of guesses that earlier feedback had excluded as the secret. */
export function countContradictions(rows: readonly Row[]): number {
  return rows.filter(({ guess }, index) => rows.slice(0, index).some((row) => !isConsistent(guess, row))).length;
}
