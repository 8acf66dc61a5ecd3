import { playerStorage } from '../../engine/session/identity.ts';
import { createObservable } from '../../engine/session/observable.ts';

const STORAGE_KEY = 'awaited';
const MAX_PENDING_RACES = 3;

/** The codes of the player's invitations and rematches that have not started, newest first. */
export const pendingRaces = createObservable<string[]>(playerStorage.get(STORAGE_KEY)?.match(/\w+/g) ?? []);

export function setRacePending(race: string, isPending: boolean): void {
  const others = pendingRaces.get().filter((other) => other !== race);
  const races = (isPending ? [race, ...others] : others).slice(0, MAX_PENDING_RACES);
  playerStorage.set(STORAGE_KEY, races.join(' ') || undefined);
  pendingRaces.set(races);
}
