import { createSeededRandom, pickRandom } from '../../engine/random.ts';
import { applyClues, assignClues, mutateClues } from './clue-assignment.ts';
import { analyzeDepth, exploreWithClueLimit, hasDeadEnd } from './depth.ts';
import { addTexts } from './descriptions.ts';
import { DIFFICULTY_SETTINGS, type DifficultySettings } from './difficulty-settings.ts';
import { computePar } from './fairness.ts';
import { type Evaluation, runHillClimb } from './hill-climb.ts';
import { createLayout } from './layout.ts';
import type { Difficulty, Maze } from './maze.ts';
import { createPuzzle, type Puzzle } from './puzzle.ts';
import { countRooms } from './room-set.ts';
import { solve } from './solver.ts';

/** Exceeds the fitness of any puzzle whose depth is out of range. */
const REQUIRED_DEPTH_FITNESS = 100;

/** Deterministic: the same `difficulty` and `seed` give the same maze. */
export function generateMaze(difficulty: Difficulty, seed: string): Maze {
  const random = createSeededRandom(`${difficulty} ${seed}`);
  const settings = DIFFICULTY_SETTINGS[difficulty];
  // Chosen outside the loop, which would otherwise favour the positions whose layouts are most often accepted.
  const treasurePosition = pickRandom(random, settings.treasurePositions);
  for (;;) {
    const layout = createLayout(settings, treasurePosition, random);
    const puzzle = runHillClimb(
      assignClues(layout, settings, random),
      (previous) => mutateClues(previous, layout, random),
      (candidate) => evaluatePuzzle(candidate, settings),
      settings.maxIdleSteps,
    );
    const maze = puzzle && applyClues(layout, puzzle);
    if (maze && isPlayable(maze, settings)) return addTexts(maze, difficulty, random);
  }
}

/** Rewards depth first. The costlier check of proof sizes runs only once the depth is in range. */
function evaluatePuzzle(puzzle: Puzzle, { depth: [minDepth, maxDepth], maxClueCount }: DifficultySettings): Evaluation {
  const { isSolved, depth } = analyzeDepth(puzzle);
  if (!isSolved || depth < minDepth || depth > maxDepth) {
    return { fitness: 2 * Math.min(depth, minDepth) + Number(isSolved), isGoal: false };
  }
  const explored = exploreWithClueLimit(puzzle, maxClueCount);
  return { fitness: REQUIRED_DEPTH_FITNESS + countRooms(explored), isGoal: (explored & puzzle.treasure) !== 0 };
}

/** Checks what the search ignores: health, and the order of steps through one-way doors. */
function isPlayable(maze: Maze, settings: DifficultySettings): boolean {
  const parDeficit = (solve(maze)?.bestScore ?? Infinity) - (computePar(maze) ?? -Infinity);
  if (parDeficit > settings.maxParDeficit) return false;
  return settings.oneWayDoorCount[1] === 0 || !hasDeadEnd(createPuzzle(maze), settings.maxClueCount);
}
