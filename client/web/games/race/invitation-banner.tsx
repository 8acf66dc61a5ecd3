import './invitation-banner.css';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { NamedPlayer } from '../../../../shared/engine/namesakes.ts';
import { useTapGuard } from '../../engine/browser/taps.ts';
import { announce } from '../../engine/components/announce.ts';
import { formatPlayerName, Name } from '../../engine/components/name.tsx';
import { useAction } from '../../engine/components/use-action.tsx';
import { useIsStable } from '../../engine/components/use-is-stable.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { useGame } from '../../engine/session/use-game.ts';
import { setRacePending } from './pending-races.ts';
import { findOpponent, findOwnPlayer } from './players.ts';

const t = createTranslator('raceMenu');

/** Longer than a page takes to open a race, during which its player is still away. */
const BANNER_DELAY_MS = 700;

/** Observes a waiting race from any page, and shows a banner while the opponent is present and the player is not. */
export function InvitationBanner({ race }: { race: string }): VNode | null {
  const { view, refusal } = useGame('invitation', race);
  const isDone = refusal?.code === 'not_found' || view?.phase === 'playing' || view?.phase === 'over';
  useEffect(() => {
    if (isDone) setRacePending(race, false);
  }, [isDone]);
  const [ownPlayer, opponent] = view ? [findOwnPlayer(view), findOpponent(view)] : [];
  const isVisible = useIsStable(
    BANNER_DELAY_MS,
    view?.phase === 'waiting' && ownPlayer?.online === false && opponent?.online === true,
  );
  return isVisible && opponent ? <Banner race={race} opponent={opponent} /> : null;
}

function Banner({ race, opponent }: { race: string; opponent: NamedPlayer }): VNode {
  const { run, errorNotice } = useAction();
  useTapGuard();
  useEffect(() => {
    const text = t('opponentWaiting', { name: formatPlayerName(opponent, []) });
    const { title } = document;
    announce(text);
    // The title is visible while the tab is hidden.
    document.title = text;
    return () => {
      if (document.title === text) document.title = title;
    };
  }, []);
  return (
    <aside class="card race-banner" aria-label={t('bannerLabel')}>
      <p>{t.rich('opponentWaiting', { name: <Name player={opponent} /> })}</p>
      {errorNotice}
      <div class="row fill">
        <button type="button" onClick={() => run(() => declineRace(race))}>
          {t('declineRace')}
        </button>
        <a class="button primary" href={`r/${race}`}>
          {t('goToRace')}
        </a>
      </div>
    </aside>
  );
}

async function declineRace(race: string): Promise<void> {
  await client.send('race.cancel', { race });
  await client.send('unsubscribe', { race });
}
