import { playerStorage } from './identity.ts';

const MAX_RECENT_GAMES = 4;

/** Returns the paths of the games that the player can resume, newest first. */
export function listRecentGames(): string[] {
  // A stored path may begin with a slash.
  return playerStorage.get('games')?.match(/\w\S+/g) ?? [];
}

export function updateRecentGames(path: string, isResumable: boolean): void {
  const others = listRecentGames().filter((other) => other !== path);
  playerStorage.set('games', (isResumable ? [path, ...others] : others).slice(0, MAX_RECENT_GAMES).join(' '));
}
