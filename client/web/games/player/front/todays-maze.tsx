import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { Refusal } from '../../../../../shared/engine/refusal.ts';
import type { PlayerDay } from '../../../../../shared/games/player/protocol.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { formatError } from '../../../engine/components/format-error.ts';
import { lazyDialog } from '../../../engine/components/lazy.tsx';
import { useAction } from '../../../engine/components/use-action.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { readProfile } from '../../../engine/session/profile.ts';
import { MazeMap } from '../../maze/map/maze-map.tsx';
import { getKnownRooms } from '../../maze/map/model.ts';
import { useMazeSnapshot } from '../../maze/map/use-maze-snapshot.ts';
import { StartMazeButton } from '../../maze/play/start-maze-button.tsx';
import { formatDifficulty, getMazeTitle } from '../../maze/view/texts.ts';
import { formatMazeResult, formatRank } from '../days/format-result.ts';
import { PuzzleCard } from './puzzle-card.tsx';

const t = createTranslator('front');

const ShareDialog = lazyDialog(async () => (await import('./dialogs.tsx')).ShareMazeDialog);

interface TodaysMazeProps {
  view: MazeView | undefined;
  refusal: Refusal | undefined;
  result: PlayerDay['maze'];
}

export function TodaysMaze({ view, refusal, result }: TodaysMazeProps): VNode {
  const { route } = useLocation();
  const { run, isBusy, errorNotice } = useAction();
  const [isSharing, setSharing] = useState(false);
  const snapshot = useMazeSnapshot(view?.maze);
  if (!view) {
    return (
      <section class="card">
        <h2>{t('mazeUnavailable')}</h2>
        <p class="problem">{formatError(refusal)}</p>
      </section>
    );
  }

  const { maze } = view;
  const isSolved = result?.points !== undefined;
  async function enterMaze(): Promise<void> {
    // Fetched again, since the player may have won on another device after this render.
    if (!(await client.send('maze.look', { maze })).you?.best)
      await client.send('maze.enter', { maze, ...readProfile() });
    route(`m/${maze}`);
  }

  return (
    <PuzzleCard
      kind={t('mazeOfTheDay')}
      level={view.difficulty && formatDifficulty(view.difficulty)}
      title={getMazeTitle(view)}
      description={t('mazeDescription')}
      picture={
        <MazeMap
          grid={view}
          label={t('todaysMaze')}
          rooms={getKnownRooms(view)}
          givenClues={view.givenClues}
          snapshot={snapshot}
        />
      }
      result={isSolved && { score: formatMazeResult(result), rank: formatRank(result) }}
    >
      {errorNotice}
      {isSolved ? (
        <>
          <button type="button" class="primary" onClick={() => setSharing(true)}>
            {t('share')}
          </button>
          <a class="button" href={`m/${maze}`}>
            {t('seeRun')}
          </a>
        </>
      ) : (
        <button type="button" class="primary" aria-disabled={isBusy} onClick={() => run(enterMaze)}>
          {t(view.kind === 'room' ? 'resumeMaze' : view.you?.lives ? 'retryMaze' : 'playMaze')}
        </button>
      )}
      {!isSolved && <StartMazeButton source={{ difficulty: 'easy' }} label={t('easyMaze')} />}
      {isSharing && <ShareDialog view={view} onClose={() => setSharing(false)} />}
    </PuzzleCard>
  );
}
