import './board.css';
import type { VNode } from 'preact';
import { useWakeLock } from '../../../engine/browser/wake-lock.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { useJson } from '../../../engine/session/use-json.ts';
import { LoadingPage, Page } from '../../../engine/shell/page.tsx';
import { useMaze } from '../play/use-maze.tsx';
import { getMazeTitle } from '../view/texts.ts';
import { MazeBoard } from './maze-board.tsx';
import { useActiveMaze } from './use-active-maze.ts';

const t = createTranslator('mazeBoard');

/** Always a spectator's view. Without `code`, it opens on the public maze that was played last and follows the activity. */
export function BoardPage({ code }: { code: string }): VNode {
  const lastPlayed = useJson<{ maze: string }>(code ? undefined : 'api/last-played');
  useWakeLock();
  if (code) return <Board code={code} />;
  return lastPlayed ? <FollowingBoard initialCode={lastPlayed.maze} /> : <LoadingPage />;
}

function FollowingBoard({ initialCode }: { initialCode: string }): VNode {
  return <Board code={useActiveMaze(initialCode)} />;
}

function Board({ code }: { code: string }): VNode {
  const { view, fallback } = useMaze(code, { spectate: true });
  // The player's own view stays cached until the spectator's arrives.
  if (!view || view.you) return fallback;
  return (
    <Page title={t('pageTitle', { title: getMazeTitle(view) })} class="board">
      <MazeBoard key={view.maze} code={code} view={view} />
    </Page>
  );
}
