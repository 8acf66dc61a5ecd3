import { getPlayerTag, hasNamesake, type NamedPlayer } from '../../../../../shared/engine/namesakes.ts';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { DUEL_POINTS, getCodePoints } from '../../../../../shared/games/party/rounds.ts';
import { formatName, formatNumber } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { estimateMinutes, findProgramme, type Programme, type Schedule } from './programmes.ts';

const t = createTranslator('party');

/** An application's own game is shown by its name. */
export function formatGameName(game: string): string {
  return t.lookup(`game_${game}`) ?? game;
}

export function formatGameRules(game: string): string | undefined {
  const guessCost = getCodePoints(0) - getCodePoints(1);
  return t.lookup(`rules_${game}`, { codePoints: getCodePoints(5), guessCost, winPoints: DUEL_POINTS.won });
}

export function formatRoundLength(seconds: number | null): string {
  if (seconds === null) return t('untimed');
  const [value, unit] = seconds % 60 === 0 ? [seconds / 60, 'minute'] : [seconds, 'second'];
  return formatNumber(value, { style: 'unit', unit, unitDisplay: 'long' });
}

export function formatRound({ round, rounds }: Pick<PartyView, 'round' | 'rounds'>): string {
  return t('round', { round, rounds });
}

export function formatPoints(count: number): string {
  return t('points', { count });
}

/** "5 rounds · up to 13 minutes". */
export function formatPartyLength(schedule: Schedule): string {
  const { rounds } = schedule;
  const minutes = estimateMinutes(schedule);
  if (!minutes) return t('untimedLength', { rounds });
  return t('timedLength', { rounds, minutes });
}

export function formatProgrammeName(id: Programme['id'] | 'contest' | 'custom'): string {
  return t(`programme_${id}`);
}

/** "Mazes · 5 rounds · up to 13 minutes". */
export function formatProgramme(view: PartyView): string {
  const id = view.contest ? 'contest' : (findProgramme(view)?.id ?? 'custom');
  return `${formatProgrammeName(id)} · ${formatPartyLength(view)}`;
}

/** Formats `ms` as seconds, with as many decimals as distinguish it from `others`. */
export function formatSolveTime(ms: number, others: readonly number[] = []): string {
  const roundTime = (time: number, decimals: number): string => (time / 1000).toFixed(decimals);
  const isDistinct = (decimals: number): boolean =>
    others.every((other) => other === ms || roundTime(other, decimals) !== roundTime(ms, decimals));
  const digits = Math.max([0, 1, 2].find(isDistinct) ?? 3, ms < 10_000 ? 1 : 0);
  const seconds = formatNumber(ms / 1000, { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return t('solveTime', { seconds });
}

/** Returns the player's name, followed by their tag if another of `players` has the same name. */
export function formatUniqueName(player: NamedPlayer, players: readonly NamedPlayer[]): string {
  const name = formatName(player.name);
  return hasNamesake(player, players) ? `${name} ${getPlayerTag(player.playerId)}` : name;
}
