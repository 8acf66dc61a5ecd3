import './phone.css';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { PartyView, Standing } from '../../../../../shared/games/party/protocol.ts';
import { DUEL_POINTS } from '../../../../../shared/games/party/rounds.ts';
import { useWakeLock } from '../../../engine/browser/wake-lock.ts';
import { announce } from '../../../engine/components/announce.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { Name } from '../../../engine/components/name.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { LoadingPage, Page } from '../../../engine/shell/page.tsx';
import { RoundClock, TimeWarning } from '../components/clock.tsx';
import { formatRound } from '../components/format.ts';
import { RoundCountdown, useCountdown } from '../components/round-countdown.tsx';
import { MatchRound } from './match-round.tsx';
import { MazeRound } from './maze-round.tsx';
import { RaceRound } from './race-round.tsx';
import { RoundResult } from './round-result.tsx';
import { TeamRound } from './team-round.tsx';
import { WaitingRoom } from './waiting-room.tsx';

const t = createTranslator('partyPhone');

/** A member's phone, from the waiting room to their final rank. */
export function MemberScreen({ view }: { view: PartyView }): VNode {
  const { phase, round, endsAt } = view;
  const seconds = useCountdown(view);
  useWakeLock(!view.podium);
  const me = view.standings.find(({ playerId }) => playerId === client.playerId);
  if (!me) return <LoadingPage />;
  if (seconds) {
    return (
      <Page key="ready" title={t('getReady')}>
        <RoundCountdown view={view} seconds={seconds} />
      </Page>
    );
  }
  if (phase === 'waiting') return <WaitingRoom view={view} me={me} />;
  if (phase !== 'playing') return <RoundResult key={round} view={view} me={me} />;
  return (
    <>
      <Round key={round} view={view} me={me} />
      {view.generatedNames && <p class="party-own-name">{t.rich('ownName', { name: <Name player={me} /> })}</p>}
      {endsAt && <TimeWarning endsAt={endsAt} />}
    </>
  );
}

function Round({ view, me }: { view: PartyView; me: Standing }): VNode {
  if (view.maze) return <MazeRound view={view} maze={view.maze} me={me} />;
  if (view.race) return <RaceRound view={view} race={view.race} me={me} />;
  if (view.team && view.match?.game === 'team')
    return <TeamRound view={view} code={view.match.code} team={view.team} />;
  if (view.match)
    return <MatchRound view={view} match={view.match} isFinished={typeof me.scores.at(-1) === 'number'} />;
  return <Unseated view={view} me={me} />;
}

function Unseated({ view, me }: { view: PartyView; me: Standing }): VNode {
  const hasBye = view.bye?.playerId === me.playerId;
  const title = hasBye ? t('byeTitle') : t('unseatedTitle');
  const nextStep = view.round < view.rounds ? t('playNextRound') : t('noNextRound');
  const text = hasBye ? t('bye', { points: DUEL_POINTS.bye }) : nextStep;
  useEffect(() => announce(`${title}\n${text}`), []);
  return (
    <Page title={formatRound(view)} class="party-phone">
      <div class="party-hero">
        <Icon name={hasBye ? 'chest' : 'flame'} />
        <p class="eyebrow">{formatRound(view)}</p>
        <h1>{title}</h1>
        <Name player={me} among={view.standings} />
        <p>{text}</p>
        <RoundClock endsAt={view.endsAt} />
      </div>
    </Page>
  );
}
