import { DIRECTIONS } from './direction.ts';
import type { Maze } from './maze.ts';
import { enter, move, type Run } from './run.ts';

export interface Solution {
  bestScore: number;
  /** The fewest moves that reach that score, such as `EESS`. */
  route: string;
}

/** An exact breadth-first search over (room, health). Undefined if the maze cannot be won. */
export function solve(maze: Maze): Solution | undefined {
  let best: Solution | undefined;
  // More health is never worse, so a room is worth another visit only with more than before.
  const maxHealth: number[] = [];
  const queue: { run: Run; route: string }[] = [{ run: enter(maze), route: '' }];
  for (const { run, route } of queue) {
    if (run.health <= (maxHealth[run.position] ?? 0)) continue;
    maxHealth[run.position] = run.health;
    if (run.kind === 'victory') best = { bestScore: run.score, route };
    if (run.kind !== 'room') continue;
    for (const direction of DIRECTIONS) queue.push({ run: move(maze, run, direction), route: route + direction });
  }
  return best;
}
