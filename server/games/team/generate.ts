import QuickLRU from 'quick-lru';
import { generateTeamMaze, type TeamMaze } from '../../../shared/games/team/generator.ts';
import { defineTask } from '../../matches/index.ts';

/** Exceeds the number of teams in the largest party. */
const CACHE_SIZE = 500;

const cache = new QuickLRU<string, Promise<TeamMaze>>({ maxSize: CACHE_SIZE });

export function generateTeamMazeSync(seatCount: number, seed: string): TeamMaze {
  return generateTeamMaze(seatCount, seed);
}

const runGenerationTask = defineTask(import.meta.url, generateTeamMazeSync);

/** Calls with equal arguments share one task: every member of a hosted team runs `setup` until its match is stored. */
export async function generateTeamMazeInWorker(seatCount: number, seed: string): Promise<TeamMaze> {
  const key = `${seatCount} ${seed}`;
  const pendingMaze = cache.get(key) ?? runGenerationTask(seatCount, seed);
  cache.set(key, pendingMaze);
  try {
    return structuredClone(await pendingMaze);
  } catch (error) {
    cache.delete(key);
    throw error;
  }
}
