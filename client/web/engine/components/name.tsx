import './name.css';
import type { VNode } from 'preact';
import { getPlayerTag, hasNamesake, type NamedPlayer } from '../../../../shared/engine/namesakes.ts';
import { formatName } from '../i18n/format.ts';
import { createTranslator } from '../i18n/translator.ts';

const t = createTranslator('shell');

/** Derives a colour from `playerId`, so it is equal on every screen. Text on it uses `--ink`. */
export function getPlayerColour(playerId: string): string {
  const hue = [...playerId].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 359, 0);
  return `hsl(${hue} 75% 74%)`;
}

/** The text of `Name`, for a message's parameter. */
export function formatPlayerName(player: NamedPlayer, among: readonly NamedPlayer[]): string {
  const name = formatName(player.name);
  return hasNamesake(player, among) ? `${name} ${getPlayerTag(player.playerId)}` : name;
}

export function getInitial(name: string): string {
  return [...name.toUpperCase()][0] ?? '';
}

/** A player's token and truncated name. If another player in `among` has the same name, a tag follows. */
export function Name({ player, among = [] }: { player: NamedPlayer; among?: readonly NamedPlayer[] }): VNode {
  const { playerId, name, bot } = player;
  const displayName = formatName(name);
  return (
    <span class="name" translate={false}>
      <i
        aria-hidden="true"
        data-initial={getInitial(name && displayName)}
        style={{ background: getPlayerColour(playerId) }}
      />
      <bdi>{displayName}</bdi>
      {hasNamesake(player, among) && <small>{getPlayerTag(playerId)}</small>}
      {bot && <small>{t('bot')}</small>}
    </span>
  );
}
