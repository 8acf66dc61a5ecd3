import './another-maze.css';
import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { DIFFICULTIES, type Difficulty } from '../../../../../shared/games/maze/maze.ts';
import { useAction } from '../../../engine/components/use-action.tsx';
import { client } from '../../../engine/session/connection.ts';
import { formatDifficulty } from '../view/texts.ts';

/** A button for each difficulty, which creates a maze and opens its lobby. */
export function AnotherMaze(): VNode {
  const { route } = useLocation();
  const { run, isBusy, errorNotice } = useAction();
  const createMaze = (difficulty: Difficulty): Promise<void> =>
    run(async () => route(`m/${(await client.send('maze.create', { difficulty })).maze}`));
  return (
    <>
      <div class="row fill levels">
        {DIFFICULTIES.map((difficulty) => (
          <button key={difficulty} type="button" aria-disabled={isBusy} onClick={() => createMaze(difficulty)}>
            {formatDifficulty(difficulty)}
          </button>
        ))}
      </div>
      {errorNotice}
    </>
  );
}
