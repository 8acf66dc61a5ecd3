import './tutorial.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Direction } from '../../../../../shared/games/maze/direction.ts';
import { buildEvidence, buildKnownRoom, EMPTY_MEMORY, recordVisit } from '../../../../../shared/games/maze/memory.ts';
import { listRooms } from '../../../../../shared/games/maze/room-set.ts';
import { enter, move, START_POSITION } from '../../../../../shared/games/maze/run.ts';
import { useTapGuard } from '../../../engine/browser/taps.ts';
import { announce } from '../../../engine/components/announce.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { isKnownTrap, type Marks } from '../map/model.ts';
import { Outline } from '../map/outline.tsx';
import { describePosition, describeRoom, joinSentences } from '../playfield/descriptions.ts';
import type { MoveOutcome } from '../playfield/move-effect.tsx';
import { Playfield } from '../playfield/playfield.tsx';
import { getPlayerState } from '../playfield/route.ts';
import { getCurrentStage, LESSON_MAZE, STAGES } from './lesson.ts';

const t = createTranslator('mazeTutorial');

const PLAYER = { playerId: 'learner', name: '' };
const INITIAL_STATE = { run: enter(LESSON_MAZE), memory: recordVisit(EMPTY_MEMORY, START_POSITION) };

type TutorialState = typeof INITIAL_STATE & { outcome?: MoveOutcome };

/** The guided maze, played locally with the shared rules. It includes the page's `h1`. */
export function Tutorial({ onDone }: { onDone(): void }): VNode {
  const [{ run, memory, outcome }, setState] = useState<TutorialState>(INITIAL_STATE);
  const [marks, setMarks] = useState<Marks>({});
  const [hasSelectedClue, setHasSelectedClue] = useState(false);
  const room = buildKnownRoom(LESSON_MAZE, memory, run.position);
  const stage = getCurrentStage({ visited: listRooms(memory.visited), marks, hasSelectedClue });
  const isOver = run.kind !== 'room';
  const topic = run.kind === 'room' ? stage.id : run.kind;
  const [fact, task] = [t(`${topic}_fact`), t(`${topic}_task`)];
  useTapGuard(run.kind);
  useEffect(() => {
    announce(joinSentences(describePosition(LESSON_MAZE, run.position), describeRoom(room), fact, task));
  }, [outcome, task]);

  const walkRoute = (directions: Direction[]): void => setState((state) => directions.reduce(applyMove, state));
  return (
    <div class="tutorial">
      <div class="row">
        <h1>{t('title')}</h1>
        {!isOver && (
          <span class="muted">{t('progress', { number: STAGES.indexOf(stage) + 1, count: STAGES.length })}</span>
        )}
        {run.kind !== 'victory' && (
          <button type="button" class="quiet" onClick={onDone}>
            {t('skip')}
          </button>
        )}
      </div>
      <div class="card advice">
        <p key={fact}>{fact}</p>
        <p key={task} class="strong">
          {task}
        </p>
        <p class="unseen">{t('keyboardHelp')}</p>
      </div>
      <Playfield
        state={getPlayerState(buildEvidence(LESSON_MAZE, memory), room, run.health)}
        player={PLAYER}
        isOver={isOver}
        marks={marks}
        markKinds={['trap', 'safe']}
        onMark={(position, mark) => setMarks({ ...marks, [position]: mark })}
        onSelectClue={() => setHasSelectedClue(hasSelectedClue || stage.id === 'region')}
        highlightedClues={isOver ? [] : stage.highlightedClues}
        outcome={outcome}
        onStep={(direction) => walkRoute([direction])}
        onWalk={walkRoute}
        notice={<p class="muted">{t(isKnownTrap(room) ? 'inTrap' : 'health', { health: run.health })}</p>}
      >
        {!isOver && <Outline grid={LESSON_MAZE} position={stage.target} kind="clue" />}
      </Playfield>
      {isOver && (
        <button
          ref={focusButton}
          type="button"
          class="primary"
          onClick={run.kind === 'victory' ? onDone : () => setState({ ...INITIAL_STATE, memory })}
        >
          {t(run.kind === 'victory' ? 'finish' : 'tryAgain')}
        </button>
      )}
    </div>
  );
}

function applyMove(state: TutorialState, direction: Direction): TutorialState {
  const before = state.run;
  if (before.kind !== 'room') return state;
  const run = move(LESSON_MAZE, before, direction);
  const step = (state.outcome?.step ?? 0) + 1;
  const outcome = {
    step,
    direction,
    hitWall: run.position === before.position,
    healthLost: before.health - run.health,
  };
  return { run, memory: recordVisit(state.memory, run.position), outcome };
}

function focusButton(button: HTMLElement | null): void {
  button?.focus({ preventScroll: true });
}
