import { setTimeout } from 'node:timers/promises';
import type { RootDatabase } from 'lmdb';
import { runInSlices } from '../../runtime/slices.ts';
import { createStoreBatcher } from '../core/batcher.ts';
import {
  type Commit,
  type CommitListener,
  type Dump,
  type Query,
  rejectInvalidCommit,
  type Snapshot,
  type Store,
  StoreUnavailable,
} from '../core/contract.ts';
import { Subscriptions } from '../core/subscriptions.ts';
import type { DataDirectory } from './data-directory.ts';
import { Tables } from './tables.ts';

/** LMDB prints every failed write, so on a full disk writes are retried at this interval. */
const RECOVERY_INTERVAL_MS = 1000;

/** After a failed write the store is unavailable until this many bytes fit, since small writes may keep succeeding. */
const PROBE_BYTES = 1024 * 1024;
const PROBE_KEY = 'trial';

/** Reading a truncated file kills the process, so its size is checked first, at most once in this interval. */
const FILE_CHECK_MS = 5;

export class EmbeddedStore implements Store {
  readonly location: string;
  readonly #directory: DataDirectory;
  readonly #commits = createStoreBatcher((commits: Commit[]) => this.#commitAll(commits));
  readonly #subscriptions = new Subscriptions();
  #db: RootDatabase<string> | undefined;
  #checkedAt = 0;
  #hasClaimed = false;
  #isClosed = false;

  constructor(directory: DataDirectory) {
    this.location = directory.path;
    this.#directory = directory;
    this.#db = directory.open();
  }

  /** Registers this store as the directory's only server. */
  claim(): void {
    this.#directory.claim(this.#database);
    this.#hasClaimed = true;
  }

  get #database(): RootDatabase<string> {
    if (!this.#isClosed && performance.now() - this.#checkedAt > FILE_CHECK_MS) this.#checkFile();
    if (this.#db) return this.#db;
    throw this.#createUnavailableError();
  }

  get #tables(): Tables {
    return new Tables(this.#database);
  }

  async read(query: Query): Promise<Snapshot> {
    return this.#tables.read(query);
  }

  commit(commit: Commit): Promise<number | 'conflict'> {
    return rejectInvalidCommit(commit) ?? this.#commits.add(commit);
  }

  async listDuePartitions(now: number, limit: number): Promise<string[]> {
    return this.#tables.listDuePartitions(now, limit);
  }

  async getTime(): Promise<number> {
    return Date.now();
  }

  listen(listener: CommitListener): void {
    this.#subscriptions.listener = listener;
  }

  async follow(partition: string): Promise<void> {
    this.#subscriptions.partitions.add(partition);
  }

  unfollow(partition: string): void {
    this.#subscriptions.partitions.delete(partition);
  }

  async listPartitions(): Promise<string[]> {
    return runInSlices(this.#tables.listPartitions());
  }

  async dump(partition: string): Promise<Dump> {
    const dump = await runInSlices(this.#tables.dump(partition));
    this.#checkFile();
    return dump;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#closeDatabase();
    this.#directory.release();
  }

  async #commitAll(commits: Commit[]): Promise<(number | 'conflict')[]> {
    const tables = this.#tables;
    // Unlike `transaction`, a child transaction is rolled back if it throws.
    const results = await this.#database
      .childTransaction(() => {
        tables.collectGarbage();
        return commits.map((commit) => tables.apply(commit));
      })
      .catch((error) => this.#handleWriteError(error));
    this.#checkFile();
    this.#subscriptions.notify(commits, results);
    return results;
  }

  #checkFile(): void {
    // If the check throws, the next operation must check again.
    this.#checkedAt = 0;
    this.#directory.checkUnchanged();
    this.#checkedAt = performance.now();
  }

  #handleWriteError(error: unknown): never {
    if (!isFailedWrite(error)) throw error;
    void this.#recover();
    throw this.#createUnavailableError();
  }

  /** After some failed writes, LMDB rejects every operation until it is reopened. */
  async #recover(): Promise<void> {
    await this.#closeDatabase();
    while (!this.#db && !this.#isClosed) {
      await setTimeout(RECOVERY_INTERVAL_MS);
      if (!this.#isClosed) this.#db = await this.#tryReopen();
    }
    if (this.#isClosed) await this.#closeDatabase();
  }

  /** Returns undefined if the disk is still full. */
  async #tryReopen(): Promise<RootDatabase<string> | undefined> {
    let db: RootDatabase<string> | undefined;
    try {
      db = this.#directory.reopen();
      await db.put(PROBE_KEY, ' '.repeat(PROBE_BYTES));
      await db.remove(PROBE_KEY);
      if (this.#hasClaimed) this.#directory.claim(db);
      return db;
    } catch (error) {
      isFailedWrite(error);
      await db?.close();
      return undefined;
    }
  }

  async #closeDatabase(): Promise<void> {
    const db = this.#db;
    this.#db = undefined;
    await db?.close();
  }

  #createUnavailableError(): StoreUnavailable {
    return new StoreUnavailable(
      this.#isClosed ? 'The store is closed.' : `Cannot write to ${this.location}: check whether its disk is full.`,
    );
  }
}

/** Also handles LMDB's `commitError` promise, whose unhandled rejection would end the process. */
function isFailedWrite(error: unknown): boolean {
  const { commitError } = error as { commitError?: Promise<never> };
  commitError?.catch(() => {});
  return commitError !== undefined;
}
