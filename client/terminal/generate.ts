import { nanoid } from 'nanoid';
import { writeMazeFile } from '../../shared/games/maze/file.ts';
import { generateMaze } from '../../shared/games/maze/generator.ts';
import type { Difficulty } from '../../shared/games/maze/maze.ts';

/** `mazemind generate`: prints a maze file. */
export function printGeneratedMaze(options: { difficulty: Difficulty; seed?: string }): void {
  process.stdout.write(writeMazeFile(generateMaze(options.difficulty, options.seed ?? nanoid())));
}
