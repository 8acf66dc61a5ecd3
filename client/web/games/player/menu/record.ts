// Synchronises the browser's copy of the player with the server's record.
import type { PlayerView } from '../../../../../shared/games/player/protocol.ts';
import { client } from '../../../engine/session/connection.ts';
import { playerStorage } from '../../../engine/session/identity.ts';
import { createObservable } from '../../../engine/session/observable.ts';
import {
  isProfileLoaded,
  readPrivateProfile,
  readProfile,
  resetProfile,
  saveProfile,
} from '../../../engine/session/profile.ts';
import { canPublish, ownMazes } from '../../maze/editor/own-mazes.ts';

/** Key in `tabStorage`, set from a deletion until its notice is shown. */
export const JUST_DELETED = 'just-deleted';

/** The latest answer to `player.look`. */
export const playerRecord = createObservable<PlayerView | undefined>(undefined);

let isFetching = false;

export async function fetchPlayerRecord(): Promise<void> {
  if (isFetching) return;
  isFetching = true;
  const savedBefore = serializeSavedProfile();
  const record = await client.send('player.look', {}).catch(() => undefined);
  isFetching = false;
  if (record) {
    // A profile that was saved during the request is newer than the answer.
    if (serializeSavedProfile() === savedBefore) applyServerProfile(record);
    ownMazes.set(record.mazes);
    canPublish.set(record.policy.publishing);
    playerRecord.set(record);
  }
  isProfileLoaded.set(true);
}

function applyServerProfile({ name, description = '', parties, mazes }: PlayerView): void {
  // A name is saved only after the server has accepted it. If the server has no trace of the player, they were deleted.
  const hasSavedName = playerStorage.get('name') || readPrivateProfile();
  if (name) saveProfile({ name, description });
  else if (hasSavedName && parties.length + mazes.length === 0) resetProfile();
}

function serializeSavedProfile(): string {
  return JSON.stringify([playerStorage.get('name'), readProfile(), readPrivateProfile()]);
}

// The player may have been renamed or deleted on another device, or while this one was offline.
const refreshIfVisible = (): unknown => document.hidden || fetchPlayerRecord();
addEventListener('focus', refreshIfVisible);
document.addEventListener('visibilitychange', refreshIfVisible);
client.on('hello', refreshIfVisible);
client.on('forgotten', resetProfile);
