import { nanoid } from 'nanoid';
import QuickLRU from 'quick-lru';
import { createRefusal } from '../../../shared/engine/refusal.ts';
import { describeFault, parseMaze } from '../../../shared/games/maze/definition.ts';
import { computePar } from '../../../shared/games/maze/fairness.ts';
import { readMazeFile } from '../../../shared/games/maze/file.ts';
import type { Difficulty, Maze } from '../../../shared/games/maze/maze.ts';
import { MAZE_REASONS } from '../../../shared/games/maze/reasons.ts';
import { solve } from '../../../shared/games/maze/solver.ts';
import { createNotFoundRefusal } from '../../engine/registry/game.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { generateMazeInWorker } from './generation.ts';
import type { MazeKeys, MazeRecord, Plan } from './keys.ts';

/** Exceeds the number of small mazes that one core can serve at once. */
export const MAZE_CACHE_SIZE = 2500;

export function createPlan(maze: Maze, solution = solve(maze)): Plan {
  if (!solution) throw new RangeError('`maze` has no solution.');
  return { id: nanoid(12), maze, ...solution, par: computePar(maze), countsGuesses: maze.clues };
}

/** `definition` is a maze file's content, as an object or as text. */
export function parsePlan(definition: unknown): Plan {
  const parsed = typeof definition === 'string' ? readMazeFile(definition) : parseMaze(definition);
  if (!parsed.ok) {
    throw createRefusal(MAZE_REASONS, 'maze_invalid_definition', {
      faults: parsed.faults.map(describeFault).join('\n'),
    });
  }
  return createPlan(parsed.maze, parsed.solution);
}

/** `seed` is not stored, so only the plan itself reveals the maze. */
export async function generatePlan(difficulty: Difficulty, seed: string = nanoid()): Promise<Plan> {
  return { ...createPlan(await generateMazeInWorker(difficulty, seed)), difficulty };
}

/** Plans are immutable. They are cached by their own id, because a deleted maze's code can be reused. */
export class PlanCache {
  readonly #cache = new QuickLRU<string, Plan>({ maxSize: MAZE_CACHE_SIZE });

  getCached({ planId }: MazeRecord): Plan | undefined {
    return this.#cache.get(planId);
  }

  async read(db: Database, keys: MazeKeys, record: MazeRecord): Promise<Plan> {
    return this.getCached(record) ?? this.#load(db, keys);
  }

  /** After a concurrent revision, this returns the newer plan. */
  async #load(db: Database, keys: MazeKeys): Promise<Plan> {
    const [plan] = (await db.read(keys.partition, [keys.plan])).values;
    if (!plan) throw createNotFoundRefusal('maze');
    this.#cache.set(plan.id, plan);
    return plan;
  }
}
