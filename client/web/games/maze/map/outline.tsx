import type { VNode } from 'preact';
import type { Grid } from '../../../../../shared/games/maze/maze.ts';
import { getRoomTransform } from './geometry.ts';

interface OutlineProps {
  grid: Grid;
  position: number;
  kind: 'here' | 'clue' | 'safe' | 'risk';
}

/** A frame around one room, as a child of `MazeMap`. */
export function Outline({ grid, position, kind }: OutlineProps): VNode {
  return (
    <rect
      class={`outline of-${kind}`}
      transform={getRoomTransform(grid, position)}
      x="-42"
      y="-42"
      width="84"
      height="84"
      rx="9"
    />
  );
}
