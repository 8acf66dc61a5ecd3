import { addDays, formatDate } from '../../engine/days.ts';

export const PERIODS = ['today', 'week', 'month', 'all'] as const;
export type Period = (typeof PERIODS)[number];

/** Returns the Monday of the UTC week of `time`, as YYYY-MM-DD. */
export function getWeekStart(time: number): string {
  return addDays(formatDate(time), -((new Date(time).getUTCDay() + 6) % 7));
}

/** Identifies the day, the week and the month that contain `time`. Keys of one period sort by time. */
export function getPeriodKeys(time: number): Record<Period, string> {
  const date = formatDate(time);
  return { today: date, week: getWeekStart(time), month: date.slice(0, 7), all: '' };
}
