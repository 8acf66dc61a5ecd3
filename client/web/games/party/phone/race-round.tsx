import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { PartyView, Standing } from '../../../../../shared/games/party/protocol.ts';

import type { RaceView } from '../../../../../shared/games/race/protocol.ts';
import { announce } from '../../../engine/components/announce.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { useGame } from '../../../engine/session/use-game.ts';
import { LoadingPage, Page } from '../../../engine/shell/page.tsx';
import { Code } from '../../race/code.tsx';
import { RaceTable } from '../../race/table.tsx';
import { RoundClock } from '../components/clock.tsx';
import { formatGameName, formatRound, formatUniqueName } from '../components/format.ts';
import { RoundProgress } from './progress.tsx';

const t = createTranslator('partyPhone');

/** A code or a duel, and then how it went. */
export function RaceRound({ view, race: code, me }: { view: PartyView; race: string; me: Standing }): VNode {
  const score = me.scores[view.round - 1] ?? 0;
  const { view: race, refusal } = useGame('race', code);
  const announcement =
    race && (race.phase === 'over' ? describeOutcome(race, score) : [formatRound(view), describeGoal(race)]).join('\n');
  useEffect(() => {
    if (announcement) announce(announcement);
  }, [announcement]);
  if (!race) return <LoadingPage refusal={refusal} />;
  if (race.phase !== 'over') {
    return (
      <Page key="table" title={formatRound(view)} class="race-table">
        <RaceTable view={race} />
      </Page>
    );
  }
  const [verdict, points] = describeOutcome(race, score);
  return (
    <Page key="outcome" title={formatRound(view)} class="party-phone">
      <div class="party-hero">
        <Icon name={race.winner === client.playerId ? 'crown' : 'flame'} />
        <p class="eyebrow">{formatRound(view)}</p>
        <h1>{verdict}</h1>
        <p class="party-place strong">{points}</p>
        <RoundClock endsAt={view.endsAt} />
        <RoundProgress view={view} />
      </div>
      <Secret race={race} />
    </Page>
  );
}

export function Secret({ race: { secret, guesses } }: { race: RaceView }): VNode | null {
  if (!secret) return null;
  return (
    <section class="card party-outcome">
      <h2 class="eyebrow">{t('yourCode')}</h2>
      <Code code={secret} />
      <p class="muted">{t('guessCount', { count: guesses.length })}</p>
    </section>
  );
}

/** Returns the opponent's name, with their tag if the viewer has the same name. */
function getOpponentName({ players }: RaceView): string | undefined {
  const opponent = players.find(({ playerId }) => playerId !== client.playerId);
  return opponent && formatUniqueName(opponent, players);
}

function describeGoal(race: RaceView): string {
  const name = getOpponentName(race);
  return name ? t('duelAgainst', { name }) : formatGameName('code');
}

/** `points` is the party's result, since a draw scores nothing for a player who was away. */
function describeOutcome(race: RaceView, points: number): [verdict: string, points: string] {
  const name = getOpponentName(race);
  const hasWon = race.winner === client.playerId;
  const gain = points > 0 ? t('gain', { count: points }) : t('noPoints');
  if (!name) return [hasWon ? t('cracked', { count: race.guesses.length }) : t('notCracked'), gain];
  if (hasWon) return [t('duelWon', { name }), gain];
  return [race.winner ? t('duelLost', { name }) : t('duelDrawn'), gain];
}
