// Worker threads load this module, so it imports no more of the server than the pool.
import { generateMaze } from '../../../shared/games/maze/generator.ts';
import { defineTask } from '../../engine/compute/worker-pool.ts';

export { generateMaze };

export const generateMazeInWorker = defineTask(import.meta.url, generateMaze);
