import type { VNode } from 'preact';
import { DAILY_CODE, parseDailyDate } from '../../../../../shared/games/maze/codes.ts';
import { getPercentile } from '../../../../../shared/games/maze/points.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { Copy } from '../../../engine/components/copy.tsx';
import { useLink } from '../../../engine/components/use-address.ts';
import { formatDuration, formatNumber } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { formatDifficulty, joinItems } from '../view/texts.ts';
import { type StepKind, useReviewedSteps } from './steps.ts';

const t = createTranslator('mazeResult');

const STEP_SYMBOLS: Record<StepKind, string> = { safe: '🟩', hint: '💡', lucky: '🎲', forced: '🟨', trap: '💥' };

/** The daily maze's result as text to copy. It contains no position, direction or clue. */
export function ShareResult({ view }: { view: MazeView }): VNode | null {
  const { maze, difficulty, you, spread } = view;
  const link = useLink(`m/${DAILY_CODE}`);
  const steps = useReviewedSteps(view);
  const date = parseDailyDate(maze);
  if (!date || !you?.best) return null;
  const { score, points = score, lives, ms } = you.best;
  const percentile = spread && getPercentile(spread, points);
  const lines = [
    joinItems(`Mazemind ${date}`, difficulty && formatDifficulty(difficulty)),
    steps.map(({ kind }) => STEP_SYMBOLS[kind]).join(''),
    joinItems(`🏆 ${t('pointCount', { points })}`, t('lifeCount', { lives }), ms !== undefined && formatDuration(ms)),
    !!percentile && t('betterThanShare', { share: formatNumber(percentile / 100, { style: 'percent' }) }),
    link,
  ];
  return <Copy text={lines.filter(Boolean).join('\n')} action={t('copyResult')} />;
}
