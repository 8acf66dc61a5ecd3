import { Rating } from '../../race/rating.tsx';
import './history.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

import { addDays } from '../../../../../shared/engine/days.ts';
import type { PlayerView } from '../../../../../shared/games/player/protocol.ts';
import { formatDay } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { playerTabStorage } from '../../../engine/session/identity.ts';
import { LoadingPage, Page } from '../../../engine/shell/page.tsx';
import { PastDay } from '../days/past-day.tsx';
import { playerRecord } from '../menu/record.ts';
import { Calendar } from './calendar.tsx';
import { OwnGames } from './own-games.tsx';
import { useMonth } from './use-month.tsx';

const t = createTranslator('history');

/** Key in `playerTabStorage`, so that the selection survives a visit to that day's maze. */
const SELECTED_DAY = 'history-day';

export function HistoryPage(): VNode {
  const record = playerRecord.use();
  return record ? <History record={record} /> : <LoadingPage />;
}

function History({ record }: { record: PlayerView }): VNode {
  const { today, streak, rating, policy } = record;
  const [date, setDate] = useState(playerTabStorage.get(SELECTED_DAY) ?? addDays(today, -1));
  const { days, errorNotice } = useMonth(date);
  const totals = {
    [t('currentStreak')]: streak.current,
    [t('longestStreak')]: streak.best,
    [t('daysPlayed')]: record.daysPlayed,
    [t('rating')]: rating ? <Rating {...rating} /> : '–',
  };
  const heading = formatDay(date);

  function selectDay(selected: string): void {
    playerTabStorage.set(SELECTED_DAY, selected);
    setDate(selected);
  }

  return (
    <Page title={t('title')} class="history">
      <h1>{t('title')}</h1>
      <dl class="totals">
        {Object.entries(totals).map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div class="stack">
        <Calendar today={today} selected={date} days={days ?? record.days} onSelect={selectDay} />
        {errorNotice}
        {policy.keepDays && <p class="muted">{t('keepDays', { days: policy.keepDays })}</p>}
      </div>
      <div>
        {days && (
          <PastDay
            key={date}
            date={date}
            day={days.find((day) => day.date === date)}
            heading={heading}
            fallback={
              <section class="stack">
                <h2>{heading}</h2>
                <p class="muted">{t('noPuzzles')}</p>
              </section>
            }
          />
        )}
      </div>
      <OwnGames record={record} />
    </Page>
  );
}
