import { describeFault } from '../../../../../shared/games/maze/fault.ts';
import type { Maze } from '../../../../../shared/games/maze/maze.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';

const t = createTranslator('partyHost');

const MAX_FAULTS_SHOWN = 3;

/** Returns the mazes of the valid files, and messages about the invalid ones. */
export async function readMazeFiles(files: File[]): Promise<{ mazes: Maze[]; faults: string[] }> {
  const { readMazeBytes, MAX_FILE_BYTES } = await import('../../../../../shared/games/maze/file.ts');
  const mazes: Maze[] = [];
  const faults: string[] = [];
  for (const file of files) {
    const parsed = readMazeBytes(new Uint8Array(await file.slice(0, MAX_FILE_BYTES + 1).arrayBuffer()));
    if (parsed.ok) {
      mazes.push(parsed.maze);
      continue;
    }
    faults.push(
      t('unplayableFile', { file: file.name }),
      ...parsed.faults.slice(0, MAX_FAULTS_SHOWN).map(describeFault),
    );
    if (parsed.faults.length > MAX_FAULTS_SHOWN)
      faults.push(t('moreFaults', { count: parsed.faults.length - MAX_FAULTS_SHOWN }));
  }
  return { mazes, faults };
}
