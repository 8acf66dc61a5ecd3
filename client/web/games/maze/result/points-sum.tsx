import type { VNode } from 'preact';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { formatNumber } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { isScoredLife } from '../view/run-status.ts';

const t = createTranslator('mazeResult');

/** The arithmetic of a victory: health plus treasure, and then each deduction that applies. */
export function PointsSum({ view }: { view: Extract<MazeView, { kind: 'victory' }> }): VNode {
  const { health, score, guessFactor = 1 } = view;
  const best = isScoredLife(view) ? view.you?.best : undefined;
  const { lives = 1, guessCount = 0, hintCount = 0, points = score } = best ?? {};
  const hasDeductions = lives > 1 || (guessFactor < 1 && guessCount + hintCount > 0);
  const renderFactor = (count: number, label: string): VNode | false =>
    guessFactor < 1 && count > 0 && <Term operator="×" value={guessFactor} exponent={count} label={label} />;
  return (
    <>
      <p class={hasDeductions ? 'sum' : 'sum final'}>
        <Term value={health} label={t('termHealth')} />
        <Term operator="+" value={score - health} label={t('termTreasure')} />
        <Term operator="=" value={score} label={t(best && !hasDeductions ? 'termPoints' : 'termScore')} />
      </p>
      {hasDeductions && (
        <p class="sum final">
          <Term value={score} label={t('termScore')} />
          {renderFactor(guessCount, t('guessCount', { guessCount }))}
          {renderFactor(hintCount, t('hintCount', { hintCount }))}
          {lives > 1 && <Term operator="÷" value={lives} label={t('termLives')} />}
          <Term operator="=" value={points} label={t('termPoints')} />
        </p>
      )}
    </>
  );
}

interface TermProps {
  operator?: string;
  value: number;
  exponent?: number;
  label: string;
}

function Term({ operator, value, exponent = 1, label }: TermProps): VNode {
  return (
    <>
      {operator && ` ${operator} `}
      <span>
        <b translate={false}>
          {formatNumber(value)}
          {exponent > 1 && <sup>{formatNumber(exponent)}</sup>}
        </b>{' '}
        {label}
      </span>
    </>
  );
}
