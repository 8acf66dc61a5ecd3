import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { lazy } from '../../../engine/components/lazy.tsx';
import { Page } from '../../../engine/shell/page.tsx';
import { getMazeTitle } from '../view/texts.ts';
import { EasyMazeOffer } from './easy-maze-offer.tsx';
import { Lobby } from './lobby.tsx';
import { Run } from './run.tsx';
import { useMaze } from './use-maze.tsx';

const ClosedMaze = lazy(async () => (await import('./closed-maze.tsx')).ClosedMaze);
const NextActions = lazy(async () => (await import('./next-actions.tsx')).NextActions);
const NextMazeButton = lazy(async () => (await import('./next-actions.tsx')).NextMazeButton);
const MultiplayerCard = lazy(async () => (await import('./multiplayer-card.tsx')).MultiplayerCard);

export function MazePage({ code }: { code: string }): VNode {
  const { view, fallback } = useMaze(code);
  const { route } = useLocation();
  const maze = view?.maze ?? code;
  // `daily` is replaced by its dated code, so that a reload after midnight finds the same run.
  useEffect(() => {
    if (maze !== code) route(`m/${maze}`, true);
  }, [maze]);
  if (!view || maze !== code) return fallback;

  return (
    <Page key={`${maze} ${view.closed || view.kind === 'lobby'}`} title={getMazeTitle(view)}>
      {view.closed ? (
        <ClosedMaze view={view} />
      ) : view.kind === 'lobby' ? (
        <Lobby view={view}>
          <MultiplayerCard view={view} />
        </Lobby>
      ) : (
        <Run view={view} afterVictory={<NextMazeButton view={view} />} moreActions={<NextActions view={view} />}>
          <EasyMazeOffer view={view} />
          <MultiplayerCard view={view} />
        </Run>
      )}
    </Page>
  );
}
