// Numbers, dates, durations and lists in the page's language.
import { getDateTimeFormat, getListFormat, getNumberFormat } from './intl.ts';
import { getLocale } from './locale.ts';
import { createTranslator, isolateText } from './translator.ts';

const t = createTranslator('shell');
const tNames = createTranslator('generatedNames');

export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return getNumberFormat(getLocale().tag, options).format(value);
}

/** "1st", "12th". */
export function formatOrdinal(rank: number): string {
  return t('ordinal', { rank });
}

/** Formats a `YYYY-MM-DD` date. A game day is the same in every time zone, so this uses UTC. */
export function formatDay(
  date: string,
  options: Intl.DateTimeFormatOptions = { weekday: 'long', day: 'numeric', month: 'long' },
): string {
  return formatTime(Date.parse(date), { ...options, timeZone: 'UTC' });
}

/** Formats epoch milliseconds, by default as a time of day in the device's time zone. */
export function formatTime(time: number, options: Intl.DateTimeFormatOptions = { timeStyle: 'short' }): string {
  return getDateTimeFormat(getLocale().tag, options).format(time);
}

/** "0:42", or "3 h 5 min" from one hour. */
export function formatDuration(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return t('hoursAndMinutes', { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
  return `${minutes}:${String(seconds % 60).padStart(2, '0')}`;
}

/** "A, B and C", or with `disjunction` "A, B or C". Each item is isolated, so it may be a user's text. */
export function formatList(items: readonly string[], type: Intl.ListFormatType = 'conjunction'): string {
  return getListFormat(getLocale().tag, { type }).format(items.map(isolateText));
}

/** Returns a player's name for display: a generated name in the page's language, and any other name as it is. */
export function formatName(name: string): string {
  if (!name) return t('anonymous');
  const [, first, second] = /^(\w+) (\w+)$/.exec(name) ?? [];
  const [adjective, animal] = [tNames.lookup(`adjective${first}`), tNames.lookup(`animal${second}`)];
  // The result may be put in a text field, where isolates would be submitted with it.
  return adjective && animal ? tNames('pattern', { adjective, animal }).replace(/[\u2068\u2069]/g, '') : name;
}
