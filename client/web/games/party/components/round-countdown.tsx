import './round-countdown.css';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { COUNTDOWN_SECONDS } from '../../../../../shared/games/party/rounds.ts';
import { announce } from '../../../engine/components/announce.ts';
import { useSecondsLeft } from '../../../engine/components/countdown.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { formatGameName, formatGameRules, formatRound } from './format.ts';

const t = createTranslator('party');

/** 3, 2 or 1 just before a round starts, and undefined at any other time. It stays on 1 until the round is on. */
export function useCountdown({ nextAt, contest }: PartyView): number | undefined {
  const seconds = useSecondsLeft(nextAt ?? Infinity);
  // The client's estimate of server time can lag.
  return seconds > COUNTDOWN_SECONDS + 1 || contest ? undefined : Math.min(COUNTDOWN_SECONDS, Math.max(1, seconds));
}

/** The 3-2-1, with the rule of the round to come. */
export function RoundCountdown({ view, seconds }: { view: PartyView; seconds: number }): VNode {
  const game = view.nextGame ?? 'maze';
  const round = view.round + 1;
  useEffect(() => announce(t('roundAnnouncement', { round, seconds, game: formatGameName(game) })), []);
  return (
    <div class="party-ready">
      <p class="eyebrow">{round === view.rounds && round > 1 ? t('lastRound') : formatRound({ ...view, round })}</p>
      <h1>{formatGameName(game)}</h1>
      <b key={seconds} translate={false}>
        {seconds}
      </b>
      <p class="muted">{formatGameRules(game)}</p>
    </div>
  );
}
