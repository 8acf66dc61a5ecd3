import { type Feedback, PEGS, requireCode, score } from './code.ts';
import type { MastermindModel } from './model.ts';

/** Scores guesses against a model's secret. A malformed guess throws a RangeError that gives the reason. */
export class MastermindController {
  readonly #model: MastermindModel;

  constructor(model: MastermindModel) {
    this.#model = model;
  }

  isCorrect(guess: string): boolean {
    return this.#score(guess).exact === PEGS;
  }

  getRightColorRightPlace(guess: string): number {
    return this.#score(guess).exact;
  }

  getRightColorWrongPlace(guess: string): number {
    return this.#score(guess).misplaced;
  }

  #score(guess: string): Feedback {
    const secret = Array.from({ length: PEGS }, (_, index) => this.#model.getColorAt(index)).join('');
    return score(secret, requireCode(guess));
  }
}
