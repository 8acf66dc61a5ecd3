// A player's played and solved days, and streaks of them.
import { addDays } from '../../engine/days.ts';
import type { PlayerDay } from './protocol.ts';

/** One solved puzzle of the day's two is enough for a streak. */
export function countSolvedPuzzles(day: PlayerDay | undefined): number {
  return Number(day?.maze?.points !== undefined) + Number(day?.code?.solved === true);
}

/** A summary of a player's days. */
export interface Streak {
  /** The date of the latest solved day. */
  last?: string;
  /** The number of consecutive solved days that end with `last`. */
  run: number;
  best: number;
  /** The number of solved days. */
  total: number;
  /** The number of days on which they started a puzzle, solved or not. */
  daysPlayed: number;
}

export const EMPTY_STREAK: Streak = { run: 0, best: 0, total: 0, daysPlayed: 0 };

/** Days must be added oldest first. */
export function addDayToStreak(streak: Streak, day: PlayerDay): Streak {
  const daysPlayed = streak.daysPlayed + Number(!!(day.maze || day.code));
  if (countSolvedPuzzles(day) === 0) return { ...streak, daysPlayed };
  const run = streak.last === addDays(day.date, -1) ? streak.run + 1 : 1;
  return { last: day.date, run, best: Math.max(streak.best, run), total: streak.total + 1, daysPlayed };
}

/** A streak lasts until a whole day has passed without a solved puzzle. */
export function getCurrentStreak({ last = '', run }: Streak, today: string): number {
  return last >= addDays(today, -1) ? run : 0;
}
