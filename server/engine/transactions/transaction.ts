import type { Meter } from '../limits/meter.ts';
import { ABSENT, type Commit, type IndexChange, type Store, VERSION_LENGTH } from '../store/core/contract.ts';
import type { CachedRecord, ReadCache } from './read-cache.ts';
import {
  decodeRecord,
  ENTRY_BYTES,
  generateVersion,
  getRecordSize,
  type Key,
  readMetered,
  type Values,
} from './records.ts';
import { applyTimerChanges, getEarliestDeadline, TIMERS, type Timers } from './timers.ts';

/** The event of a commit that changes nothing that any viewer sees. */
export const INVISIBLE = { invisible: true } as const;

/** One attempt to read, decide and commit. The commit succeeds only if every record that was read is unchanged. */
export class Transaction {
  /** The partition's `seq` as of the first read. */
  seq = 0;
  /** Whether something was taken from `ReadCache`, which only a commit can confirm. */
  usedCache = false;
  /** The bytes that its commit adds to the store, less those that it frees. */
  growth = 0;

  readonly #store: Store;
  readonly #cache: ReadCache | undefined;
  readonly #meter: Meter | undefined;
  readonly #records = new Map<string, CachedRecord>();
  readonly #writes = new Map<string, string | undefined>();
  readonly #commit: Commit;
  #timerDelays: Map<string, number | undefined> | undefined;

  constructor(store: Store, partition: string, cache?: ReadCache, meter?: Meter) {
    this.#store = store;
    this.#cache = cache;
    this.#meter = meter;
    this.#commit = { partition, checks: [], writes: [], indexChanges: [], event: undefined };
  }

  get hasChanges(): boolean {
    const { indexChanges, wakeAt, erase } = this.#commit;
    return this.#writes.size > 0 || indexChanges.length > 0 || wakeAt !== undefined || erase === true;
  }

  get hasTimerChanges(): boolean {
    return this.#timerDelays !== undefined && !this.#commit.erase;
  }

  /** The values are shared with later commands, so they are replaced and never changed in place. */
  async get<const Keys extends readonly Key<unknown>[]>(...keys: Keys): Promise<Values<Keys>> {
    return this.getIfKnown(keys) ?? this.#read(keys);
  }

  /** The synchronous form of `get`. Returns undefined if a record has to be read from the store. */
  getIfKnown<const Keys extends readonly Key<unknown>[]>(keys: Keys): Values<Keys> | undefined {
    const records = keys.map((key) => this.#getLoadedRecord(key));
    return records.includes(undefined) ? undefined : (records.map((record) => record?.value) as Values<Keys>);
  }

  /** Undefined deletes the record. A caller that has already serialised `value` passes that as `json`. */
  put<Value>(key: Key<Value>, value: NoInfer<Value> | undefined, json?: string): void {
    const { version, size = 0 } = this.#records.get(key) ?? {};
    this.#records.set(key, { version, value, size });
    this.#writes.set(key, json);
  }

  index(op: IndexChange[0], index: string, member: string, score = 0): void {
    this.#commit.indexChanges.push([op, index, member, score]);
  }

  /**
   * Schedules the partition's timer `name` in `delayMs`, replacing any earlier setting. An undefined `delayMs`
   * cancels it. A timer can run early, as after an outage, so its handler checks the time and sets it again.
   */
  setTimer(name: string, delayMs: number | undefined): void {
    this.#timerDelays ??= new Map();
    this.#timerDelays.set(name, delayMs);
  }

  /** Writes the changes of `setTimer`. `time` is on the timers' clock. */
  async saveTimers(time: number): Promise<void> {
    const [stored] = await this.get(TIMERS);
    const timers = applyTimerChanges(stored, this.#timerDelays ?? new Map(), time);
    if (timers !== stored) this.putTimers(timers);
  }

  /** Replaces all of the partition's timers. The store keeps one deadline for it, which is the earliest of theirs. */
  putTimers(timers: Timers | undefined): void {
    this.put(TIMERS, timers);
    this.#commit.wakeAt = getEarliestDeadline(timers);
  }

  /** Sets the event that projections get for this commit. Without one, they reload the game. */
  publish(event: object): void {
    this.#commit.event = event;
  }

  erase(): void {
    this.#commit.erase = true;
  }

  /** Throws the meter's `Refusal` if the commit would store more than its sender may. */
  commit(): Promise<number | 'conflict'> {
    const version = generateVersion();
    const commit = this.#commit;
    const meter = this.#meter;
    let addsRecord = false;
    for (const [key, record] of this.#records) {
      const { value } = record;
      if (record.version !== undefined) commit.checks.push([key, record.version]);
      if (!this.#writes.has(key)) continue;
      const text = value === undefined ? null : version + (this.#writes.get(key) ?? JSON.stringify(value));
      const size = getRecordSize(key, text);
      commit.writes.push([key, text]);
      meter?.addCost(size);
      addsRecord ||= record.size === 0 && size > 0;
      this.growth += size - record.size;
      record.size = size;
      record.version = value === undefined ? ABSENT : version;
    }
    // The store does not report whether an index entry is new. Entries that come with a new record are assumed to be.
    if (addsRecord) this.growth += commit.indexChanges.length * ENTRY_BYTES;
    meter?.checkGrowth(this.growth);
    return this.#store.commit(commit);
  }

  /** Call only after a successful commit. */
  saveToCache(cache: ReadCache): void {
    cache.replace(this.#commit.partition, this.#records);
  }

  #getLoadedRecord(key: string): CachedRecord | undefined {
    const cached = this.#records.has(key) ? undefined : this.#cache?.get(this.#commit.partition, key);
    if (cached) {
      this.#records.set(key, cached);
      this.usedCache = true;
    }
    return this.#records.get(key);
  }

  async #read<const Keys extends readonly Key<unknown>[]>(keys: Keys): Promise<Values<Keys>> {
    const missingKeys = keys.filter((key) => !this.#records.has(key));
    const query = { partition: this.#commit.partition, keys: missingKeys, ranges: [] };
    const { seq, records } = await readMetered(this.#store, query, this.#meter);
    this.seq ||= seq;
    missingKeys.forEach((key, index) => {
      // A concurrent `get` or `put` came first, and its version is the one that the commit must check.
      if (this.#records.has(key)) return;
      const record = records[index];
      const version = record?.slice(0, VERSION_LENGTH) ?? ABSENT;
      this.#records.set(key, { version, value: decodeRecord(record), size: getRecordSize(key, record) });
    });
    return this.getIfKnown(keys) as Values<Keys>;
  }
}
