import './route-line.css';
import type { VNode } from 'preact';
import type { Direction } from '../../../../../shared/games/maze/direction.ts';
import type { Grid, Maze } from '../../../../../shared/games/maze/maze.ts';
import { walk } from '../../../../../shared/games/maze/run.ts';
import { getRoutePoints } from './geometry.ts';

/** Returns the positions along a `route` such as `EESS`, starting at the entrance. */
export function getRoutePositions(plan: Maze, route: string): number[] {
  const moves = [...route] as Direction[];
  return Array.from({ length: moves.length + 1 }, (_, moveCount) => walk(plan, moves.slice(0, moveCount)).position);
}

/** An animated line through `positions`, as a child of `MazeMap`. */
export function RouteLine({ grid, positions, colour }: { grid: Grid; positions: number[]; colour?: string }): VNode {
  const points = getRoutePoints(grid, positions);
  return <polyline class="route-line" points={points} pathLength="1" style={{ stroke: colour }} />;
}
