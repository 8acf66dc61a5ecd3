import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { DIRECTIONS, type Direction } from '../../../../../shared/games/maze/direction.ts';
import { getCoordinates } from '../../../../../shared/games/maze/maze.ts';
import type { Reveal, Trail } from '../../../../../shared/games/maze/protocol.ts';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { formatList } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { useGame } from '../../../engine/session/use-game.ts';
import { useJson } from '../../../engine/session/use-json.ts';
import { ProofStepper } from '../../maze/proof/proof-stepper.tsx';
import { getMazeTitle } from '../../maze/view/texts.ts';
import { findDeadliestPosition, Replay } from '../components/replay.tsx';
import { Graveyard } from './graveyard.tsx';

const t = createTranslator('partyProjector');

/** A maze that has closed, with no secrets left. The round's best players come first in its story. */
export function MazeReveal({ view, maze, best }: { view: PartyView; maze: string; best: VNode }): VNode {
  const reveal = useJson<Reveal>(`api/mazes/${maze}/reveal`);
  const details = useGame('maze', maze).view;
  const [replays, setReplays] = useState(0);
  const [isExplaining, setExplaining] = useState(false);
  if (reveal && isExplaining) {
    return (
      <div class="stack party-proof">
        <ProofStepper plan={reveal.plan} />
        <button type="button" onClick={() => setExplaining(false)}>
          {t('backToReveal')}
        </button>
      </div>
    );
  }
  const trails = reveal ? getCurrentTrails(reveal, view) : [];
  return (
    <div class="party-maze-reveal">
      <div class="party-map">
        {reveal && <Replay key={replays} reveal={reveal} trails={trails} />}
        <div class="party-caption">
          <h2 dir="auto">{details ? getMazeTitle(details) : t('loadingReveal')}</h2>
          <button type="button" class="quiet party-again" onClick={() => setReplays(replays + 1)}>
            {t('replay')}
          </button>
        </div>
      </div>
      <div class="stack party-story">
        {best}
        {reveal && (
          <>
            {reveal.plan.clues && (
              <button type="button" onClick={() => setExplaining(true)}>
                {t('explain')}
              </button>
            )}
            <BestRoute reveal={reveal} trails={trails} />
            <Deadliest reveal={reveal} />
            <Graveyard fallen={trails.filter(({ grave }) => grave !== undefined)} among={view.standings} />
          </>
        )}
      </div>
    </div>
  );
}

/** The host may rename, remove or hide at any moment, so who is who comes from the party's view. */
function getCurrentTrails({ trails }: Reveal, { standings, count }: PartyView): Trail[] {
  const members = new Map(standings.map((row) => [row.playerId, row]));
  return trails.flatMap((trail) => {
    const member = members.get(trail.playerId);
    if (member) return { ...trail, name: member.name, description: member.description };
    // A watcher of a full hall knows only its leaders.
    return standings.length < count ? { ...trail, name: '', description: '' } : [];
  });
}

function BestRoute({ reveal: { route, bestScore }, trails }: { reveal: Reveal; trails: Trail[] }): VNode {
  const doors = [...route] as Direction[];
  const takers = trails.filter(({ score }) => score === bestScore).length;
  return (
    <section class="card">
      <h2>
        {t.rich('bestRoute', { score: bestScore })}{' '}
        <small>{takers > 0 ? t('routeTaken', { count: takers }) : t('routeUntaken')}</small>
      </h2>
      <p class="party-route" dir="ltr">
        {doors.map((door, index) => (
          <span key={index} style={{ transform: `rotate(${DIRECTIONS.indexOf(door) * 90}deg)` }}>
            <Icon name="arrow" />
          </span>
        ))}
        <Icon name="chest" />
        <span class="unseen">
          {formatList(
            doors.map((door) => t(`direction_${door}`)),
            'unit',
          )}
        </span>
      </p>
    </section>
  );
}

function Deadliest({ reveal }: { reveal: Reveal }): VNode | null {
  const { plan, graves } = reveal;
  const position = findDeadliestPosition(reveal);
  if (position === undefined) return null;
  const { row, column } = getCoordinates(plan, position);
  return (
    <section class="card party-deadliest">
      <h2>
        {t.rich('deadliest', { count: graves[position] ?? 0 })}{' '}
        <small>{t('coordinates', { row: row + 1, column: column + 1 })}</small>
      </h2>
    </section>
  );
}
