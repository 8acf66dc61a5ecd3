// Links a draft to the maze that was published from it.

import type { Maze } from '../../../../../shared/games/maze/maze.ts';
import { stripTexts } from '../../../../../shared/games/maze/maze.ts';
import { playerStorage } from '../../../engine/session/identity.ts';
import { type Draft, toDraft, toMaze } from './draft.ts';

export interface Publication {
  code: string;
  /** The revision that the draft is based on. A correction of any later one is refused. */
  revision: number;
}

/** Returns the maze that `draft` was last published as, or was reopened from. */
export function readPublication({ id }: Draft): Publication | undefined {
  const code = playerStorage.get(`editor.${id}`);
  return code ? { code, revision: Number(playerStorage.get(`editor.${id}.revision`) ?? 0) } : undefined;
}

export function savePublication({ id }: Draft, { maze, revision = 0 }: { maze: string; revision?: number }): void {
  playerStorage.set(`editor.${id}`, maze);
  playerStorage.set(`editor.${id}.revision`, String(revision));
}

/** Returns what differs between two mazes. Only a change of `texts` can be made under the same link. */
export function compareMazes(one: Maze, other: Maze): 'nothing' | 'texts' | 'layout' {
  const [before, after] = [toMaze(toDraft(one)), toMaze(toDraft(other))];
  if (JSON.stringify(before) === JSON.stringify(after)) return 'nothing';
  return JSON.stringify(stripTexts(before)) === JSON.stringify(stripTexts(after)) ? 'texts' : 'layout';
}
