import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { CLAIM_AFTER_MS } from '../../../../shared/engine/match.ts';
import type { RaceView } from '../../../../shared/games/race/protocol.ts';
import { hasFinished } from '../../../../shared/games/race/race.ts';
import { announce } from '../../engine/components/announce.ts';
import { useSecondsLeft } from '../../engine/components/countdown.tsx';
import { formatPlayerName } from '../../engine/components/name.tsx';
import { useAction } from '../../engine/components/use-action.tsx';
import { useIsStable } from '../../engine/components/use-is-stable.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { useStatus } from '../../engine/session/offline.ts';
import { findOwnPlayer, isClaimable } from './players.ts';

const t = createTranslator('race');

/** Longer than a page reload, which is not reported as an absence. */
const NOTICE_DELAY_MS = 1500;

/** Reports that the player or their opponent is disconnected, and offers the claim once it is due. */
export function AbsenceNotice({ view }: { view: RaceView }): VNode | null {
  const ownPlayer = isClaimable(view) && view.phase === 'playing' ? findOwnPlayer(view) : undefined;
  const absentPlayer = ownPlayer && view.players.find(({ forfeitsAt }) => forfeitsAt);
  // While this client is offline, the opponent's presence in `view` is stale.
  const isVisible = useIsStable(NOTICE_DELAY_MS, useStatus() === 'online' && !!absentPlayer);
  if (ownPlayer && !hasFinished(ownPlayer.feedback) && client.outage && !client.isClockStopped) {
    return <p class="race-notice">{t('offlineWarning', { seconds: CLAIM_AFTER_MS / 1000 })}</p>;
  }
  if (!isVisible || !absentPlayer?.forfeitsAt) return null;
  return (
    <ClaimNotice race={view.race} name={formatPlayerName(absentPlayer, view.players)} dueAt={absentPlayer.forfeitsAt} />
  );
}

function ClaimNotice({ race, name, dueAt }: { race: string; name: string; dueAt: number }): VNode {
  const { run, isBusy, errorNotice } = useAction();
  const seconds = useSecondsLeft(dueAt);
  const isDue = seconds === 0;
  useEffect(() => announce(t(isDue ? 'claimDueAnnouncement' : 'opponentAway', { name })), [isDue]);
  return (
    <div class="race-notice">
      <p>
        <b>{t('opponentAway', { name })}</b> {isDue ? t('claimDue') : t('claimIn', { seconds })}
      </p>
      {isDue && (
        <button
          type="button"
          class="primary"
          aria-disabled={isBusy}
          onClick={() => run(() => client.send('race.claim', { race }))}
        >
          {t('claim')}
        </button>
      )}
      {errorNotice}
    </div>
  );
}
