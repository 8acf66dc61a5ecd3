import type { VNode } from 'preact';
import { createTranslator } from '../../engine/i18n/translator.ts';

const t = createTranslator('raceMenu');

/** A question mark, as in chess, marks a provisional rating. */
export function Rating({ rating, provisional }: { rating: number; provisional: boolean }): VNode {
  return (
    <span class="race-rating">
      {rating}
      {provisional && (
        <span role="img" aria-label={t('provisional')} title={t('provisional')}>
          ?
        </span>
      )}
    </span>
  );
}

export function RatingChange({ change }: { change: number }): VNode {
  return (
    <b class="race-change" dir="ltr" style={{ color: change < 0 ? 'var(--hurt)' : 'var(--heal)' }}>
      {change < 0 ? `−${-change}` : `+${change}`}
    </b>
  );
}
