import './lists.css';
import type { VNode } from 'preact';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { Name } from '../../../engine/components/name.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { useMazeSnapshot } from '../map/use-maze-snapshot.ts';
import { EventText } from './event-text.tsx';
import { listNamedPlayers } from './roster.tsx';

const t = createTranslator('mazeCrowd');

const EVENT_COUNT = 5;

/** The latest deaths and victories. It is not a live region, because a crowd would flood a screen reader. */
export function Feed({ view: { maze, scoring } }: { view: MazeView }): VNode {
  const snapshot = useMazeSnapshot(maze);
  const events = (snapshot?.recent ?? []).slice(-EVENT_COUNT).reverse();
  const among = [...listNamedPlayers(snapshot), ...events];
  return (
    <section class="card">
      <h2 class="eyebrow">{t('latest')}</h2>
      {events.length === 0 ? (
        <p class="muted">{t('noEvents')}</p>
      ) : (
        <ul class="feed">
          {events.map((event) => (
            <li key={event} class={event.type}>
              <EventText event={event} scoring={scoring} name={<Name player={event} among={among} />} />
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
