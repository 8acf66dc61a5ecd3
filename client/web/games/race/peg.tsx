import './peg.css';
import type { VNode } from 'preact';
import { COLORS } from '../../../../shared/games/race/code.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';

const t = createTranslator('racePegs');

/** `color` is a protocol letter, `?` for a hidden peg, or undefined for an empty hole. */
export function Peg({ color }: { color?: string }): VNode {
  const known = COLORS.find((letter) => letter === color);
  const [letter] = known ? t(`letter_${known}`) : (color ?? '');
  return <i class="peg" data-color={color} data-letter={letter} aria-hidden="true" />;
}
