import type { VNode } from 'preact';
import { ICONS } from '../../../engine/components/icon.tsx';

/** The symbols of clues and marks, as filled shapes on a 24 by 24 grid. */
export const SYMBOLS = {
  walk: ICONS.player,
  trap: 'M0 21 4 7l4 11 4-15 4 15 4-11 4 14z',
  safe: 'm2 13 3-3 4.5 4.5L19 4l3 3L9.5 20.5z',
  question: 'M5 8a7 7 0 1 1 11 5.7c-2 1.3-2 1.5-2 3.3h-4c0-4 1-5 3.5-6.5A3 3 0 1 0 9 8zm5 11h4v4h-4z',
};

/** A symbol beside text. */
export function SymbolIcon({ name }: { name: keyof typeof SYMBOLS }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={SYMBOLS[name]} />
    </svg>
  );
}
