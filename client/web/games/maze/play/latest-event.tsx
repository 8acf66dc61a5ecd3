import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { MazeEvent } from '../../../../../shared/games/maze/protocol.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { client } from '../../../engine/session/connection.ts';
import { EventText } from './event-text.tsx';

const DISPLAY_MS = 8000;

/** Another player's death or victory, for `DISPLAY_MS`. At other times it shows its children. */
export function LatestEvent({ view, children }: { view: MazeView; children: ComponentChildren }): VNode {
  const [event, setEvent] = useState<MazeEvent>();
  useLayoutEffect(
    () =>
      client.on('picture', (snapshot, events) => {
        const latest = events.findLast(({ playerId }) => playerId !== client.playerId);
        if (snapshot.maze === view.maze && latest) setEvent(latest);
      }),
    [view.maze],
  );
  useEffect(() => {
    const timer = setTimeout(() => setEvent(undefined), DISPLAY_MS);
    return () => clearTimeout(timer);
  }, [event]);
  if (!event) return <p class="muted">{children}</p>;
  return (
    <p key={event} class="news">
      <EventText event={event} scoring={view.scoring} name={<bdi translate={false}>{event.name}</bdi>} />
    </p>
  );
}
