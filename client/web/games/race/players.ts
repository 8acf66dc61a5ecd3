import { BOT_IDS, getBotPlayerId } from '../../../../shared/games/race/opponents.ts';
import type { RaceView } from '../../../../shared/games/race/protocol.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';

const t = createTranslator('raceMenu');

export type RacePlayer = RaceView['players'][number];

/** Returns undefined for a spectator. */
export function findOwnPlayer<Player extends { playerId: string }>(view: { players: Player[] }): Player | undefined {
  return view.players.find(({ playerId }) => playerId === client.playerId);
}

export function findOpponent<Player extends { playerId: string }>(view: { players: Player[] }): Player | undefined {
  return view.players.find(({ playerId }) => playerId !== client.playerId);
}

export function sortOwnPlayerFirst(view: RaceView): RacePlayer[] {
  return view.players[1] === findOwnPlayer(view) ? view.players.toReversed() : view.players;
}

/** Replaces a built-in bot's name with the one in the page's language. */
export function translateBotName<Player extends { playerId: string; name: string }>(player: Player): Player {
  const botId = BOT_IDS.find((id) => getBotPlayerId(id) === player.playerId);
  return botId ? { ...player, name: t(`botName_${botId}`) } : player;
}

export function isSolo({ phase, players }: RaceView): boolean {
  return phase !== 'waiting' && players.length === 1;
}

/** Returns whether the race can be claimed against a player who stays away. */
export function isClaimable(view: RaceView): boolean {
  return !isSolo(view) && view.origin !== 'bot' && view.origin !== 'hosted';
}
