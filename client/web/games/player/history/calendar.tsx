import type { VNode } from 'preact';
import { addDays } from '../../../../../shared/engine/days.ts';
import { countSolvedPuzzles } from '../../../../../shared/games/player/days.ts';
import type { PlayerDay } from '../../../../../shared/games/player/protocol.ts';
import { formatDay } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { DayMark } from '../days/day-mark.tsx';
import { listMonthDates } from './use-month.tsx';

const t = createTranslator('history');

/** Any Monday, from which the weekday headings are formatted. */
const MONDAY = '2024-01-01';
const WEEK = [0, 1, 2, 3, 4, 5, 6].map((offset) => addDays(MONDAY, offset));

interface CalendarProps {
  today: string;
  /** The selected day, which determines the month. */
  selected: string;
  days: PlayerDay[];
  onSelect(date: string): void;
}

/** A month of the player's days. A past day can be selected, and today links to the front page. */
export function Calendar({ today, selected, days, onSelect }: CalendarProps): VNode {
  const dates = listMonthDates(selected);
  const [first = selected] = dates;
  const nextFirst = addDays(first, dates.length);
  const hasNextMonth = nextFirst < today;
  return (
    <section class="card calendar" aria-label={t('calendar')}>
      <div class="month">
        <button
          type="button"
          class="quiet"
          aria-label={t('previousMonth')}
          onClick={() => onSelect(addDays(first, -1))}
        >
          ‹
        </button>
        <h2 aria-live="polite">{formatDay(selected, { month: 'long', year: 'numeric' })}</h2>
        <button
          type="button"
          class="quiet"
          aria-label={t('nextMonth')}
          aria-disabled={!hasNextMonth}
          onClick={() => hasNextMonth && onSelect(nextFirst)}
        >
          ›
        </button>
      </div>
      <div class="dates">
        {WEEK.map((weekday) => (
          <small key={weekday} class="muted" aria-hidden="true">
            {formatDay(weekday, { weekday: 'short' })}
          </small>
        ))}
        {dates.map((date, index) => {
          const day = days.find((day) => day.date === date);
          const cell = {
            style: index === 0 ? { gridColumn: new Date(first).getUTCDay() || 7 } : undefined,
            'aria-label': t('calendarDay', { date: formatDay(date), count: countSolvedPuzzles(day) }),
            children: [index + 1, <DayMark key="mark" day={day} />],
          };
          if (date === today) return <a key={date} href="./" aria-current="date" {...cell} />;
          if (date > today)
            return (
              <button key={date} type="button" disabled style={cell.style}>
                {index + 1}
              </button>
            );
          return (
            <button
              key={date}
              type="button"
              aria-pressed={date === selected}
              onClick={() => onSelect(date)}
              {...cell}
            />
          );
        })}
      </div>
    </section>
  );
}
