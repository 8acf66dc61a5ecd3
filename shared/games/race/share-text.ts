import { type Feedback, PEGS } from './code.ts';

/** Formats one line of symbols for each guess. It contains no colours, so it can be shared. */
export function formatFeedbackGrid(feedback: readonly Feedback[]): string {
  return feedback
    .map(({ exact, misplaced }) => '🟢'.repeat(exact) + '🔸'.repeat(misplaced) + '▫️'.repeat(PEGS - exact - misplaced))
    .join('\n');
}
