// The browser's copy of the player's public name and description. The server's record takes precedence.
import { pickRandom } from '../../../../shared/engine/random.ts';
import { playerStorage } from './identity.ts';
import { createObservable } from './observable.ts';
import { type TextStorage, withPrefix } from './storage.ts';

export interface Profile {
  name: string;
  description: string;
}

const GENERATED_NAME_KEY = 'made-up-name';
const NAME_WORDS = ['Bold Sly Lucky Quiet Dizzy Merry Rusty Wary', 'Newt Moth Badger Owl Toad Fox Mole Raven'];

/** Holds the profile last typed for a party or a group. Public play never sends it unless the player confirms it. */
const privateStorage = withPrefix(playerStorage, 'private.');

const profile = createObservable(readProfile());
addEventListener('storage', () => profile.set({ ...profile.get(), ...readSavedProfile(playerStorage) }));

/** Returns the public profile, and re-renders the component when it changes. */
export const useProfile = profile.use;

/** False until the first `player.look` has been answered. Nothing may send the profile unprompted before that. */
export const isProfileLoaded = createObservable(false);

/** A player without a name gets a generated one, so that they can play without typing. */
export function readProfile(storage = playerStorage): Profile {
  return readSavedProfile(storage) ?? { name: getGeneratedName(storage), description: '' };
}

export function saveProfile(next: Profile): void {
  writeProfile(playerStorage, next);
  profile.set(readProfile());
}

/** Removes every name of the player from this browser, and generates a new one. */
export function resetProfile(): void {
  for (const storage of [playerStorage, privateStorage]) writeProfile(storage, {});
  playerStorage.set(GENERATED_NAME_KEY);
  profile.set(readProfile());
}

export function readPrivateProfile(): Profile | undefined {
  return readSavedProfile(privateStorage);
}

export function savePrivateProfile(next: Profile): void {
  writeProfile(privateStorage, next);
}

function readSavedProfile(storage: TextStorage): Profile | undefined {
  const name = storage.get('name');
  return name ? { name, description: storage.get('description') ?? '' } : undefined;
}

function writeProfile(storage: TextStorage, { name, description }: Partial<Profile>): void {
  storage.set('name', name);
  storage.set('description', description);
}

function getGeneratedName(storage: TextStorage): string {
  const name =
    storage.get(GENERATED_NAME_KEY) ?? NAME_WORDS.map((words) => pickRandom(Math.random, words.split(' '))).join(' ');
  storage.set(GENERATED_NAME_KEY, name);
  return name;
}
