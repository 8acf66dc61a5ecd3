import { COLORS, isConsistent, PEGS, type Row, requireCode, score } from './code.ts';

/** The result of the search for an empty history, which is the most expensive one. */
const KNUTH_OPENING = 'rroo';

function listCodes(length: number): string[] {
  if (length === 0) return [''];
  return listCodes(length - 1).flatMap((prefix) => COLORS.map((color) => prefix + color));
}

const ALL_CODES = listCodes(PEGS);

/** Returns the codes that are consistent with every row of `history`, in lexicographic order of `COLORS`. */
export function possibleCodes(history: readonly Row[]): string[] {
  return ALL_CODES.filter((code) => history.every((row) => isConsistent(code, row)));
}

/** Returns the largest number of `possible` codes that share one feedback for `guess`. Counting stops at `limit`. */
export function countWorstCase(guess: string, possible: readonly string[], limit = possible.length): number {
  const countsByFeedback = new Uint16Array((PEGS + 1) ** 2);
  let maxCount = 0;
  for (const secret of possible) {
    const { exact, misplaced } = score(secret, guess);
    const index = exact * (PEGS + 1) + misplaced;
    const count = (countsByFeedback[index] ?? 0) + 1;
    countsByFeedback[index] = count;
    if (count > maxCount) maxCount = count;
    if (maxCount >= limit) break;
  }
  return maxCount;
}

/**
 * Returns the next guess of Donald Knuth's strategy, which needs at most five: the code with the smallest worst case,
 * preferring one that is still possible, then the first in order.
 * Throws a RangeError if a guess in `history` is malformed, or no code is consistent with it.
 */
export function knuthGuess(history: readonly Row[]): string {
  if (history.length === 0) return KNUTH_OPENING;
  const possible = possibleCodes(history.map((row) => ({ ...row, guess: requireCode(row.guess) })));
  if (possible.length === 0) throw new RangeError('No code fits all of that feedback: the history contradicts itself.');
  let best = { guess: '', worstCase: Number.POSITIVE_INFINITY };
  // In order of preference, so only a strictly better candidate replaces `best`.
  for (const guess of new Set([...possible, ...ALL_CODES])) {
    const worstCase = countWorstCase(guess, possible, best.worstCase);
    if (worstCase < best.worstCase) best = { guess, worstCase };
    if (best.worstCase === 1) break;
  }
  return best.guess;
}
