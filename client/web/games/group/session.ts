// Signs pupils in and out. Each login card is a player of its own, who leaves nothing on a device after signing out.
import { client } from '../../engine/session/connection.ts';
import { token as currentToken, getPlayerStorage, playerStorage } from '../../engine/session/identity.ts';
import { erasePlayer, switchPlayer } from '../../engine/session/players.ts';
import { CLASS_KEY } from './class-key.ts';

/** Reloads as the pupil whose `loginCode` it is, on their class's page. */
export async function startPupilSession(loginCode: string): Promise<void> {
  const { token, group } = await client.send('login.redeem', { loginCode });
  if (playerStorage.get(CLASS_KEY) && token !== currentToken) erasePlayer();
  getPlayerStorage(token).set(CLASS_KEY, group);
  history.replaceState(history.state, '', `c/${group}`);
  switchPlayer(token);
}

export function endPupilSession(): void {
  erasePlayer();
  location.replace('login');
}
