import type { Direction } from './direction.ts';

export const MAX_ROOMS = 16;
export const DIFFICULTIES = ['easy', 'normal', 'devious', 'expert'] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];
export const REGIONS = ['around', 'row', 'column', 'diagonals'] as const;
export type Region = (typeof REGIONS)[number];

export interface Grid {
  rows: number;
  columns: number;
}

export interface Room {
  id: number;
  description: string;
  /** The health it takes; a negative penalty heals. */
  penalty: number;
  /** The exits, in the order N, E, S, W. The adjacent room need not have a door back. */
  doors: Direction[];
  treasure?: number;
  dark?: boolean;
  /** The rooms that its trap clue counts. The default is `around`. */
  region?: Region;
  /** Whether its trap clue is readable from the start. */
  given?: boolean;
}

/** A maze's whole plan, which is also a valid maze file. A room's position is its index in `rooms`. */
export interface Maze extends Grid {
  title: string;
  description: string;
  /** Each room shows a `Clue`, and everyone is told how many traps there are. */
  clues?: boolean;
  rooms: Room[];
}

export function getRoom(maze: Maze, position: number): Room {
  const room = maze.rooms[position];
  if (!room) throw new RangeError(`The maze has no room at position ${position}.`);
  return room;
}

export function listPositions(grid: Grid): number[] {
  return Array.from({ length: grid.rows * grid.columns }, (_, position) => position);
}

export function getCoordinates(grid: Grid, position: number): { row: number; column: number } {
  return { row: Math.floor(position / grid.columns), column: position % grid.columns };
}

/** Formats `position` as a one-based row and column. */
export function formatCoordinates(grid: Grid, position: number): string {
  const { row, column } = getCoordinates(grid, position);
  return `row ${row + 1}, column ${column + 1}`;
}

export function getPosition(grid: Grid, { row, column }: { row: number; column: number }): number {
  return row * grid.columns + column;
}

/** Returns the adjacent position in `direction`, or undefined at the edge of the grid. */
export function getNeighbour(grid: Grid, position: number, direction: Direction): number | undefined {
  const { row, column } = getCoordinates(grid, position);
  switch (direction) {
    case 'N':
      return row > 0 ? position - grid.columns : undefined;
    case 'E':
      return column < grid.columns - 1 ? position + 1 : undefined;
    case 'S':
      return row < grid.rows - 1 ? position + grid.columns : undefined;
    case 'W':
      return column > 0 ? position - 1 : undefined;
  }
}

/** Returns `maze` with empty texts: the part that cannot be revised once it is published. */
export function stripTexts(maze: Maze): Maze {
  return { ...maze, title: '', description: '', rooms: maze.rooms.map((room) => ({ ...room, description: '' })) };
}
