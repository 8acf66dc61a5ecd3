import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Grid, getCoordinates } from '../../../../../shared/games/maze/maze.ts';

/** The most rooms in a line that fit across the narrowest phone. */
const MAX_UNSCROLLED_ROOMS = 5;

interface MapFrameProps {
  grid: Grid;
  /** The position to keep scrolled into view. */
  follow?: number;
  children: ComponentChildren;
}

/** A box for a `MazeMap`, at most `--map-height` high. A long maze scrolls in it, so that its rooms stay legible. */
export function MapFrame({ grid, follow = 0, children }: MapFrameProps): VNode {
  const { rows, columns } = grid;
  const frame = useRef<HTMLDivElement>(null);
  const isLong = Math.max(rows, columns) > MAX_UNSCROLLED_ROOMS;
  useLayoutEffect(() => {
    if (!isLong || !frame.current) return;
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = frame.current;
    const { row, column } = getCoordinates(grid, follow);
    frame.current.scrollTo(
      ((column + 0.5) / columns) * scrollWidth - clientWidth / 2,
      ((row + 0.5) / rows) * scrollHeight - clientHeight / 2,
    );
  }, [follow]);
  return (
    <div
      ref={frame}
      class={isLong ? 'map-frame long' : 'map-frame'}
      style={{ '--rows': rows, '--columns': columns }}
      tabIndex={isLong ? 0 : undefined}
    >
      {children}
    </div>
  );
}
