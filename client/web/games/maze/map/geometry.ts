import type { Direction } from '../../../../../shared/games/maze/direction.ts';
import { type Grid, getCoordinates } from '../../../../../shared/games/maze/maze.ts';

/** The size of a room with its share of the walls, in SVG units. */
export const CELL_SIZE = 100;

export const ARROW_KEYS: Record<string, Direction> = { ArrowUp: 'N', ArrowRight: 'E', ArrowDown: 'S', ArrowLeft: 'W' };

export function getRoomCentre(grid: Grid, position: number): [x: number, y: number] {
  const { row, column } = getCoordinates(grid, position);
  return [(column + 0.5) * CELL_SIZE, (row + 0.5) * CELL_SIZE];
}

/** Returns the SVG transform that moves the origin to the centre of the room at `position`. */
export function getRoomTransform(grid: Grid, position: number): string {
  return `translate(${getRoomCentre(grid, position)})`;
}

/** Returns the `points` attribute of a polyline through the centres of `positions`. */
export function getRoutePoints(grid: Grid, positions: readonly number[]): string {
  return positions.map((position) => getRoomCentre(grid, position)).join(' ');
}
