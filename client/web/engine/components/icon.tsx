import type { VNode } from 'preact';

/** Filled shapes on a 24 by 24 grid. */
export const ICONS = {
  flame: 'M12 1c1 5 8 8 8 14a8 8 0 0 1-16 0c0-3 2-5 3-8l2 3c2-2 3-5 3-9m0 12c-5 5-2 7 0 7s5-2 0-7',
  player: 'M12 3a4 4 0 0 0 0 9 4 4 0 0 0 0-9M3 21c1-10 17-10 18 0',
  heart: 'M12 22C-8 9 6-3 12 7c6-10 20 2 0 15',
  grave: 'M3 22v-3h2V9a7 7 0 0 1 14 0v10h2v3zM11 6v3H8v2h3v5h2v-5h3V9h-3V6z',
  chest: 'M2 11c0-9 3-7 10-7s10-2 10 7h-8V9h-4v2zm0 2h8v3h4v-3h8v8H2z',
  crown: 'M4 20 1 6l7 5 4-8 4 8 7-5-3 14z',
  eye: 'M1 12c5-10 17-10 22 0-5 10-17 10-22 0m11-4a4 4 0 0 0 0 8 4 4 0 0 0 0-8',
  arrow: 'm12 4 9 10h-6v6H9v-6H3z',
};

export function Icon({ name }: { name: keyof typeof ICONS }): VNode {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} fill-rule="evenodd" />
    </svg>
  );
}
