import { getDayClosingTime } from '../../../shared/games/daily/closing-time.ts';
import type { Mode } from '../../../shared/games/race/race.ts';

/** The settings of one race. They are stored, and never sent. */
export interface RaceInput {
  mode: Mode;
  daily?: DailyInput;
}

export interface DailyInput {
  date: string;
  /** The day's code. Each game's secret is a permutation of it. */
  code: string;
  /** The game was created after the day had closed. */
  practice: boolean;
}

/** Returns whether a game that ends at `calendarTime` stays off its day's board. */
export function isPractice({ date, practice }: DailyInput, calendarTime: number): boolean {
  return practice || calendarTime >= getDayClosingTime(date);
}
