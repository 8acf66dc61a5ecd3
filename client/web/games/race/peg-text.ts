// Pegs and feedback in the page's language.
import { COLORS, type Color, type Feedback } from '../../../../shared/games/race/code.ts';
import { formatList } from '../../engine/i18n/format.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import type { PegAlphabet } from './peg-input.ts';

const t = createTranslator('racePegs');

export function formatColorNames(code: string): string {
  return formatList(
    [...code].map((color) => t(`color_${color as Color}`)),
    'unit',
  );
}

export function formatFeedback({ exact, misplaced }: Feedback): string {
  return t('feedback', { exact, misplaced });
}

export function formatPegKeys(): string {
  return formatList(
    COLORS.map((color) => t(`key_${color}`)),
    'unit',
  );
}

export function getPegAlphabet(): PegAlphabet {
  return COLORS.map((color) => ({ name: t(`color_${color}`), keys: [t(`key_${color}`), t(`letter_${color}`)] }));
}
