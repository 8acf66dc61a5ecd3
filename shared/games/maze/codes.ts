import { formatDate } from '../../engine/days.ts';
import type { Difficulty } from './maze.ts';

export const CLASSIC_CODE = 'classic';
export const DAILY_CODE = 'daily';

/** Returns the dated code for the UTC date of `time`. */
export function getDailyCode(time: number): string {
  return `${DAILY_CODE}-${formatDate(time)}`;
}

/** Resolves the alias `daily` to its dated code. Returns any other `code` unchanged. */
export function resolveMazeCode(code: string, time: number): string {
  return code === DAILY_CODE ? getDailyCode(time) : code;
}

/** Returns the date in a daily maze's code, as YYYY-MM-DD. */
export function parseDailyDate(maze: string): string | undefined {
  return /^daily-(\d{4}-\d\d-\d\d)$/.exec(maze)?.[1];
}

/** Returns the difficulty of the daily maze of `date`, which rises from Monday to Sunday. */
export function getDailyDifficulty(date: string): Difficulty {
  const daysSinceMonday = (new Date(date).getUTCDay() + 6) % 7;
  if (daysSinceMonday < 3) return 'normal';
  return daysSinceMonday < 5 ? 'devious' : 'expert';
}

/** The first letter of a maze's random code. */
export const MAZE_CODE_PREFIX = 'M';
