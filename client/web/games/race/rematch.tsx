import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { InvitationView, RaceView } from '../../../../shared/games/race/protocol.ts';
import { useTapGuard } from '../../engine/browser/taps.ts';
import { formatPlayerName } from '../../engine/components/name.tsx';
import { useAction } from '../../engine/components/use-action.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { useGame } from '../../engine/session/use-game.ts';
import { findOwnPlayer } from './players.ts';
import { useWaitingPresence } from './use-waiting-presence.ts';

const t = createTranslator('race');

/**
 * The player who asks first stays on the review until the other accepts. The next race is observed as an invitation,
 * and attended only while that request is open: otherwise opening this result would start an accepted rematch.
 */
export function Rematch({ view }: { view: RaceView }): VNode {
  const { route } = useLocation();
  const { run, isBusy, errorNotice } = useAction();
  const [next, setNext] = useState<InvitationView>();
  const isPlayer = !!findOwnPlayer(view);
  const isSolo = view.origin === 'solo';
  const requester = next?.phase === 'waiting' && next.players.length === 1 ? next.players[0] : undefined;
  const isRequester = !!next && !!requester && requester === findOwnPlayer(next);
  const isAccepted = !!next && !requester && next.ending !== 'cancelled';
  const absentPlayer = isPlayer && view.players.find(({ online }) => !online);

  // Only a rematch that is accepted while this page is open navigates, so that Back still leads to this review.
  const wasRequester = useRef(false);
  useEffect(() => {
    if (wasRequester.current && isAccepted) route(`r/${next.invitation}`);
    wasRequester.current = isRequester;
  }, [isRequester, isAccepted]);

  const buttonKey = isRequester ? 'withdrawRematch' : requester ? 'acceptRematch' : isSolo ? 'playAgain' : 'rematch';
  // The button changes its meaning without moving.
  useTapGuard(isAccepted || buttonKey);

  async function toggleRequest(): Promise<void> {
    if (isRequester) return void (await client.send('race.cancel', { race: next.invitation }));
    const { race, phase, players } = await client.send('race.rematch', { race: view.race });
    if (phase === 'waiting' && players.length === 1) wasRequester.current = true;
    else route(`r/${race}`);
  }

  return (
    <>
      {view.next && <InvitationSubscription race={view.next} onView={setNext} />}
      {isRequester && <RaceSubscription race={next.invitation} />}
      <p class="race-offer" role="status">
        {requester &&
          (isRequester
            ? t('rematchRequested')
            : t(requester.online ? 'rematchOffered' : 'rematchOfferedAway', {
                name: formatPlayerName(requester, view.players),
              }))}
        {!next && absentPlayer && (
          <span class="muted">{t('opponentLeft', { name: formatPlayerName(absentPlayer, view.players) })}</span>
        )}
      </p>
      {errorNotice}
      {isAccepted && (
        <a class="button primary" href={`r/${next.invitation}`}>
          {t(`${isPlayer ? 'goTo' : 'watch'}${isSolo ? 'NextGame' : 'Rematch'}`)}
        </a>
      )}
      {!isAccepted && isPlayer && (
        <button
          type="button"
          class={isRequester ? '' : 'primary'}
          aria-disabled={isBusy}
          onClick={() => run(toggleRequest)}
        >
          {t(buttonKey)}
        </button>
      )}
    </>
  );
}

function InvitationSubscription({ race, onView }: { race: string; onView(view?: InvitationView): void }): null {
  const { view } = useGame('invitation', race);
  useEffect(() => onView(view), [view]);
  return null;
}

function RaceSubscription({ race }: { race: string }): null {
  useWaitingPresence(useGame('race', race).view);
  return null;
}
