import { expect, test } from 'vitest';
import { INITIAL_RATING, toSeatRating, updateRating } from '../../../../server/services/ratings/rating.ts';

test('an unbeaten player stays established while their deviation grows', () => {
  const opponent = { ...INITIAL_RATING, rd: 50 };
  let rating = INITIAL_RATING;
  for (let count = 0; count < 20; count++) rating = updateRating(rating, opponent, 0.5);
  expect(toSeatRating(rating).provisional).toBe(false);
  for (let count = 0; count < 1000; count++) rating = updateRating(rating, opponent, 1);
  expect(rating.rd).toBeGreaterThan(110);
  expect(toSeatRating(rating).provisional).toBe(false);
});
