import type { Subject } from '../../../shared/engine/codes.ts';
import type { Meter } from '../limits/meter.ts';
import type { Range, Store } from '../store/core/contract.ts';
import type { Clock, Timestamps } from './clock.ts';
import type { ReadCache } from './read-cache.ts';
import { type Key, type ReadResult, readRecords } from './records.ts';
import { type Decide, type Outcome, TransactionRunner } from './transact.ts';

interface Dependencies {
  store: Store;
  clock: Clock;
  transactions: TransactionRunner;
  onCreate: ((subject: Subject) => void) | undefined;
}

/**
 * The store as games see it: typed records, and decisions that know the time. Each command and request comes with a
 * `Database` of its own, which charges its sender. The engine's is for the server's own work, and charges nobody.
 */
export class Database {
  readonly #dependencies: Dependencies;
  readonly #meter: Meter | undefined;

  private constructor(dependencies: Dependencies, meter?: Meter) {
    this.#dependencies = dependencies;
    this.#meter = meter;
  }

  static create(store: Store, clock: Clock, onCreate?: Dependencies['onCreate']): Database {
    return new Database({ store, clock, transactions: new TransactionRunner(store, clock), onCreate });
  }

  chargedTo(meter: Meter): Database {
    return new Database(this.#dependencies, meter);
  }

  now(): Timestamps {
    return this.#dependencies.clock.now();
  }

  /** Call once for each created game. */
  reportCreated(subject: Subject): void {
    this.#dependencies.onCreate?.(subject);
  }

  /** Every partition's name. It scans the whole store, so it is for maintenance only. */
  listPartitions(): Promise<string[]> {
    return this.#dependencies.store.listPartitions();
  }

  read<const Keys extends readonly Key<unknown>[], const Ranges extends readonly Range[] = []>(
    partition: string,
    keys: Keys,
    ranges?: Ranges,
  ): Promise<ReadResult<Keys, Ranges>> {
    return readRecords(this.#dependencies.store, partition, keys, ranges, this.#meter);
  }

  transact<Value>(partition: string, decide: Decide<Value>, cache?: ReadCache): Promise<Outcome<Value>> {
    return this.#dependencies.transactions.run({ partition, decide, cache, meter: this.#meter });
  }
}
