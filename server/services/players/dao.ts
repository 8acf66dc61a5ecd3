// A player's partition: their profile, and an index of every game that stores their id.
import { formatSubjectKey, parseSubjectKey, type Subject } from '../../../shared/engine/codes.ts';
import type { Participation } from '../../engine/registry/stored-games.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Key } from '../../engine/transactions/records.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';

/** The kind of partition that holds a player. Its code is their id. */
export const PLAYER = 'player';

const MAX_EARLIER_NAMES = 10;

export interface Profile {
  name?: string;
  description?: string;
  /** Newest first. Old boards still show them, so an operator may search by one. */
  earlierNames?: string[];
  /** The kinds of game that they have appeared in. */
  kinds?: string[];
  /** The wall time of the latest change to the partition by `addGame` or `rename`. */
  at: number;
  /** When they asked to be forgotten, in settled time, while the deletion is in progress. */
  forgetting?: number;
}

/** A player's role in one game. */
export type Entry = Pick<Participation, 'owns' | 'day'>;

export const PROFILE: Key<Profile> = 'profile';

/** Followed by a game's `subjectKey`. */
const ENTRIES: Key<Entry> = 'in/';

/** The games that are puzzles of the day, by the start of their day. */
export const DAYS_INDEX = 'days';

/** The player's games of one kind, by the time they joined each. */
export function getGamesIndex(game: string): string {
  return `games/${game}`;
}

/** Those among them that the player published or hosts. */
export function getOwnedGamesIndex(game: string): string {
  return `own/${game}`;
}

export function getPlayerPartition(playerId: string): string {
  return formatSubjectKey({ game: PLAYER, code: playerId });
}

export function extractPlayerIds(partitions: string[]): string[] {
  return partitions.map(parseSubjectKey).flatMap(({ game, code }) => (game === PLAYER ? code : []));
}

export function getEntryKey(subject: Subject): Key<Entry> {
  return ENTRIES + formatSubjectKey(subject);
}

/** Returns the profile to save with it. */
export function saveEntry(tx: Transaction, profile: Profile, subject: Subject, entry: Entry, at: number): Profile {
  const member = formatSubjectKey(subject);
  tx.put(getEntryKey(subject), { owns: entry.owns || undefined, day: entry.day });
  tx.index('set', getGamesIndex(subject.game), member, at);
  if (entry.day) tx.index('set', DAYS_INDEX, member, Date.parse(entry.day));
  if (entry.owns) tx.index('set', getOwnedGamesIndex(subject.game), member, at);
  return { ...profile, kinds: [...new Set([...(profile.kinds ?? []), subject.game])] };
}

export function removeEntry(tx: Transaction, subject: Subject): void {
  tx.put(getEntryKey(subject), undefined);
  for (const index of [DAYS_INDEX, getGamesIndex(subject.game), getOwnedGamesIndex(subject.game)]) {
    tx.index('remove', index, formatSubjectKey(subject));
  }
}

/** Removes a game that no longer stores the player's id from their index, if they still have one. */
export async function deleteEntry(db: Database, playerId: string, subject: Subject): Promise<void> {
  await db.transact(getPlayerPartition(playerId), async (tx) => {
    const [entry] = await tx.get(getEntryKey(subject));
    if (entry) removeEntry(tx, subject);
  });
}

export async function readProfile(db: Database, playerId: string): Promise<Profile | undefined> {
  return (await db.read(getPlayerPartition(playerId), [PROFILE])).values[0];
}

/** A game in a player's index, with its score there. */
export type IndexedGame = Subject & Entry & { at: number };

/** The games in one of a player's indexes, newest first. */
export async function readGames(
  db: Database,
  playerId: string,
  index: string,
  range: { skip: number; take: number } | { min: number } = { min: 0 },
): Promise<IndexedGame[]> {
  const { lists } = await db.read(getPlayerPartition(playerId), [], [{ index, join: ENTRIES, ...range }]);
  return lists[0].map(({ member, score, value }) => ({ ...parseSubjectKey(member), ...value, at: score }));
}

/** Returns the same profile if nothing changes. Absent fields of `changes` keep their values. */
export function applyDisplayProfile(profile: Profile, changes: Pick<Profile, 'name' | 'description'>): Profile {
  const { name = profile.name, description = profile.description } = changes;
  if (name === profile.name && description === profile.description) return profile;
  return addEarlierName({ ...profile, name, description }, profile.name);
}

export function addEarlierName(profile: Profile, earlierName: string | undefined): Profile {
  const names = new Set([earlierName, ...(profile.earlierNames ?? [])]);
  const earlierNames = [...names].flatMap((name) => (name && name !== profile.name ? name : []));
  return { ...profile, earlierNames: earlierNames.length > 0 ? earlierNames.slice(0, MAX_EARLIER_NAMES) : undefined };
}
