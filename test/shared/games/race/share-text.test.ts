import { expect, test } from 'vitest';
import { formatFeedbackGrid } from '../../../../shared/games/race/share-text.ts';

test('the shared result has one line of feedback for each guess', () => {
  const feedback = [
    { exact: 1, misplaced: 2 },
    { exact: 4, misplaced: 0 },
  ];
  expect(formatFeedbackGrid(feedback)).toBe('🟢🔸🔸▫️\n🟢🟢🟢🟢');
});
