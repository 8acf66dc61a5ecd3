import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { MazeSnapshot } from '../../../../../shared/games/maze/snapshot.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { announce } from '../../../engine/components/announce.ts';
import { CollapsibleList } from '../../../engine/components/collapsible-list.tsx';
import { Confirm } from '../../../engine/components/confirm.tsx';
import { useAction } from '../../../engine/components/use-action.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { useMazeSnapshot } from '../map/use-maze-snapshot.ts';
import { describeView } from './descriptions.ts';
import { Feed } from './feed.tsx';
import { listNamedPlayers, Roster } from './roster.tsx';

const t = createTranslator('mazeCrowd');

const VISIBLE_ROW_COUNT = 3;

interface RunSidebarProps {
  view: MazeView;
  /** The player's position, during a life. */
  position?: number;
  children: ComponentChildren;
}

/** The other players, the event feed and the button that leaves the maze. */
export function RunSidebar({ view, position, children }: RunSidebarProps): VNode {
  const snapshot = useMazeSnapshot(view.maze);
  return (
    <div class="stack aside">
      {snapshot && <OtherPlayers snapshot={snapshot} position={position} />}
      {children}
      <Feed view={view} />
      <LeaveButton view={view} />
    </div>
  );
}

function OtherPlayers({ snapshot, position }: { snapshot: MazeSnapshot; position?: number }): VNode {
  const others = snapshot.players.filter(({ playerId }) => playerId !== client.playerId);
  const playersHere = others.filter((player) => player.position === position);
  const playersElsewhere = others.filter((player) => player.position !== position);
  const isInCrowd = others.length === snapshot.players.length;
  const crowdCount = position === undefined ? 0 : Math.max(0, (snapshot.crowd[position] ?? 0) - Number(isInCrowd));
  const among = listNamedPlayers(snapshot);
  return (
    <>
      {playersHere.length + crowdCount > 0 && (
        <section class="card room-mates">
          <h2 class="eyebrow">{t('inThisRoom')}</h2>
          <CollapsibleList rows={playersHere} shown={VISIBLE_ROW_COUNT}>
            {(players) => <Roster players={players} among={among} showsDescriptions />}
          </CollapsibleList>
          {crowdCount > 0 && <p class="muted">{t('crowd', { crowdCount })}</p>}
        </section>
      )}
      {playersElsewhere.length > 0 && (
        <section class="card">
          <h2 class="eyebrow">{t('inTheMaze')}</h2>
          <CollapsibleList rows={playersElsewhere} shown={VISIBLE_ROW_COUNT}>
            {(players) => <Roster players={players} among={among} />}
          </CollapsibleList>
        </section>
      )}
    </>
  );
}

/** Asks for confirmation if leaving costs a life. */
function LeaveButton({ view }: { view: MazeView }): VNode {
  const { maze, kind, scoring, you } = view;
  const { run, errorNotice } = useAction();
  const [isConfirming, setConfirming] = useState(false);
  const costsLife = kind === 'room' && scoring === 'points' && !you?.best;

  const leaveMaze = async (): Promise<void> => announce(describeView(await client.send('maze.leave', { maze })));

  return (
    <>
      {errorNotice}
      <button type="button" class="quiet" onClick={() => (costsLife ? setConfirming(true) : run(leaveMaze))}>
        {t(kind === 'room' ? 'giveUp' : 'leave')}
      </button>
      {isConfirming && (
        <Confirm
          title={t('giveUpTitle')}
          action={t('useLife')}
          onConfirm={leaveMaze}
          onClose={() => setConfirming(false)}
        >
          <p>{t('giveUpCost', { lives: (you?.lives ?? 1) + 1 })}</p>
        </Confirm>
      )}
    </>
  );
}
