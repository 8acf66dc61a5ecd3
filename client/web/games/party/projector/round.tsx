import './round.css';
import type { ComponentChildren, VNode } from 'preact';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { useGame } from '../../../engine/session/use-game.ts';
import { useMazeSnapshot } from '../../maze/map/use-maze-snapshot.ts';
import { getDescription, getMazeTitle } from '../../maze/view/texts.ts';
import { PinLegend } from '../../race/code.tsx';
import { RoundClock } from '../components/clock.tsx';
import { formatGameName, formatRound } from '../components/format.ts';
import { Leaders } from './leaders.tsx';
import { Matches } from './matches.tsx';
import { MazeProgress } from './maze-progress.tsx';

const t = createTranslator('partyProjector');

const LEADERS_IN_PLAY = 7;

/** A round in play. Duels and teams take the whole width. */
export function Round({ view, invitation }: { view: PartyView; invitation: VNode }): VNode {
  const { game, maze } = view;
  const heading = maze ? (
    <MazeHeading view={view} maze={maze} />
  ) : (
    <Heading view={view} title={formatGameName(game ?? 'code')}>
      {view.races && <PinLegend />}
      <span>{t('doneCount', { finished: view.finished, count: view.participantCount })}</span>
    </Heading>
  );
  if (game === 'duel' || game === 'team') {
    return (
      <div class="party-screen party-round">
        {heading}
        <Matches view={view} />
      </div>
    );
  }
  return (
    <div class="party-screen party-round party-split">
      {heading}
      {maze ? <MazeProgress view={view} maze={maze} /> : <Matches view={view} />}
      <div class="stack party-side">
        <Leaders view={view} maxRows={LEADERS_IN_PLAY} />
        {invitation}
      </div>
    </div>
  );
}

function MazeHeading({ view, maze }: { view: PartyView; maze: string }): VNode {
  const details = useGame('maze', maze).view;
  const deaths = useMazeSnapshot(maze)?.deaths ?? 0;
  return (
    <Heading
      view={view}
      title={details ? getMazeTitle(details) : t('loadingMaze')}
      description={details && getDescription(details)}
    >
      <span>
        <Icon name="chest" /> {t('homeCount', { finished: view.finished, count: view.count })}
      </span>
      <span>
        <Icon name="grave" /> {t('deathCount', { count: deaths })}
      </span>
    </Heading>
  );
}

interface HeadingProps {
  view: PartyView;
  title: string;
  description?: string;
  children: ComponentChildren;
}

function Heading({ view, title, description, children }: HeadingProps): VNode {
  return (
    <div class="party-heading">
      <div>
        <p class="eyebrow">{formatRound(view)}</p>
        <h1 dir="auto">{title}</h1>
        {description && (
          <p class="muted party-description" dir="auto">
            {description}
          </p>
        )}
      </div>
      <div class="party-totals">
        <p>{children}</p>
        <RoundClock endsAt={view.endsAt} />
      </div>
    </div>
  );
}
