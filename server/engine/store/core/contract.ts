/** A stored record is a random version of this length, followed by text that is opaque to the store. */
export const VERSION_LENGTH = 8;

/** The version that a check expects of a record that does not exist. */
export const ABSENT = '';

/**
 * A range of index entries, highest score first. With `join`, each entry includes the record whose key is `join` plus
 * its member. `count` returns one entry with no member, whose score is the number of entries strictly between two
 * finite bounds.
 */
export type Range = { index: string; join?: string } & (
  | { skip: number; take: number }
  | { min: number }
  | { count: { above: number; below: number } }
);

export interface Entry {
  member: string;
  score: number;
  record?: string;
}

export interface Query {
  partition: string;
  keys: readonly string[];
  ranges: readonly Range[];
}

/** The result of a query, read atomically. */
export interface Snapshot {
  /** The number of the partition's latest commit, or 0 if it holds nothing. */
  seq: number;
  records: (string | undefined)[];
  ranges: Entry[][];
}

/**
 * - `set` sets the member's score.
 * - `add` adds to its score, from 0.
 * - `rank` sets an integer score below 2^20, plus a fraction that orders the member after earlier ones with that score.
 * - `remove` removes the member.
 */
export type IndexChange = [op: 'set' | 'add' | 'rank' | 'remove', index: string, member: string, score: number];

/** The gap between two members that `rank` gave the same integer score. With 20 bits of score, this is exact in a double. */
export const RANK_GAP = 2 ** -32;

/** Redis's Lua unpacks at most 7,999 values at once. */
export const MAX_WRITES = 3000;

/** Applied atomically. */
export interface Commit {
  partition: string;
  /** At most `MAX_WRITES`. The versions that the records must still have. */
  checks: [key: string, version: string][];
  /** At most `MAX_WRITES`, and each key once. Null deletes. */
  writes: [key: string, record: string | null][];
  indexChanges: IndexChange[];
  /** The partition's next deadline. Null clears it, and undefined leaves it unchanged. */
  wakeAt?: number | null;
  /** Deletes the whole partition instead of writing. Subscribers receive an event with `seq` 0. */
  erase?: boolean;
  /** The event for subscribers. It may be delivered by reference, so it must not be mutated. */
  event?: object;
}

/** Redis does not roll back a script that fails halfway, so input that could make it fail is rejected first. */
export function rejectInvalidCommit({ checks, writes, indexChanges, wakeAt }: Commit): Promise<never> | undefined {
  if (Math.max(checks.length, writes.length) > MAX_WRITES) {
    return Promise.reject(new RangeError(`A commit can check and write at most ${MAX_WRITES} records.`));
  }
  if (!Number.isFinite(wakeAt ?? 0) || indexChanges.some((change) => !Number.isFinite(change[3]))) {
    return Promise.reject(new RangeError('A score or a deadline must be a finite number.'));
  }
  return undefined;
}

export interface Dump {
  partition: string;
  wakeAt: number | null;
  records: [key: string, record: string][];
  entries: [index: string, member: string, score: number][];
}

export interface CommitListener {
  /** Called for each commit to a followed partition. Events usually arrive in order, but one may be missing or late. */
  onCommit(partition: string, seq: number, event: unknown): void;
  /** Called after a reconnection: no partition is followed any more, and earlier reads may have been rolled back. */
  reset(): void;
}

/**
 * Partitions of versioned records and sorted indexes, independent of any game. Records are arbitrary text, stored as
 * UTF-8. Written keys must not contain `#`. Keys that are only read may contain anything.
 */
export interface Store {
  /** The data's location for messages. It never includes a password. */
  readonly location: string;
  /** True while a Redis replica lacks acknowledged writes, and automatic failover is suspended until it has them. */
  readonly isFailoverSuspended?: boolean;
  read(query: Query): Promise<Snapshot>;
  /** Returns the commit's `seq` once it is durable, or `conflict` if a check failed and nothing changed. */
  commit(commit: Commit): Promise<number | 'conflict'>;
  /** Returns up to `limit` partitions whose deadline is at or before `now`. */
  listDuePartitions(now: number, limit: number): Promise<string[]>;
  /** Returns the store's clock, which is the time reference for all its servers. */
  getTime(): Promise<number>;

  /** Sets the store's only listener. */
  listen(listener: CommitListener): void;
  /** Once this resolves, the listener receives the partition's commits. It is idempotent. */
  follow(partition: string): Promise<void>;
  unfollow(partition: string): void;

  listPartitions(): Promise<string[]>;
  /** Returns an atomic snapshot of the whole partition. */
  dump(partition: string): Promise<Dump>;
  close(): Promise<void>;
}

/** The store timed out or could not write. A commit that fails with this error may or may not have been applied. */
export class StoreUnavailable extends Error {}

/** The timeout of a store operation. It leaves time to answer `unavailable` within 2 s. */
export const STORE_TIMEOUT_MS = 1500;
