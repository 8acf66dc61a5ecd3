import type { VNode } from 'preact';
import type { Region } from '../../../../../shared/games/maze/maze.ts';
import { getInitial } from '../../../engine/components/name.tsx';
import type { MapClue } from './model.ts';

/** Each silhouette points at the rooms that its region contains. */
const REGION_SHAPES: Record<Region, string> = {
  around: 'M0-22a22 22 0 0 0 0 44 22 22 0 0 0 0-44',
  row: 'M-37 0l16-17h42l16 17-16 17h-42z',
  column: 'M0-37l16 15v44L0 37l-16-15v-44z',
  diagonals: 'M-27-27L0-19l27-8-8 27 8 27-27-8-27 8 8-27z',
};

/** A trap clue at the SVG origin: its number on its region's shape. A hidden number is replaced by the owner's initial. */
export function ClueBadge({ clue, isExhausted }: { clue: MapClue; isExhausted?: boolean }): VNode {
  const { region, traps, owner } = clue;
  return (
    <g
      class={`clue-traps region-${region} ${traps === undefined ? 'concealed' : ''} ${isExhausted ? 'exhausted' : ''}`}
      style={{ color: owner?.colour }}
    >
      <path d={REGION_SHAPES[region]} />
      <text dy=".35em">{traps ?? (owner && getInitial(owner.name))}</text>
    </g>
  );
}

/** A `ClueBadge` beside text. */
export function ClueIcon({ clue }: { clue: MapClue }): VNode {
  return (
    <svg class="clue-icon" viewBox="-42 -42 84 84" aria-hidden="true">
      <rect x="-42" y="-42" width="84" height="84" rx="14" />
      <ClueBadge clue={clue} />
    </svg>
  );
}
