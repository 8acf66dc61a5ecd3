export interface NamedPlayer {
  playerId: string;
  name: string;
  bot?: boolean;
}

export function hasNamesake({ playerId, name }: NamedPlayer, players: readonly NamedPlayer[]): boolean {
  return players.some((other) => other.name === name && other.playerId !== playerId);
}

/** A suffix that distinguishes two players with the same name. */
export function getPlayerTag(playerId: string): string {
  return `#${playerId.slice(0, 3)}`;
}

/** The display name of a forgotten player. */
export const ANONYMOUS_NAME = 'Anonymous';
