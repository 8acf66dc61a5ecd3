// Days, which are in UTC and written as YYYY-MM-DD.

export const DAY_MS = 86_400_000;

export function formatDate(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

export function isDate(text: string): boolean {
  const time = Date.parse(text);
  return time >= 0 && formatDate(time) === text;
}

export function addDays(date: string, days: number): string {
  return formatDate(Date.parse(date) + days * DAY_MS);
}
