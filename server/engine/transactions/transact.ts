import type { Meter } from '../limits/meter.ts';
import { type Store, StoreUnavailable } from '../store/core/contract.ts';
import type { Clock, Timestamps } from './clock.ts';
import type { ReadCache } from './read-cache.ts';
import { Transaction } from './transaction.ts';

const MAX_ATTEMPTS = 50;

export interface Outcome<Value> {
  value: Value;
  seq: number;
}

/** It may run several times, so it must do nothing but read and write through the transaction. */
export type Decide<Value> = (tx: Transaction, now: Timestamps) => Promise<Value> | Value;

interface Job<Value> {
  partition: string;
  decide: Decide<Value>;
  /** Saves the first attempt a read, and receives the records of the attempt that commits. */
  cache: ReadCache | undefined;
  meter: Meter | undefined;
}

/** Reads, decides and commits; on a conflict, reads again and decides again. Games write in no other way. */
export class TransactionRunner {
  readonly #store: Store;
  readonly #clock: Clock;
  /** By partition, the last in the queue of transactions that have lost a conflict. */
  readonly #queues = new Map<string, Promise<unknown>>();

  constructor(store: Store, clock: Clock) {
    this.#store = store;
    this.#clock = clock;
  }

  run<Value>(job: Job<Value>): Promise<Outcome<Value>> {
    return this.#attempt(job, 0, job.cache);
  }

  async #attempt<Value>(job: Job<Value>, conflictCount: number, cached?: ReadCache): Promise<Outcome<Value>> {
    const tx = new Transaction(this.#store, job.partition, cached, job.meter);
    const now = this.#clock.isCurrent ? this.#clock.now() : await this.#clock.waitUntilCurrent();
    let value: Value;
    try {
      value = await job.decide(tx, now);
    } catch (error) {
      // A refusal is only ever decided on a fresh read.
      if (tx.usedCache && !(error instanceof StoreUnavailable)) return this.#attempt(job, 0);
      throw error;
    }
    if (tx.hasTimerChanges) await tx.saveTimers(now.timers);
    if (!tx.hasChanges) return tx.usedCache ? this.#attempt(job, 0) : { value, seq: tx.seq };
    const seq = await tx.commit();
    if (seq === 'conflict') return tx.usedCache ? this.#attempt(job, 0) : this.#retry(job, conflictCount + 1);
    job.meter?.addGrowth(tx.growth);
    if (job.cache) tx.saveToCache(job.cache);
    return { value, seq };
  }

  #retry<Value>(job: Job<Value>, conflictCount: number): Promise<Outcome<Value>> {
    if (conflictCount === MAX_ATTEMPTS) throw new StoreUnavailable(`Too many conflicts in ${job.partition}.`);
    const attempt = (): Promise<Outcome<Value>> => this.#attempt(job, conflictCount);
    return conflictCount === 1 ? this.#enqueue(job.partition, attempt) : attempt();
  }

  /** Runs a retry after the partition's earlier ones. If all n losers of a conflict tried again at once, they would need n² attempts. */
  #enqueue<Result>(partition: string, work: () => Promise<Result>): Promise<Result> {
    const queues = this.#queues;
    const result = (queues.get(partition) ?? Promise.resolve()).then(work, (error) => {
      // Otherwise each queued retry would wait for its own timeout, in sequence.
      if (error instanceof StoreUnavailable) throw error;
      return work();
    });
    const dequeue = (): boolean => queues.get(partition) === result && queues.delete(partition);
    queues.set(partition, result);
    result.then(dequeue, dequeue);
    return result;
  }
}
