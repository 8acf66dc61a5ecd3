import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { RaceView } from '../../../../shared/games/race/protocol.ts';
import { announce } from '../../engine/components/announce.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { updateRecentGames } from '../../engine/session/recent-games.ts';
import { useGame } from '../../engine/session/use-game.ts';
import { LoadingPage, Page } from '../../engine/shell/page.tsx';
import { formatPhaseAnnouncement, formatTitle } from './format.ts';
import { CancelledRace, Lobby } from './lobby.tsx';
import { findOwnPlayer, isSolo, translateBotName } from './players.ts';
import { Result } from './result.tsx';
import { Review } from './review.tsx';
import { Sheet } from './sheet.tsx';
import { RaceTable } from './table.tsx';
import { useWaitingPresence } from './use-waiting-presence.ts';

const t = createTranslator('race');

export function RacePage({ code }: { code: string }): VNode {
  const { view, refusal } = useGame('race', code);
  const { route } = useLocation();
  const replacementRace = view?.ending === 'cancelled' ? view.next : undefined;
  useEffect(() => {
    if (replacementRace) route(`r/${replacementRace}`, true);
  }, [replacementRace]);
  if (!view || replacementRace) return <LoadingPage refusal={refusal} />;
  return <Race key={view.race} view={{ ...view, players: view.players.map(translateBotName) }} />;
}

function Race({ view }: { view: RaceView }): VNode {
  const { phase, ending } = view;
  useWaitingPresence(view);
  // Leaving the page leaves the queue, and the front page has the code of the day already.
  const isResumable =
    !!findOwnPlayer(view) && !view.daily && (phase === 'waiting' ? view.origin === 'invitation' : phase !== 'over');
  useEffect(() => updateRecentGames(`r/${view.race}`, isResumable), [view.race, isResumable]);
  useEffect(() => {
    if (phase !== 'waiting' && ending !== 'cancelled') announce(formatPhaseAnnouncement(view));
  }, [phase]);

  const renderPage = (className: string, content: VNode): VNode => (
    <Page key={className} title={t('pageTitle', { title: formatTitle(view) })} class={className}>
      {content}
    </Page>
  );
  if (ending === 'cancelled') return renderPage('race-lobby cancelled', <CancelledRace />);
  if (phase === 'waiting') return renderPage('race-lobby', <Lobby view={view} />);
  if (phase !== 'over') return renderPage('race-table', <RaceTable view={view} />);
  return renderPage(
    isSolo(view) ? 'race-over solo' : 'race-over',
    <>
      <Result view={view} />
      {view.secret ? <Review view={view} /> : <FeedbackSheets view={view} />}
    </>,
  );
}

/** A finished game whose code others are still playing. */
function FeedbackSheets({ view }: { view: RaceView }): VNode {
  return (
    <div class="race-sheets hidden-code">
      {view.players.map((player) => (
        <Sheet key={player.playerId} view={view} player={player} />
      ))}
    </div>
  );
}
