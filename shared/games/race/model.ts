import { secureRandom } from '../../engine/random.ts';
import { COLORS, type Color, generateRandomCode, PEGS, requireCode } from './code.ts';

/** Holds the secret of one game. */
export class MastermindModel {
  readonly #secret: string;

  /** The secret is written like a guess, and is random if left out. */
  constructor(secret: string = generateRandomCode(secureRandom)) {
    this.#secret = requireCode(secret);
  }

  getColorAt(index: number): Color {
    const color = COLORS.find((letter) => letter === this.#secret[index]);
    if (!color) throw new RangeError(`There is no peg at index ${index}: they run from 0 to ${PEGS - 1}.`);
    return color;
  }
}
