// A round of Mastermind on the big screen. It is given feedback only, and never a colour.
import type { VNode } from 'preact';
import type { PartyView, RaceSummary } from '../../../../../shared/games/party/protocol.ts';
import { getCodePoints } from '../../../../../shared/games/party/rounds.ts';
import { type Feedback, MAX_GUESSES } from '../../../../../shared/games/race/code.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { Name } from '../../../engine/components/name.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { Pins } from '../../race/code.tsx';
import { formatUniqueName } from '../components/format.ts';
import { Tiles } from './tiles.tsx';

const t = createTranslator('partyProjector');

const MAX_TILES = 30;
const TURNS = [...Array(MAX_GUESSES).keys()];

/** Everyone's guesses at the round's code. Those who have cracked it come first. */
export function Codes({ view }: { view: PartyView }): VNode {
  const shown = (view.races ?? [])
    .slice(0, MAX_TILES)
    .flatMap(({ players, winner }) =>
      players.map((player) => ({
        player,
        points: winner ? getCodePoints(player.feedback.length) : 0,
        isOut: winner === null,
      })),
    )
    .sort((a, b) => b.points - a.points || a.player.name.localeCompare(b.player.name));
  return (
    <Tiles more={view.count - shown.length}>
      {shown.map(({ player, points, isOut }) => (
        <li key={player.playerId} class={points > 0 ? 'done' : isOut ? 'idle' : undefined}>
          <Name player={player} among={view.standings} />
          <b>{points > 0 && points}</b>
          <Guesses feedback={player.feedback} />
        </li>
      ))}
    </Tiles>
  );
}

/** The pairings, with the top table large. `isNarrow` leaves room for the standings beside them. */
export function Duels({ view, isNarrow }: { view: PartyView; isNarrow?: boolean }): VNode {
  const { races = [], bye } = view;
  const maxColumns = isNarrow ? 2 : 3;
  const shown = races.slice(0, 1 + 5 * maxColumns);
  const columns = shown.length > 9 ? maxColumns : 2;

  const size = { '--columns': columns, '--rows': Math.ceil((shown.length - 1) / columns) };
  return (
    <div class="party-duels">
      <ol style={{ ...size, '--width': isNarrow ? '63vw' : '94vw' }}>
        {shown.map((race, table) => (
          <li key={race.race} style={{ '--table': table }}>
            {table === 0 && <h2 class="eyebrow">{t('topTable')}</h2>}
            {race.players.map((player) => (
              <Lane key={player.playerId} view={view} player={player} winner={race.winner} />
            ))}
          </li>
        ))}
      </ol>
      <p class="muted">
        {bye && t('bye', { name: formatUniqueName(bye, view.standings) })} {races.length === 0 && !bye && t('noPairs')}{' '}
        {shown.length < races.length && t('otherDuels')}
      </p>
    </div>
  );
}

interface LaneProps {
  view: PartyView;
  player: RaceSummary['players'][number];
  winner: RaceSummary['winner'];
}

function Lane({ view, player, winner }: LaneProps): VNode {
  const hasWon = winner === player.playerId;
  // A player who was away scores nothing for a draw.
  const hasDrawn = winner === null && !!player.points;
  return (
    <div class={hasWon ? 'party-lane won' : winner ? 'party-lane lost' : 'party-lane'}>
      <Name player={player} among={view.standings} />
      {hasWon && <Icon name="crown" />}
      {hasDrawn && <b aria-hidden="true">½</b>}
      {(hasWon || hasDrawn) && <span class="unseen">{hasWon ? t('won') : t('drew')}</span>}
      <Guesses feedback={player.feedback} />
    </div>
  );
}

function Guesses({ feedback }: { feedback: Feedback[] }): VNode {
  return (
    <span class="party-guesses" dir="ltr">
      {TURNS.map((turn) => (
        <span key={turn} class={feedback[turn] && 'played'}>
          {feedback[turn] && <Pins feedback={feedback[turn]} />}
        </span>
      ))}
    </span>
  );
}
