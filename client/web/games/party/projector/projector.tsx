import './projector.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { useWakeLock } from '../../../engine/browser/wake-lock.ts';
import { announce } from '../../../engine/components/announce.ts';
import { useAddress } from '../../../engine/components/use-address.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { Page } from '../../../engine/shell/page.tsx';
import { formatRound } from '../components/format.ts';
import { RoundCountdown, useCountdown } from '../components/round-countdown.tsx';
import { AddressDialog } from '../host/address-dialog.tsx';
import { HostBar } from '../host/host-bar.tsx';
import { Invitation } from './invitation.tsx';
import { ProjectorLobby } from './lobby.tsx';
import { Podium } from './podium.tsx';
import { RoundReveal } from './reveal.tsx';
import { Round } from './round.tsx';
import { Sound } from './sound.tsx';
import { WatcherBar } from './watcher-bar.tsx';

const t = createTranslator('partyProjector');

/** The big screen. It is the same for the host and for a watcher, except for the bottom bar. */
export function Projector({ view }: { view: PartyView }): VNode {
  const address = useAddress();
  const [isChoosing, setChoosing] = useState(false);
  const seconds = useCountdown(view);
  const choose = (): void => setChoosing(true);
  const title = formatTitle(view);
  useEffect(() => announce(title), [title]);
  useWakeLock();

  function renderScreen(): VNode {
    const invitation = <Invitation view={view} address={address} onChoose={choose} />;
    if (seconds) return <RoundCountdown view={view} seconds={seconds} />;
    if (view.phase === 'waiting') return <ProjectorLobby view={view} invitation={invitation} onChoose={choose} />;
    if (view.phase === 'playing') return <Round key={view.round} view={view} invitation={invitation} />;
    return view.podium ? <Podium view={view} /> : <RoundReveal key={view.round} view={view} />;
  }

  const sound = <Sound view={view} countdown={seconds} />;
  return (
    <Page title={title} class="party-projector">
      {renderScreen()}
      {view.isHost ? (
        <HostBar view={view} origin={address.origin} isCountingDown={!!seconds} onChooseAddress={choose}>
          {sound}
        </HostBar>
      ) : (
        <WatcherBar view={view}>{sound}</WatcherBar>
      )}
      {isChoosing && <AddressDialog address={address} onClose={() => setChoosing(false)} />}
    </Page>
  );
}

function formatTitle(view: PartyView): string {
  if (view.phase === 'waiting') return t('partyCode', { party: view.joinCode ?? view.party });
  if (view.podium) return t('podiumTitle');
  return view.phase === 'playing' ? formatRound(view) : t('revealTitle', { round: view.round, rounds: view.rounds });
}
