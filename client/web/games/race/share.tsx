import type { VNode } from 'preact';
import { type Feedback, MAX_GUESSES } from '../../../../shared/games/race/code.ts';
import { hasCracked } from '../../../../shared/games/race/race.ts';
import { formatFeedbackGrid } from '../../../../shared/games/race/share-text.ts';
import { Copy } from '../../engine/components/copy.tsx';
import { useLink } from '../../engine/components/use-address.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';

const t = createTranslator('raceMenu');

/** A result on the code of the day, to copy. */
export function ShareCode({ date, feedback }: { date: string; feedback: readonly Feedback[] }): VNode {
  const heading = t('shareHeading', {
    date,
    guessCount: hasCracked(feedback) ? feedback.length : 'X',
    max: MAX_GUESSES,
  });
  return (
    <Copy text={[heading, formatFeedbackGrid(feedback), useLink('code/daily')].join('\n')} action={t('copyResult')} />
  );
}
