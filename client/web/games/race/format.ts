// A race's titles and outcomes as text, for the page and for a screen reader.
import { MAX_GUESSES } from '../../../../shared/games/race/code.ts';
import type { RaceView } from '../../../../shared/games/race/protocol.ts';
import { formatPlayerName } from '../../engine/components/name.tsx';
import { formatDay, formatList } from '../../engine/i18n/format.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { formatColorNames, formatPegKeys } from './peg-text.ts';
import { findOpponent, findOwnPlayer, isSolo } from './players.ts';

const t = createTranslator('race');
const tRules = createTranslator('raceRules');

export function formatGoal({ mode }: RaceView): string {
  return tRules(`goal_${mode}`);
}

export function formatTitle({ origin, mode, daily, players }: RaceView): string {
  if (origin === 'hosted') return t(players.length > 1 ? 'title_duel' : 'title_round');
  if (daily?.practice) return t('title_practice', { date: formatDay(daily.date, { dateStyle: 'medium' }) });
  return t(`title_${origin}`, { mode });
}

/** Returns undefined for a race that could never be rated. */
export function formatRatedLabel(view: RaceView): string | undefined {
  if (isSolo(view) || view.origin === 'hosted') return undefined;
  return t(view.rated ? 'rated' : 'unrated');
}

export function formatVerdict(view: RaceView): string {
  const winner = view.players.find(({ playerId }) => playerId === view.winner);
  if (!winner) return t(isSolo(view) ? 'notCracked' : 'draw');
  if (winner === findOwnPlayer(view)) return t(isSolo(view) ? 'youCracked' : 'youWin');
  return t(isSolo(view) ? 'playerCracked' : 'playerWins', { name: formatPlayerName(winner, view.players) });
}

export function formatEnding(view: RaceView): string {
  const { ending, players } = view;
  const winner = players.find(({ playerId }) => playerId === view.winner);
  const loser = players.find((player) => player !== winner);
  if (ending === 'cracked') {
    const count = (winner ?? loser)?.feedback.length ?? 0;
    return t(isSolo(view) ? 'soloCracked' : winner ? 'winnerCracked' : 'bothCracked', { count });
  }
  // A host can close a round long before its clock runs out.
  if (ending === 'timeout' && !winner) return t(view.origin === 'hosted' ? 'roundEnded' : 'timeout');
  if (ending !== 'resigned' && ending !== 'abandoned' && ending !== 'timeout') return t('exhausted');
  if (!loser || loser === findOwnPlayer(view)) return t(`you_${ending}`);
  return t(`player_${ending}`, { name: formatPlayerName(loser, players) });
}

/** Returns what a screen reader is told when the current phase begins. */
export function formatPhaseAnnouncement(view: RaceView): string {
  const { phase, players, secret } = view;
  if (phase === 'over') {
    const sentences = [formatVerdict(view), formatEnding(view)];
    if (secret) sentences.push(t('secretAnnouncement', { pegs: formatColorNames(secret) }));
    return sentences.join(' ');
  }
  if (!findOwnPlayer(view)) {
    return t('spectatingAnnouncement', {
      names: formatList(players.map((player) => formatPlayerName(player, players))),
    });
  }
  const opponent = findOpponent(view);
  return opponent && phase === 'countdown'
    ? t('countdownAnnouncement', { name: formatPlayerName(opponent, players), goal: formatGoal(view) })
    : t('playAnnouncement', { number: view.guesses.length + 1, max: MAX_GUESSES, keys: formatPegKeys() });
}
