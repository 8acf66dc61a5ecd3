import { DAY_MS } from '../../engine/days.ts';

/** How long after midnight a day's puzzles stay open, for those who are still playing. */
const GRACE_MS = 15 * 60_000;

/** Returns the time at which the puzzles of `date` close. */
export function getDayClosingTime(date: string): number {
  return Date.parse(date) + DAY_MS + GRACE_MS;
}
