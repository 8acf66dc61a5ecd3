import { getNeighbour, getRoom, type Maze } from './maze.ts';

/** Returns the rooms that the doors at `position` lead to. The treasure's room has none, since a run ends there. */
export function listExits(maze: Maze, position: number): number[] {
  const { doors, treasure } = getRoom(maze, position);
  if (treasure !== undefined) return [];
  return doors.map((door) => getNeighbour(maze, position, door)).filter((exit) => exit !== undefined);
}

/** Returns the minimum move count to each room that is reachable from `start`, regardless of health. */
export function getMoveCounts(maze: Maze, start: number): Map<number, number> {
  const moves = new Map([[start, 0]]);
  for (const [position, count] of moves) {
    for (const exit of listExits(maze, position)) if (!moves.has(exit)) moves.set(exit, count + 1);
  }
  return moves;
}

export function getTreasurePosition(maze: Maze): number {
  return maze.rooms.findIndex((room) => room.treasure !== undefined);
}
