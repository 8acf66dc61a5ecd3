import type { Key, RootDatabase } from 'lmdb';
import { nanoid } from 'nanoid';
import type { Steps } from '../../runtime/slices.ts';
import {
  ABSENT,
  type Commit,
  type Dump,
  type Entry,
  type IndexChange,
  type Query,
  RANK_GAP,
  type Range,
  type Snapshot,
  VERSION_LENGTH,
} from '../core/contract.ts';

// One LMDB database holds all the tables, distinguished by the first window of each key.
const SEQ = 'q'; //      partition → seq
const RECORD = 'r'; //   prefix, key → record
const SCORE = 'm'; //    prefix, index, member → score
const ORDER = 'o'; //    prefix, index, score, member
const DEADLINE = 'w'; // partition → time
const DUE = 'a'; //      time, partition

// A partition's prefix is its name, until it is erased with more rows than one commit should delete. Its old rows then
// become garbage, which later commits delete incrementally, and it gets a new prefix.
const PREFIX = 'p'; //   partition → prefix
const GARBAGE = 'g'; //  prefix

/** About a millisecond's work. */
const MAX_DELETIONS_PER_COMMIT = 1000;

/** Sorts after any key component. */
const LAST = Buffer.from([0xff]);

/** The store's operations on LMDB. `apply` and `collectGarbage` must be called inside a write transaction. */
export class Tables {
  readonly #db: RootDatabase<string>;

  constructor(db: RootDatabase<string>) {
    this.#db = db;
  }

  read({ partition, keys, ranges }: Query): Snapshot {
    const prefix = this.#getPrefix(partition);
    return {
      seq: this.#readNumber([SEQ, partition]) ?? 0,
      records: keys.map((key) => this.#db.get([RECORD, prefix, key])),
      ranges: ranges.map((range) => this.#readEntries(prefix, range)),
    };
  }

  apply({ partition, checks, writes, indexChanges, wakeAt, erase }: Commit): number | 'conflict' {
    const prefix = this.#getPrefix(partition);
    for (const [key, version] of checks) {
      if ((this.#db.get([RECORD, prefix, key]) ?? ABSENT).slice(0, VERSION_LENGTH) !== version) return 'conflict';
    }
    if (erase) return this.#erase(partition, prefix);
    for (const [key, record] of writes) this.#write([RECORD, prefix, key], record);
    for (const change of indexChanges) this.#changeIndex(prefix, change);
    if (wakeAt !== undefined) this.#setDeadline(partition, wakeAt);
    const seq = (this.#readNumber([SEQ, partition]) ?? 0) + 1;
    this.#write([SEQ, partition], seq);
    return seq;
  }

  /** Deletes some rows of erased partitions, if any are left. */
  collectGarbage(): void {
    const [key] = this.#listKeys({ ...getPrefixRange(GARBAGE), limit: 1 });
    if (key && this.#deleteRows(String(key[1]))) this.#write(key, null);
  }

  listDuePartitions(now: number, limit: number): string[] {
    return this.#listKeys({ start: [DUE], end: [DUE, now, LAST], limit }).map((key) => String(key[2]));
  }

  /** In steps, within one read transaction, so that a large store does not block the event loop. */
  *listPartitions(): Steps<string[]> {
    const transaction = this.#db.useReadTransaction();
    try {
      const partitions: string[] = [];
      for (const key of this.#db.getKeys({ ...getPrefixRange(SEQ), transaction })) {
        partitions.push(String((key as string[])[1]));
        yield;
      }
      return partitions;
    } finally {
      transaction.done();
    }
  }

  /** Yields after each row, within one read transaction, so that a large partition does not block the event loop. */
  *dump(partition: string): Steps<Dump> {
    const transaction = this.#db.useReadTransaction();
    try {
      const wakeAt = this.#db.get([DEADLINE, partition], { transaction });
      const prefix = this.#db.get([PREFIX, partition], { transaction }) ?? partition;
      const dump: Dump = { partition, wakeAt: wakeAt === undefined ? null : Number(wakeAt), records: [], entries: [] };
      for (const table of [RECORD, SCORE]) {
        for (const { key, value } of this.#db.getRange({ ...getPrefixRange(table, prefix), transaction })) {
          const [, , name = '', member = ''] = key as string[];
          if (table === RECORD) dump.records.push([name, value]);
          else dump.entries.push([name, member, Number(value)]);
          yield;
        }
      }
      return dump;
    } finally {
      transaction.done();
    }
  }

  #readEntries(prefix: string, range: Range): Entry[] {
    const index = [ORDER, prefix, range.index];
    if ('count' in range) {
      const { above, below } = range.count;
      const bounds = { start: [...index, normalizeZero(above), LAST], end: [...index, normalizeZero(below)] };
      return [{ member: '', score: above < below ? this.#db.getKeysCount(bounds) : 0, record: undefined }];
    }
    const window =
      'min' in range
        ? { end: [...index, normalizeZero(range.min)] }
        : { end: index, offset: range.skip, limit: range.take };
    return this.#listKeys({ start: [...index, LAST], reverse: true, ...window }).map(([, , , score, member]) => ({
      member: String(member),
      score: Number(score),
      record: range.join === undefined ? undefined : this.#db.get([RECORD, prefix, range.join + member]),
    }));
  }

  #changeIndex(prefix: string, [op, index, member, amount]: IndexChange): void {
    const operand = normalizeZero(amount);
    const previous = this.#readNumber([SCORE, prefix, index, member]);
    let score: number | null = operand;
    if (op === 'remove') score = null;
    if (op === 'add') score = (previous ?? 0) + operand;
    if (op === 'rank') {
      const [last] = this.#listKeys({
        start: [ORDER, prefix, index, operand],
        end: [ORDER, prefix, index, operand + 1],
        limit: 1,
      });
      score = Number(last?.[3] ?? operand + 1) - RANK_GAP;
    }
    if (previous !== undefined) this.#write([ORDER, prefix, index, previous, member], null);
    if (score !== null) this.#write([ORDER, prefix, index, score, member], '');
    this.#write([SCORE, prefix, index, member], score);
  }

  #setDeadline(partition: string, time: number | null): void {
    const previous = this.#readNumber([DEADLINE, partition]);
    if (previous !== undefined) this.#write([DUE, previous, partition], null);
    if (time !== null) this.#write([DUE, time, partition], '');
    this.#write([DEADLINE, partition], time);
  }

  #erase(partition: string, prefix: string): 0 {
    this.#setDeadline(partition, null);
    this.#write([SEQ, partition], null);
    if (!this.#deleteRows(prefix)) {
      this.#write([GARBAGE, prefix], '');
      this.#write([PREFIX, partition], `${partition}#${nanoid(8)}`);
    }
    return 0;
  }

  /** Returns whether every row is deleted. */
  #deleteRows(prefix: string): boolean {
    let limit = MAX_DELETIONS_PER_COMMIT;
    for (const table of [RECORD, SCORE, ORDER]) {
      const keys = this.#listKeys({ ...getPrefixRange(table, prefix), limit });
      for (const key of keys) this.#write(key, null);
      limit -= keys.length;
      if (limit === 0) return false;
    }
    return true;
  }

  #getPrefix(partition: string): string {
    return this.#db.get([PREFIX, partition]) ?? partition;
  }

  #listKeys(range: Parameters<RootDatabase['getKeys']>[0]): (string | number)[][] {
    return [...this.#db.getKeys(range)] as (string | number)[][];
  }

  #readNumber(key: Key): number | undefined {
    const text = this.#db.get(key);
    return text === undefined ? undefined : Number(text);
  }

  #write(key: Key, value: string | number | null): void {
    if (value === null) this.#db.removeSync(key);
    else this.#db.putSync(key, String(value));
  }
}

/** LMDB encodes −0 incorrectly in a key. */
function normalizeZero(score: number): number {
  return score === 0 ? 0 : score;
}

function getPrefixRange(...parts: string[]): { start: Key; end: Key } {
  return { start: parts, end: [...parts, LAST] };
}
