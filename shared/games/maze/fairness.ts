import { deduce } from './deduction.ts';
import { analyzeDepth } from './depth.ts';
import { chooseDirection } from './explorer.ts';
import { getNeighbour, type Maze } from './maze.ts';
import { buildEvidence, buildKnownRoom, EMPTY_MEMORY, recordExit, recordVisit } from './memory.ts';
import { createPuzzle, getFrontier } from './puzzle.ts';
import { hasRoom, listRooms, type RoomSet } from './room-set.ts';
import { enter, move, START_POSITION } from './run.ts';

/** Whether a player who enters only rooms that are proved safe reaches the treasure alive. Rooms are positions. */
export type Fairness =
  /** `par` and `route` are those of the reference player, who never takes a risk. */
  | { fair: true; par: number; route: string }
  /** After visiting `reached`, a player can continue only through one of `guesses`, none of which is proved safe. */
  | { fair: false; reason: 'guess'; reached: number[]; guesses: number[] }
  /** The clues lead to the treasure, but the reference player dies at the end of `route`. */
  | { fair: false; reason: 'health'; route: string };

/** Simulates the reference player, an explorer without randomness. `plan.clues` is taken to be true. */
export function judgeFairness(plan: Maze): Fairness {
  const maze = { ...plan, clues: true };
  let run = enter(maze);
  let memory = recordVisit(EMPTY_MEMORY, START_POSITION);
  let route = '';
  while (run.kind === 'room') {
    const evidence = buildEvidence(maze, memory);
    const deduction = deduce(evidence);
    const previousMemory = memory;
    // The same map gives the same moves, so a return to a room with unchanged memory is an infinite loop.
    for (let passed = 0; run.kind === 'room' && memory === previousMemory; ) {
      const { position } = run;
      const room = buildKnownRoom(maze, memory, position);
      const direction = chooseDirection({ ...evidence, room }, () => 0.5, deduction);
      const target = getNeighbour(maze, position, direction);
      const isSafe = target !== undefined && deduction.risk[target] === 0;
      if (!isSafe || hasRoom(passed, position)) return describeForcedGuess(maze, memory.visited);
      passed |= 1 << position;
      run = move(maze, run, direction);
      memory = recordVisit(recordExit(maze, memory, position, direction), run.position);
      route += direction;
    }
  }
  if (run.kind === 'victory') return { fair: true, par: run.score, route };
  const { isSolved, visited } = analyzeDepth(createPuzzle(maze));
  return isSolved ? { fair: false, reason: 'health', route } : describeForcedGuess(maze, visited);
}

/** Returns the reference player's score, or undefined for a maze that has no clues or is not fair. */
export function computePar(maze: Maze): number | undefined {
  const fairness = maze.clues ? judgeFairness(maze) : undefined;
  return fairness?.fair ? fairness.par : undefined;
}

function describeForcedGuess(maze: Maze, visited: RoomSet): Fairness {
  const { safe } = deduce(buildEvidence(maze, { visited, felt: {} }));
  const guesses = listRooms(getFrontier(createPuzzle(maze), visited)).filter((position) => !safe.includes(position));
  return { fair: false, reason: 'guess', reached: listRooms(visited), guesses };
}
