import './spread-chart.css';
import type { VNode } from 'preact';
import type { Spread } from '../../../../../shared/games/maze/points.ts';
import { formatNumber } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';

const t = createTranslator('mazeResult');

const MAX_BIN_COUNT = 24;
/** Prevents two equal results from making one bar as wide as the chart. */
const MIN_BIN_COUNT = 12;

interface SpreadChartProps {
  spread: Spread;
  /** The viewer's own result, whose bar is highlighted. */
  points?: number;
  par?: number;
}

/** A histogram of all results. */
export function SpreadChart({ spread, points, par }: SpreadChartProps): VNode | null {
  if (spread.length === 0) return null;
  const results = spread.map(([result]) => result);
  const axisEnd = Math.max(...results, par ?? 0);
  const range = axisEnd - Math.min(...results, par ?? Infinity) + 1;
  const binWidth = Math.ceil(range / MAX_BIN_COUNT);
  const binCount = Math.max(MIN_BIN_COUNT, Math.ceil(range / binWidth));
  const axisStart = axisEnd - binCount * binWidth + 1;
  const getBinIndex = (result: number): number => Math.floor((result - axisStart) / binWidth);
  const playerCounts = Array.from({ length: binCount }, (_, index) =>
    spread.reduce((sum, [result, playerCount]) => sum + (getBinIndex(result) === index ? playerCount : 0), 0),
  );
  const maxCount = Math.max(...playerCounts);
  const mode = axisStart + playerCounts.indexOf(maxCount) * binWidth + Math.floor(binWidth / 2);
  const label = t('spreadLabel', { min: Math.min(...results), max: Math.max(...results), mode });
  return (
    <div class="spread" role="img" aria-label={label}>
      <span>{formatNumber(Math.max(0, axisStart))}</span>
      <div class="bars">
        {playerCounts.map((playerCount, index) => (
          <div key={index} title={t('playerCount', { playerCount })}>
            {playerCount > 0 && <i style={{ height: `${(100 * playerCount) / maxCount}%` }} />}
            {points !== undefined && index === getBinIndex(points) && <b>{t('you')}</b>}
          </div>
        ))}
      </div>
      <span>{formatNumber(axisEnd)}</span>
      {par !== undefined && (
        <div class="par">
          <span style={{ insetInlineStart: `${(100 * (par - axisStart + 0.5)) / (binCount * binWidth)}%` }}>
            {t('parMarker', { par })}
          </span>
        </div>
      )}
    </div>
  );
}
