// The parts of a day's board, which its own page, a player's result and the big screen all show.
import './day.css';
import type { VNode } from 'preact';
import { MAX_GUESSES } from '../../../../shared/games/race/code.ts';
import type { PuzzleView } from '../../../../shared/games/race/protocol.ts';
import { RankList } from '../../engine/components/rank-list.tsx';
import { formatDuration, formatList, formatNumber, formatOrdinal } from '../../engine/i18n/format.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';

const t = createTranslator('raceBoard');

/** A histogram of the players' guess counts, with the viewer's own bar highlighted. */
export function GuessHistogram({ puzzle: { spread, you } }: { puzzle: PuzzleView }): VNode {
  const ownIndex = you && (you.rank ? you.guesses - 1 : MAX_GUESSES);
  const maxCount = Math.max(1, ...spread);
  const labels = spread.flatMap((count, index) =>
    count > 0 ? t(index < MAX_GUESSES ? 'histogramSolved' : 'histogramUnsolved', { count, guessCount: index + 1 }) : [],
  );
  return (
    <div class="race-histogram" role="img" aria-label={formatList(labels, 'unit') || t('histogramEmpty')}>
      {spread.map((count, index) => (
        <div key={index} class={index === ownIndex ? 'own' : undefined}>
          <small>{count > 0 && formatNumber(count)}</small>
          <i style={{ height: `calc(var(--max-height) * ${count / maxCount} + 2px)` }} />
          <b>{index < MAX_GUESSES ? index + 1 : '✕'}</b>
        </div>
      ))}
    </div>
  );
}

export function DayRows({ rows, among }: { rows: PuzzleView['rows']; among?: PuzzleView['rows'] }): VNode {
  const entries = rows.map((row) => ({
    ...row,
    detail: <small class="muted">{formatDuration(row.ms)}</small>,
    score: t('guessCount', { count: row.guesses }),
  }));
  return <RankList rows={entries} among={among} />;
}

export function formatOwnRank({ rank, of, guesses, ms }: NonNullable<PuzzleView['you']>): string {
  return rank
    ? t('ownRank', { rank: formatOrdinal(rank), total: of, count: guesses, duration: formatDuration(ms) })
    : t('finishedCount', { count: of });
}
