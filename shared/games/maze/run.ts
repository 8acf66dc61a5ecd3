import type { Direction } from './direction.ts';
import { getNeighbour, getRoom, type Maze } from './maze.ts';

export const FULL_HEALTH = 100;
export const START_POSITION = 0;

export interface Walking {
  kind: 'room';
  position: number;
  health: number;
}

/** One life in a maze: still walking, or ended in the room at `position`. */
export type Run =
  | Walking
  | { kind: 'death'; position: number; health: 0 }
  | { kind: 'victory'; position: number; health: number; score: number };

/** The first room's penalty is not charged. */
export function enter(maze: Maze): Run {
  return enterRoom(maze, START_POSITION, FULL_HEALTH);
}

/** Walking into a wall leaves the player where they are, and charges that room again. */
export function move(maze: Maze, run: Walking, direction: Direction): Run {
  const hasDoor = getRoom(maze, run.position).doors.includes(direction);
  const position = (hasDoor ? getNeighbour(maze, run.position, direction) : undefined) ?? run.position;
  return enterRoom(maze, position, Math.min(FULL_HEALTH, run.health - getRoom(maze, position).penalty));
}

/** Enters and makes the moves in turn, up to the end of the run. */
export function walk(maze: Maze, route: Iterable<Direction>): Run {
  let run = enter(maze);
  for (const direction of route) {
    if (run.kind === 'room') run = move(maze, run, direction);
  }
  return run;
}

function enterRoom(maze: Maze, position: number, health: number): Run {
  if (health <= 0) return { kind: 'death', position, health: 0 };
  const { treasure } = getRoom(maze, position);
  if (treasure === undefined) return { kind: 'room', position, health };
  return { kind: 'victory', position, health, score: health + treasure };
}
