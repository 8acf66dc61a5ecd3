import { getDistance } from './clues.ts';
import { deduce } from './deduction.ts';
import { type Hint, selectShortestProof } from './hint.ts';
import type { Maze } from './maze.ts';
import { buildEvidence } from './memory.ts';
import { getTreasurePosition } from './paths.ts';
import { createPuzzle, getFrontier } from './puzzle.ts';
import { hasRoom, listRooms, type RoomSet } from './room-set.ts';
import { START_POSITION } from './run.ts';

/** One room of a whole maze's solution, and its proof. */
export interface ProofStep extends Hint {
  /** The rooms entered before this one. */
  known: number[];
  /** The rooms that their clues prove to be traps. */
  traps: number[];
}

/**
 * Proves one room at a time, from the entrance to the treasure or to the first forced guess. Each step takes the
 * shortest proof, and among equals the room nearest the treasure.
 */
export function explainMaze(maze: Maze): ProofStep[] {
  const puzzle = createPuzzle(maze);
  const treasure = getTreasurePosition(maze);
  const steps: ProofStep[] = [];
  for (let visited: RoomSet = 1 << START_POSITION; !hasRoom(visited, treasure); ) {
    const evidence = buildEvidence(maze, { visited, felt: {} });
    const { safe, traps } = deduce(evidence);
    const candidates = listRooms(getFrontier(puzzle, visited))
      .filter((position) => safe.includes(position))
      .sort((a, b) => getDistance(maze, a, treasure) - getDistance(maze, b, treasure));
    const hint = selectShortestProof(evidence, candidates);
    if (!hint) break;
    steps.push({ ...hint, known: listRooms(visited), traps });
    visited |= 1 << hint.position;
  }
  return steps;
}
