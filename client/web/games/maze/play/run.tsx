import './run.css';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { getPosition } from '../../../../../shared/games/maze/maze.ts';
import type { MazeSnapshot } from '../../../../../shared/games/maze/snapshot.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { announce } from '../../../engine/components/announce.ts';
import { lazy } from '../../../engine/components/lazy.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { useMazeSnapshot } from '../map/use-maze-snapshot.ts';
import { Playfield } from '../playfield/playfield.tsx';
import { getPlayerState } from '../playfield/route.ts';
import type { EndingProps } from '../result/ending.tsx';
import { dismissTutorialOffer, useTutorial } from '../tutorial/use-tutorial.tsx';
import { isClockRunning, isFreeEntrance } from '../view/run-status.ts';
import { getDescription } from '../view/texts.ts';
import { describeView } from './descriptions.ts';
import { Hud } from './hud.tsx';
import { LatestEvent } from './latest-event.tsx';
import { RoomCard } from './room-card.tsx';
import { formatGuessCost, useHint } from './use-hint.tsx';
import { useMarks } from './use-marks.ts';
import { useMoves } from './use-moves.ts';

const t = createTranslator('mazeRun');

// The first move needs none of these.
const Ending = lazy(async () => (await import('../result/ending.tsx')).Ending);
const RunSidebar = lazy(async () => (await import('./run-sidebar.tsx')).RunSidebar);
const ClueLabels = lazy(async () => (await import('../proof/proof-map.tsx')).ClueLabels);
const ProofText = lazy(async () => (await import('../proof/proof-text.tsx')).ProofText);

interface RunProps extends Pick<EndingProps, 'afterVictory' | 'moreActions'> {
  view: Exclude<MazeView, { kind: 'lobby' }>;
  /** Shown beside the title, such as a round's clock. */
  badge?: ComponentChildren;
  /** Further cards for the sidebar. */
  children?: ComponentChildren;
}

/** A player's run, from the entrance to death or victory. It includes the page's `h1`. */
export function Run({ view, badge, afterVictory, moreActions, children }: RunProps): VNode {
  const { maze, kind, you } = view;
  const snapshot = useMazeSnapshot(maze);
  const tutorial = useTutorial();
  const hasClues = view.traps !== undefined;
  const hasMoved = !!you?.moves;
  const isLearning = tutorial.lesson !== undefined;
  useEffect(() => void (isLearning || announce(describeView(view))), [maze, you?.lives, isLearning]);
  const isUnderway = (you?.moves ?? 0) > 1;
  useEffect(() => void (isUnderway && Ending.preload().catch(() => undefined)), [isUnderway]);
  useEffect(() => void (hasClues && kind === 'victory' && dismissTutorialOffer()), [hasClues, kind]);
  if (tutorial.lesson) return tutorial.lesson;

  const offer = hasClues && kind === 'room' && !hasMoved && tutorial.offer;
  return (
    <div class={`run in-${kind} ${offer ? 'with-offer' : ''}`}>
      <div class="run-heading">
        <Hud view={view} badge={badge} onLearn={isClockRunning(view) ? undefined : tutorial.open} />
        {offer}
      </div>
      {view.kind === 'room' ? (
        <ActiveRun key={maze} view={view} snapshot={snapshot} />
      ) : (
        <Ending key={view.step} view={view} snapshot={snapshot} afterVictory={afterVictory} moreActions={moreActions} />
      )}
      <RunSidebar view={view} position={kind === 'room' ? getPosition(view, view.room) : undefined}>
        {children}
      </RunSidebar>
    </div>
  );
}

function ActiveRun({ view, snapshot }: { view: Extract<MazeView, { kind: 'room' }>; snapshot?: MazeSnapshot }): VNode {
  const { maze, room, health, hint, guessFactor, you } = view;
  const [marks, setMark] = useMarks(maze);
  const { takeStep, walkRoute, pendingDirection, outcome, getProblem } = useMoves(view, marks);
  const { requestHint, notice: hintNotice, revealedPosition } = useHint(view);
  const hasClues = view.traps !== undefined;

  function renderNotice(): VNode {
    if (getProblem) return <p class="problem">{getProblem()}</p>;
    if (guessFactor && !you?.moves) return <p>{t('guessRule', { cost: formatGuessCost(guessFactor) })}</p>;
    return <LatestEvent view={view}>{t(room.dark ? 'darkHelp' : hasClues ? 'clueHelp' : 'walkHelp')}</LatestEvent>;
  }

  return (
    <>
      <Playfield
        state={getPlayerState(view, room, health)}
        player={{ playerId: client.playerId ?? '', name: you?.name ?? '' }}
        snapshot={snapshot}
        marks={revealedPosition === undefined ? marks : { ...marks, [revealedPosition]: 'safe' }}
        markKinds={hasClues ? ['trap', 'safe'] : []}
        onMark={setMark}
        pendingDirection={pendingDirection}
        outcome={outcome}
        onStep={takeStep}
        onWalk={walkRoute}
        onHint={requestHint}
        highlightedClues={hint?.clues}
        overlay={hint && <ClueLabels evidence={view} clues={hint.clues} />}
        notice={hintNotice ?? renderNotice()}
      />
      {hint ? (
        <div class="card room-card">
          <ProofText evidence={view} proof={hint} position={revealedPosition} />
        </div>
      ) : (
        <RoomCard
          room={room}
          isFree={isFreeEntrance(view)}
          hitWall={outcome?.hitWall}
          introduction={you?.moves ? undefined : getDescription(view)}
        />
      )}
    </>
  );
}
