import { isConsistent, PEGS, type Row } from './code.ts';
import { countWorstCase, knuthGuess, possibleCodes } from './knuth.ts';

/** A `good` guess has a worst case of at most this multiple of Knuth's. */
const GOOD_WORST_CASE_RATIO = 1.5;

/** `knuth` is Knuth's own guess, and `optimal` a different one that his strategy rates equally. */
export type Grade = 'solved' | 'knuth' | 'optimal' | 'good' | 'risky' | 'wasted';

export interface GuessReview {
  grade: Grade;
  /** The number of possible codes before the guess, and after its feedback. */
  countBefore: number;
  countAfter: number;
  /** The number of possible codes after the least informative feedback. */
  worstCase: number;
  /** The indexes of the rows in the history whose feedback excludes this guess as the secret. */
  contradictedIndexes: number[];
  knuth: { guess: string; worstCase: number };
}

/** Grades `row` by its worst case after `history`, as Knuth's strategy does: the actual reduction is partly luck. */
export function reviewGuess(history: readonly Row[], row: Row): GuessReview {
  const possible = possibleCodes(history);
  const guess = knuthGuess(history);
  const knuth = { guess, worstCase: countWorstCase(guess, possible) };
  const worstCase = countWorstCase(row.guess, possible);

  function getGrade(): Grade {
    if (row.exact === PEGS) return 'solved';
    if (row.guess === knuth.guess) return 'knuth';
    if (worstCase === possible.length) return 'wasted';
    const hasSameChance = possible.includes(row.guess) === possible.includes(knuth.guess);
    if (worstCase === knuth.worstCase && hasSameChance) return 'optimal';
    return worstCase <= knuth.worstCase * GOOD_WORST_CASE_RATIO ? 'good' : 'risky';
  }

  return {
    grade: getGrade(),
    countBefore: possible.length,
    countAfter: possible.filter((code) => isConsistent(code, row)).length,
    worstCase,
    contradictedIndexes: history.flatMap((earlier, index) => (isConsistent(row.guess, earlier) ? [] : index)),
    knuth,
  };
}
