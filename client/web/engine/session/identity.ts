// Resolves this tab's player as the page loads: the device's current player, unless the tab has its own.
import { nanoid } from 'nanoid';
import { TOKEN_PATTERN } from '../../../../shared/engine/bounds.ts';
import { deviceStorage, type TextStorage, tabStorage, withPrefix } from './storage.ts';

/** A URL fragment is never sent to a server, so a token in it stays out of every log. */
export const PLAYER_FRAGMENT = '#player=';
export const NEW_PLAYER = 'new';

/** Key in `playerStorage`, set once the player has seen or declined their private link. */
export const LINK_OFFERED = 'link-offered';

/** Returns the part of `storage` that belongs to the player with `playerToken`. */
export function getPlayerStorage(playerToken: string, storage = deviceStorage): TextStorage {
  return withPrefix(storage, `player.${playerToken}.`);
}

/** Generates a token and registers it on this device, so that the menu can return to it. */
export function createPlayer(): string {
  const playerToken = nanoid();
  getPlayerStorage(playerToken).set('registered', 'yes');
  return playerToken;
}

function readLinkedToken(): string | undefined {
  return location.hash.startsWith(PLAYER_FRAGMENT) ? location.hash.slice(PLAYER_FRAGMENT.length) : undefined;
}

const linkedToken = readLinkedToken();
if (linkedToken !== undefined) history.replaceState(history.state, '', location.pathname + location.search);
// Following a link that differs only in its fragment does not load the page again.
addEventListener('hashchange', () => readLinkedToken() && location.reload());

if (linkedToken === NEW_PLAYER && !tabStorage.get('token')) tabStorage.set('token', createPlayer());

/** The storage that holds this tab's token. */
export const tokenStorage = tabStorage.get('token') ? tabStorage : deviceStorage;

export const token =
  [tokenStorage.get('token'), linkedToken].find((candidate) => TOKEN_PATTERN.test(candidate ?? '')) ?? nanoid();

/** False if the browser blocks storage: the player then lasts only as long as the tab. */
export const isTokenSaved = tokenStorage.set('token', token);

/** The player's data that ends with the tab. */
export const playerTabStorage = getPlayerStorage(token, tabStorage);

/** A guest opened their private link "in this tab only", and leaves nothing on the device. */
export const isGuest = tokenStorage === tabStorage && getPlayerStorage(token).keys().length === 0;

/** The player's persistent data. */
export const playerStorage = isGuest ? playerTabStorage : getPlayerStorage(token);

// Earlier releases stored these keys beside the token.
for (const key of ['name', 'description', 'games', 'editor.draft']) {
  const value = tokenStorage.get(key);
  if (!value) continue;
  // Removed first, since a nearly full storage has no room for two copies.
  tokenStorage.set(key);
  playerStorage.set(key, value);
}

if (linkedToken === token) playerStorage.set(LINK_OFFERED, 'yes');

/** The token of a private link that was opened where another player is current. The user chooses between the two. */
export const offeredToken = linkedToken === token || linkedToken === NEW_PLAYER ? undefined : linkedToken;

// After a switch of player, other tabs and pages restored from the back-forward cache must not keep the old one.
for (const event of ['storage', 'pageshow']) {
  addEventListener(event, () => (tokenStorage.get('token') ?? token) !== token && location.reload());
}
