import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { Difficulty } from '../../../../../shared/games/maze/maze.ts';
import { useAction } from '../../../engine/components/use-action.tsx';
import { client } from '../../../engine/session/connection.ts';
import { readProfile } from '../../../engine/session/profile.ts';

interface StartMazeButtonProps {
  /** The payload of `maze.create`. */
  source: { difficulty: Difficulty } | { practice: string };
  label: string;
  class?: string;
}

/** Creates a maze, enters it and navigates to it. */
export function StartMazeButton({ source, label, class: className }: StartMazeButtonProps): VNode {
  const { route } = useLocation();
  const { run, isBusy, errorNotice } = useAction();

  async function startMaze(): Promise<void> {
    const { maze } = await client.send('maze.create', source);
    await client.send('maze.enter', { maze, ...readProfile() });
    route(`m/${maze}`);
  }

  return (
    <>
      <button type="button" class={className} aria-disabled={isBusy} onClick={() => run(startMaze)}>
        {label}
      </button>
      {errorNotice}
    </>
  );
}
