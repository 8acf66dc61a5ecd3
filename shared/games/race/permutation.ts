import { type Random, shuffleItems } from '../../engine/random.ts';
import { COLORS, PEGS } from './code.ts';

/** A permutation of the colours and of the peg positions. It preserves every score, and so a code's difficulty. */
export type Permutation = { colors: string; positions: number[] };

const IDENTITY_COLORS = COLORS.join('');

export function createRandomPermutation(random: Random): Permutation {
  return { colors: shuffleItems(random, COLORS).join(''), positions: shuffleItems(random, [...Array(PEGS).keys()]) };
}

export function permuteRandomly(code: string, random: Random): string {
  return applyPermutation(code, createRandomPermutation(random));
}

export function applyPermutation(code: string, { colors, positions }: Permutation): string {
  return positions.map((position) => colors.charAt(IDENTITY_COLORS.indexOf(code.charAt(position)))).join('');
}

/** Returns the code that `applyPermutation` maps to `code`. */
export function invertPermutation(code: string, { colors, positions }: Permutation): string {
  return positions
    .map((_, index) => IDENTITY_COLORS.charAt(colors.indexOf(code.charAt(positions.indexOf(index)))))
    .join('');
}
