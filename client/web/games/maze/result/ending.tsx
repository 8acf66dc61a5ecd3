import './ending.css';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { MazeSnapshot } from '../../../../../shared/games/maze/snapshot.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { useTapGuard } from '../../../engine/browser/taps.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { useAction } from '../../../engine/components/use-action.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { readProfile } from '../../../engine/session/profile.ts';
import { isKnownTrap } from '../map/model.ts';
import { joinSentences } from '../playfield/descriptions.ts';
import { resetScrollAndFocus } from '../view/focus.ts';
import { isScoredLife } from '../view/run-status.ts';
import { getDescription } from '../view/texts.ts';
import { PointsSum } from './points-sum.tsx';
import { Review } from './review.tsx';
import { ShareResult } from './share.tsx';
import { Standing } from './standing.tsx';

const t = createTranslator('mazeResult');

export interface EndingProps<Kind = 'death' | 'victory'> {
  view: Extract<MazeView, { kind: Kind }>;
  snapshot?: MazeSnapshot;
  /** The main action after a maze has been solved. */
  afterVictory?: ComponentChildren;
  /** Secondary actions after a victory. */
  moreActions?: ComponentChildren;
}

/** The screen after a death or a victory, as items of the `.run` grid. */
export function Ending({ view, ...props }: EndingProps): VNode {
  useTapGuard();
  return view.kind === 'death' ? <Death view={view} {...props} /> : <Victory view={view} {...props} />;
}

function Death({ view, snapshot }: EndingProps<'death'>): VNode {
  const { lastRoom, scoring, you } = view;
  return (
    <>
      <section class="card ending">
        <h2>
          <Icon name="grave" /> {t('died')}
        </h2>
        <p class="muted">
          {joinSentences(
            t(isKnownTrap(lastRoom) ? 'killedByTrap' : 'killedByRoom', { penalty: lastRoom.penalty }),
            scoring === 'points' && you && !you.best && t('nextLifeDivisor', { lives: you.lives + 1 }),
          )}
        </p>
        <EnterButton maze={view.maze} label={t('tryAgain')} isPrimary />
      </section>
      <Review view={view} snapshot={snapshot} />
      <p class="card prose" dir="auto">
        {getDescription(lastRoom)}
      </p>
    </>
  );
}

function Victory({ view, snapshot, afterVictory, moreActions }: EndingProps<'victory'>): VNode {
  const { maze, score, bestScore, scoring, lastRoom } = view;
  // A solved puzzle is rarely worth replaying, whereas a maze without clues is replayed for a better score.
  const isSolved = scoring === 'points' || view.traps !== undefined;
  const replayLabel = t(
    scoring === 'points' ? 'playAgainForPractice' : score === bestScore ? 'playAgain' : 'tryForMore',
  );
  const replayButton = <EnterButton maze={maze} label={replayLabel} isPrimary={!isSolved} />;
  useLayoutEffect(() => (isSolved ? resetScrollAndFocus() : undefined), []);
  return (
    <>
      <section class="card ending won">
        <h2>
          <Icon name="chest" /> {t(scoring === 'points' && !isScoredLife(view) ? 'practiceWon' : 'won')}
        </h2>
        <PointsSum view={view} />
      </section>
      <Review view={view} snapshot={snapshot}>
        {isSolved ? afterVictory : replayButton}
      </Review>
      <section class="card ending">
        <p>{describeResult(view)}</p>
        <Standing view={view} />
        <ShareResult view={view} />
        <p class="prose" dir="auto">
          {getDescription(lastRoom)}
        </p>
        {moreActions}
        {isSolved && replayButton}
      </section>
    </>
  );
}

/** Compares the result that counts, which is the points where there are any, with par and the best possible. */
function describeResult(view: EndingProps<'victory'>['view']): string {
  const { score, bestScore, par, scoring, you } = view;
  const best = you?.best;
  if (scoring === 'points' && !isScoredLife(view)) return t('practiceNote', { points: best?.points ?? 0 });
  const result = best?.points ?? score;
  const margin = result - (par ?? 0);
  const parKey = margin === 0 ? 'atPar' : margin > 0 ? 'abovePar' : 'belowPar';
  return joinSentences(
    par !== undefined && t(parKey, { par, margin: Math.abs(margin) }),
    result === bestScore ? t('perfectRun') : t('bestPossible', { bestScore }),
    best && best.score > score && t('personalBest', { score: best.score }),
  );
}

/** The primary button takes the focus, because the controls that had it are gone. */
function EnterButton({ maze, label, isPrimary }: { maze: string; label: string; isPrimary: boolean }): VNode {
  const button = useRef<HTMLButtonElement>(null);
  const { run, isBusy, errorNotice } = useAction();
  useLayoutEffect(() => void (isPrimary && button.current?.focus({ preventScroll: true })), []);

  async function enterMaze(): Promise<void> {
    await client.send('maze.enter', { maze, ...readProfile() });
    resetScrollAndFocus();
  }

  return (
    <>
      {errorNotice}
      <button
        ref={button}
        type="button"
        class={isPrimary ? 'primary' : ''}
        aria-disabled={isBusy}
        onClick={() => run(enterMaze)}
      >
        {label}
      </button>
    </>
  );
}
