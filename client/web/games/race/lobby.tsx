import './lobby.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { Refusal } from '../../../../shared/engine/refusal.ts';
import type { RaceView } from '../../../../shared/games/race/protocol.ts';
import { useTapGuard } from '../../engine/browser/taps.ts';
import { announce } from '../../engine/components/announce.ts';
import { Invite } from '../../engine/components/invite.tsx';
import { formatPlayerName } from '../../engine/components/name.tsx';
import { NameForm } from '../../engine/components/name-form.tsx';
import { useAction } from '../../engine/components/use-action.tsx';
import { useIsStable } from '../../engine/components/use-is-stable.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import type { Profile } from '../../engine/session/profile.ts';
import { BotButtons } from './bot-buttons.tsx';
import { Code, HIDDEN_CODE } from './code.tsx';
import { formatGoal, formatRatedLabel, formatTitle } from './format.ts';
import { HowToPlay } from './how-to-play.tsx';
import { PlayMastermind } from './play-mastermind.tsx';
import { findOpponent, findOwnPlayer } from './players.ts';
import { QuickMatchButton } from './quick-match-button.tsx';
import { startRace } from './start-race.ts';

const t = createTranslator('race');

const BOT_OFFER_MS = 10_000;

/** A race that waits for a second player, or for one who is away. */
export function Lobby({ view }: { view: RaceView }): VNode {
  return (
    <>
      <p class="eyebrow">
        {t('lobbyTitle', { title: formatTitle(view) })} <span class="muted">{formatRatedLabel(view)}</span>
      </p>
      {findOwnPlayer(view) ? <PlayerLobby view={view} /> : <VisitorLobby view={view} />}
      <HowToPlay view={view} />
    </>
  );
}

export function CancelledRace(): VNode {
  return (
    <>
      <h1>{t('cancelled')}</h1>
      <PlayMastermind />
    </>
  );
}

function PlayerLobby({ view }: { view: RaceView }): VNode {
  const { race, origin } = view;
  const { route } = useLocation();
  const { run, errorNotice } = useAction();
  const opponent = findOpponent(view);
  const absenceText = opponent && t('waitingForReturn', { name: formatPlayerName(opponent, view.players) });
  useEffect(() => {
    if (absenceText) announce(absenceText);
  }, [absenceText]);

  /** Stays on this page if an opponent joined before the cancellation. */
  async function cancelAndNavigate(path: string): Promise<void> {
    const { ending, next } = await client.send('race.cancel', { race });
    if (ending === 'cancelled' && !next) route(path, true);
  }

  return (
    <>
      {absenceText ? (
        <>
          <Code code="rygb" />
          <h1>{absenceText}</h1>
          <p class="muted">{t(origin === 'quick' ? 'nextOpponentNote' : 'noClockNote')}</p>
        </>
      ) : origin === 'invitation' ? (
        <>
          <h1>{t('inviteFriend')}</h1>
          <p class="muted">
            {t('startNote')} {formatGoal(view)}
          </p>
          <div class="card">
            <p class="race-code">
              <small class="muted">{t('codeLabel')}</small> <span translate={false}>{race}</span>
            </p>
            <Invite path={`r/${race}`} />
          </div>
        </>
      ) : (
        <>
          <Code code="rygb" />
          <h1>{t(origin === 'quick' ? 'searching' : 'waitingForOpponent')}</h1>
        </>
      )}
      {origin === 'quick' && !opponent && (
        <>
          <p class="muted">{t('queueNote')}</p>
          <BotOffer>
            <BotButtons onPick={(bot) => run(async () => cancelAndNavigate(await startRace(bot)))} />
          </BotOffer>
        </>
      )}
      {errorNotice}
      <button type="button" onClick={() => run(() => cancelAndNavigate('./'))}>
        {t('cancel')}
      </button>
    </>
  );
}

function BotOffer({ children }: { children: VNode }): VNode | null {
  const isDue = useIsStable(BOT_OFFER_MS);
  useEffect(() => announce(t(isDue ? 'botOffer' : 'searchingAnnouncement')), [isDue]);
  return isDue ? (
    <div class="card">
      <p>{t('botOffer')}</p>
      {children}
    </div>
  ) : null;
}

function VisitorLobby({ view }: { view: RaceView }): VNode {
  const [isWatching, setWatching] = useState(false);
  const [first = '', second] = view.players.map((player) => formatPlayerName(player, view.players));
  const isOpen = view.origin === 'invitation' && !second;
  const isInvited = isOpen && !isWatching;
  useTapGuard(isInvited);

  /** If another visitor takes the seat first, this one becomes a spectator. */
  const joinRace = ({ name }: Profile): Promise<unknown> =>
    client.send('race.join', { race: view.race, name }).catch((refusal: Refusal) => {
      if (refusal.code !== 'full') throw refusal;
    });

  return (
    <>
      <Code code={HIDDEN_CODE} />
      <h1>
        {second ? t('aboutToRace', { first, second }) : t(isInvited ? 'challenge' : 'creatorWaiting', { name: first })}
      </h1>
      <p class="muted">
        {t('summary')} {formatGoal(view)}
      </p>
      {isInvited && (
        <div class="card">
          <NameForm action={t('join')} onSubmit={joinRace} />
        </div>
      )}
      {isOpen && (
        <button type="button" onClick={() => setWatching(isInvited)}>
          {t(isInvited ? 'watch' : 'takeSeat')}
        </button>
      )}
      {view.origin === 'quick' && <QuickMatchButton class="primary" />}
    </>
  );
}
