import './code.css';
import type { VNode } from 'preact';
import { type Feedback, PEGS } from '../../../../shared/games/race/code.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { Peg } from './peg.tsx';
import { formatColorNames, formatFeedback } from './peg-text.ts';

const t = createTranslator('racePegs');

const PEG_INDEXES = [...Array(PEGS).keys()];
export const HIDDEN_CODE = '?'.repeat(PEGS);

/** Four holes, filled from the left with the pegs of `code`, which may be incomplete. */
export function Code({ code }: { code: string }): VNode {
  const label = code === HIDDEN_CODE ? t('hiddenCode') : formatColorNames(code) || t('emptyCode');
  return (
    <span class="pegs" role="img" aria-label={label}>
      {PEG_INDEXES.map((index) => (
        <Peg key={index} color={code[index]} />
      ))}
    </span>
  );
}

/** A full pin for each exact peg, a ring for each misplaced one, and a cross if there is neither. */
export function Pins({ feedback }: { feedback?: Feedback }): VNode {
  const { exact = 0, misplaced = 0 } = feedback ?? {};
  const modifier = !feedback ? ' unplayed' : exact + misplaced === 0 ? ' none' : '';
  return (
    <span class={`pins${modifier}`} role="img" aria-label={feedback ? formatFeedback(feedback) : t('noFeedback')}>
      {PEG_INDEXES.map((index) => (
        <i key={index} class={index < exact ? 'pin exact' : index < exact + misplaced ? 'pin misplaced' : 'pin'} />
      ))}
    </span>
  );
}

export function PinLegend(): VNode {
  return (
    <span class="pin-legend">
      <i class="pin exact" /> {t('exactLegend')} <i class="pin misplaced" /> {t('misplacedLegend')}
    </span>
  );
}
