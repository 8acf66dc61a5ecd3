import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { lazy } from '../../../engine/components/lazy.tsx';
import { NameForm } from '../../../engine/components/name-form.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { MazeMap } from '../map/maze-map.tsx';
import { getKnownRooms, getPlanRooms } from '../map/model.ts';
import { useMazeSnapshot } from '../map/use-maze-snapshot.ts';
import { useTutorial } from '../tutorial/use-tutorial.tsx';
import { isClockRunning } from '../view/run-status.ts';
import { ClosingTime } from './closing-time.tsx';
import { EasyMazeOffer } from './easy-maze-offer.tsx';
import { Overview } from './overview.tsx';

const t = createTranslator('mazeLobby');

const Rules = lazy(async () => (await import('./rules.tsx')).Rules);
const Standing = lazy(async () => (await import('../result/standing.tsx')).Standing);
const Review = lazy(async () => (await import('../result/review.tsx')).Review);

/** A maze while the player is outside it. The children are further cards. */
export function Lobby({ view, children }: { view: MazeView; children: ComponentChildren }): VNode {
  const { maze, plan, traps, givenClues, scoring, you } = view;
  const snapshot = useMazeSnapshot(maze);
  const tutorial = useTutorial();
  // The plan starts hidden, because an author may be showing this screen to the players.
  const [isPlanShown, setPlanShown] = useState(false);
  if (tutorial.lesson) return tutorial.lesson;

  const rooms = isPlanShown && plan ? getPlanRooms(plan) : getKnownRooms(view);
  const label = t(isPlanShown ? 'planLabel' : 'mapLabel');
  const map = <MazeMap grid={view} label={label} rooms={rooms} givenClues={givenClues} snapshot={snapshot} />;
  return (
    <>
      <Overview view={view} snapshot={snapshot} map={map}>
        <ClosingTime view={view} />
        {traps !== undefined && !you?.moves && tutorial.offer}
        {you?.best && <Standing view={view} />}
        <NameForm
          action={t(scoring === 'points' && you?.best ? 'enterForPractice' : 'enter')}
          asksDescription
          onSubmit={(profile) => client.send('maze.enter', { maze, ...profile })}
        />
        <EasyMazeOffer view={view} />
        {plan && (
          <button type="button" onClick={() => setPlanShown(!isPlanShown)}>
            {t(isPlanShown ? 'hidePlan' : 'showPlan')}
          </button>
        )}
      </Overview>
      {you?.trails?.some((trail) => trail.length > 1) && <Review view={view} />}
      <div class="cards">
        <section class="card">
          <h2>{t('rules')}</h2>
          <Rules view={view} onLearn={isClockRunning(view) ? undefined : tutorial.open} />
        </section>
        {children}
      </div>
    </>
  );
}
