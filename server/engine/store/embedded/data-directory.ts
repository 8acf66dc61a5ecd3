import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  realpathSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { open, type RootDatabase } from 'lmdb';
import { getErrorMessage, OperatorError } from '../../runtime/operator-error.ts';
import { StoreUnavailable } from '../core/contract.ts';
import { findHeaderCorruption, findPageCorruption } from './corruption.ts';

const SERVER_KEY = 'server';

/** The real paths that a server in this process has claimed. LMDB's reader list cannot tell two of them apart. */
const claimedPaths = new Set<string>();

/** More than LMDB's two files take when they are new. */
const NEW_STORE_BYTES = 256 * 1024;

/** The directory that holds LMDB's data and lock files, with the checks on them. */
export class DataDirectory {
  readonly path: string;
  readonly #dataFile: string;
  readonly #lockFile: string;
  readonly #readOnly: boolean;
  /** The data file's metadata at the last successful check. */
  #lastStats: Stats | undefined;
  /** A reader that cannot write the lock file is invisible to a server, which may then reuse the pages that it reads. */
  #isUnlocked = false;
  #claimedPath: string | undefined;

  constructor(path: string, readOnly = false) {
    this.path = resolve(path);
    this.#dataFile = join(this.path, 'data.mdb');
    this.#lockFile = join(this.path, 'lock.mdb');
    this.#readOnly = readOnly;
  }

  /** Also true if the data file has been deleted and the lock file remains. */
  get hasStore(): boolean {
    return existsSync(this.#dataFile) || existsSync(this.#lockFile);
  }

  /** Creates a store if there is none. Throws on a corrupt one without modifying it. */
  open(): RootDatabase<string> {
    const db = this.#withOperatorErrors(() => {
      this.#prepare();
      return this.#openDatabase();
    });
    try {
      this.#lastStats ??= statSync(this.#dataFile);
      this.#checkPages(db);
    } catch (error) {
      void db.close();
      throw error;
    }
    return db;
  }

  /** Opens a store that was open before, skipping the corruption check. */
  reopen(): RootDatabase<string> {
    this.checkUnchanged();
    return this.#openDatabase();
  }

  /** Throws unless the data file is still the open one. Writes to a deleted file succeed, and are lost at exit. */
  checkUnchanged(): void {
    const [lastStats, stats] = [this.#lastStats, statSync(this.#dataFile, { throwIfNoEntry: false })];
    if (!lastStats || !stats || stats.ino !== lastStats.ino || stats.size < lastStats.size) {
      throw new StoreUnavailable(
        `${this.#dataFile} has been deleted, replaced or truncated while in use: stop the server, and restore a backup into a new directory.`,
      );
    }
    if (this.#isUnlocked && stats.mtimeMs !== lastStats.mtimeMs) {
      throw new OperatorError(
        `A server is writing to ${this.path}, which is read-only here: stop it, or run this with permission to write lock.mdb.`,
      );
    }
    this.#lastStats = stats;
  }

  /**
   * Throws if another server uses the directory, since the two would miss each other's commits. LMDB lists the
   * processes that have it open and detects dead ones by a file lock, so a killed server leaves no stale claim.
   */
  claim(db: RootDatabase<string>): void {
    const realPath = realpathSync(this.path);
    if (!this.#claimedPath && claimedPaths.has(realPath)) {
      throw new OperatorError(
        `Another server in this process is using ${this.path}: close it, give each its own "data" directory, or give both "redis" to share their games.`,
      );
    }
    const ownPid = String(process.pid);
    // A read adds this process to LMDB's reader list.
    db.get(SERVER_KEY);
    this.#withOperatorErrors(() =>
      db.transactionSync(() => {
        db.readerCheck();
        const holderPid = db.get(SERVER_KEY);
        if (holderPid === ownPid) return;
        if (holderPid && new RegExp(`^\\s*${holderPid}\\s`, 'm').test(db.readerList())) {
          throw new OperatorError(
            `Another server (process ${holderPid}) is using ${this.path}: stop it, choose another directory with --data, or give both --redis to share their games.`,
          );
        }
        db.putSync(SERVER_KEY, ownPid);
      }),
    );
    this.#claimedPath = realPath;
    claimedPaths.add(realPath);
  }

  /** Lets another server in this process claim the directory. */
  release(): void {
    if (this.#claimedPath) claimedPaths.delete(this.#claimedPath);
    this.#claimedPath = undefined;
  }

  #prepare(): void {
    const hasLock = existsSync(this.#lockFile);
    if (this.#readOnly) {
      this.#isUnlocked = !isWritable(hasLock ? this.#lockFile : this.path);
    } else {
      mkdirSync(this.path, { recursive: true, mode: 0o700 });
      for (const path of [this.path, this.#dataFile, this.#lockFile].filter(existsSync))
        accessSync(path, constants.W_OK);
    }
    if (this.hasStore) {
      this.#lastStats = statSync(this.#dataFile, { throwIfNoEntry: false });
      this.#throwIfCorrupt(this.#lastStats ? findHeaderCorruption(this.#dataFile) : 'is missing');
    }
    if (hasLock || this.#isUnlocked) return;
    // LMDB writes a new lock file through a memory map, where a full disk raises a signal instead of an error.
    const probeFile = join(this.path, `${process.pid}.tmp`);
    try {
      writeFileSync(probeFile, Buffer.alloc(NEW_STORE_BYTES), { flush: true });
    } finally {
      rmSync(probeFile, { force: true });
    }
  }

  #openDatabase(): RootDatabase<string> {
    return open({
      path: this.path,
      noSubdir: false,
      encoding: 'string',
      readOnly: this.#readOnly,
      // Without overlapping syncs, a write that has resolved is on the disk.
      overlappingSync: false,
      // LMDB's event-turn batches reject a promise that callers cannot handle, so a full disk would end the process.
      eventTurnBatching: false,
    });
  }

  #checkPages(db: RootDatabase<string>): void {
    let readTransaction: { done(): void };
    try {
      readTransaction = db.useReadTransaction();
    } catch {
      // LMDB's reader list cannot hold two processes with the same id.
      throw new OperatorError(
        `Another container seems to be using ${this.path}: stop it, or run this inside that container.`,
      );
    }
    const problem = findPageCorruption(this.#dataFile);
    readTransaction.done();
    this.checkUnchanged();
    this.#throwIfCorrupt(problem);
  }

  #throwIfCorrupt(problem: string | undefined): void {
    if (!problem) return;
    throw new OperatorError(
      `${this.#dataFile} ${problem}: move that directory aside, and restore a backup with "mazemind restore FILE" or start again with no games.`,
    );
  }

  #withOperatorErrors<Result>(operation: () => Result): Result {
    try {
      return operation();
    } catch (error) {
      if (error instanceof OperatorError) throw error;
      const reason = getErrorMessage(error);
      const remedy = /space|quota|too large/i.test(reason)
        ? 'its disk is full, so free some space or choose another directory with --data'
        : `choose a ${this.#readOnly ? 'readable' : 'writable'} directory with --data`;
      throw new OperatorError(
        `Cannot ${this.#readOnly ? 'read the' : 'store'} data in ${this.path} (${reason}): ${remedy}.`,
      );
    }
  }
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
