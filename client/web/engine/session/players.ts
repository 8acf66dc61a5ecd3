// The players who share this browser. The current one is resolved as the page loads, so a switch reloads it.
import { createPlayer, getPlayerStorage, playerTabStorage, token, tokenStorage } from './identity.ts';
import { readProfile } from './profile.ts';
import { clearStorage, deviceStorage, tabStorage } from './storage.ts';

export interface KnownPlayer {
  token: string;
  name: string;
}

/** Returns every other player with data on this device, sorted by name. */
export function listOtherPlayers(): KnownPlayer[] {
  const tokens = new Set(deviceStorage.keys().flatMap((key) => /^player\.([^.]+)\./.exec(key)?.[1] ?? []));
  tokens.delete(token);
  return [...tokens]
    .map((otherToken) => ({ token: otherToken, name: readProfile(getPlayerStorage(otherToken)).name }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** Reloads as `nextToken`'s player. By default it applies to the device, or only to a tab that has its own player. */
export function switchPlayer(nextToken = createPlayer(), scope = tokenStorage): void {
  clearStorage(playerTabStorage);
  tabStorage.set('token');
  scope.set('token', nextToken);
  location.reload();
}

/** Removes all of the player's data from this browser. The next page load has a new player. */
export function erasePlayer(): void {
  clearStorage(getPlayerStorage(token));
  clearStorage(playerTabStorage);
  for (const storage of [deviceStorage, tabStorage]) {
    if (storage.get('token') === token) storage.set('token', createPlayer());
  }
}
