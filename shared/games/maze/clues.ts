import { type Grid, getCoordinates, getRoom, type Maze, type Region } from './maze.ts';
import { getTreasurePosition } from './paths.ts';
import { countRooms, type RoomSet, selectRooms } from './room-set.ts';

/** In a maze with clues, a room with at least this penalty is a trap. */
export const TRAP_PENALTY = 40;

/** What a room shows in a maze with clues. */
export interface Clue {
  /** The number of traps in `region`, regardless of walls. The room itself is excluded. */
  traps: number;
  region: Region;
  /** The Manhattan distance to the treasure. */
  treasure: number;
}

/** A trap clue that is readable from the start. It does not say whether the room at `position` is a trap. */
export interface GivenClue extends Omit<Clue, 'treasure'> {
  position: number;
}

const REGION_PREDICATES: Record<Region, (rowDistance: number, columnDistance: number) => boolean> = {
  around: (rowDistance, columnDistance) => rowDistance <= 1 && columnDistance <= 1,
  row: (rowDistance) => rowDistance === 0,
  column: (_, columnDistance) => columnDistance === 0,
  diagonals: (rowDistance, columnDistance) => rowDistance === columnDistance,
};

export function isTrap({ penalty }: { penalty: number }): boolean {
  return penalty >= TRAP_PENALTY;
}

export function getTrapRooms(maze: Maze): RoomSet {
  return selectRooms(maze.rooms.length, (position) => isTrap(getRoom(maze, position)));
}

/** Returns the public trap total, or undefined for a maze without clues. */
export function countTraps(maze: Maze): number | undefined {
  return maze.clues ? countRooms(getTrapRooms(maze)) : undefined;
}

/** Returns whether the treasure's room is harmless, which is public, or undefined for a maze without clues. */
export function isTreasureSafe(maze: Maze): boolean | undefined {
  return maze.clues ? !isTrap(getRoom(maze, getTreasurePosition(maze))) : undefined;
}

/** Returns the rooms that a trap clue at `origin` counts. */
export function getRegionRooms(grid: Grid, origin: number, region: Region = 'around'): RoomSet {
  const isInRegion = REGION_PREDICATES[region];
  const from = getCoordinates(grid, origin);
  return selectRooms(grid.rows * grid.columns, (position) => {
    const to = getCoordinates(grid, position);
    return position !== origin && isInRegion(Math.abs(from.row - to.row), Math.abs(from.column - to.column));
  });
}

export function getClue(maze: Maze, position: number): Clue {
  const { region = 'around' } = getRoom(maze, position);
  return {
    traps: countRooms(getTrapRooms(maze) & getRegionRooms(maze, position, region)),
    region,
    treasure: getDistance(maze, position, getTreasurePosition(maze)),
  };
}

/** Returns undefined for a maze without clues. */
export function listGivenClues(maze: Maze): GivenClue[] | undefined {
  if (!maze.clues) return undefined;
  return maze.rooms.flatMap(({ given }, position) => {
    if (!given) return [];
    const { region, traps } = getClue(maze, position);
    return { position, region, traps };
  });
}

/** Returns the Manhattan distance: rows plus columns. */
export function getDistance(grid: Grid, from: number, to: number): number {
  const a = getCoordinates(grid, from);
  const b = getCoordinates(grid, to);
  return Math.abs(a.row - b.row) + Math.abs(a.column - b.column);
}
