/** A record as it was read or last written. */
export interface CachedRecord {
  /** Undefined if it is written without having been read. */
  version: string | undefined;
  value: unknown;
  /** Its size in the store, in bytes. 0 if it is absent or was never read. */
  size: number;
}

/** The records of a connection's last commit. They save its next command a read, unless they have changed since. */
export class ReadCache {
  #partition = '';
  readonly #slots: (CachedRecord & { key: string })[] = [];

  get(partition: string, key: string): CachedRecord | undefined {
    const slot = partition === this.#partition ? this.#slots.find((slot) => slot.key === key) : undefined;
    return slot && { version: slot.version, value: slot.value, size: slot.size };
  }

  /** Reuses its objects: new ones would live until the next move, and lengthen every young-generation collection. */
  replace(partition: string, records: ReadonlyMap<string, CachedRecord>): void {
    this.#partition = partition;
    let index = 0;
    for (const [key, record] of records) {
      const slot = this.#slots[index] ?? { key, ...record };
      slot.key = key;
      slot.version = record.version;
      slot.value = record.value;
      slot.size = record.size;
      this.#slots[index++] = slot;
    }
    this.#slots.length = index;
  }
}
