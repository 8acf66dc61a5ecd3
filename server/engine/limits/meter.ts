import type { Refusal } from '../../../shared/engine/refusal.ts';
import type { Sender } from './account.ts';
import type { Limit } from './limit.ts';

/** The uncharged cost of each command or request, since their count is limited too. A move costs less. */
const FREE_BYTES = 4000;

/** Growth above `MOVE_BYTES` must leave `RESERVE_BYTES` of the storage limit, so that running games can finish. */
const MOVE_BYTES = 200;
const RESERVE_BYTES = 1_000_000;

/**
 * Charges one command or request to its sender. Its cost is the bytes that it reads from the store, writes to it and
 * answers with, which is what its work grows with. Its growth is what it adds to the store.
 *
 * It is passed down in a `Database`. Before Node 24, an `AsyncLocalStorage` would slow every promise in the process.
 */
export class Meter {
  readonly #sender: Sender;
  readonly #cost: Limit;
  readonly #storage: Limit;
  #freeBytes = FREE_BYTES;
  #hasCommitted = false;

  constructor(sender: Sender, cost: Limit, storage: Limit) {
    this.#sender = sender;
    this.#cost = cost;
    this.#storage = storage;
  }

  /** Returns a refusal if earlier work has exhausted the sender's cost limit. */
  checkCost(): Refusal | undefined {
    return this.#cost.check(this.#sender);
  }

  addCost(bytes: number): void {
    this.#freeBytes -= bytes;
    if (this.#freeBytes >= 0) return;
    this.#cost.spend(this.#sender, -this.#freeBytes);
    this.#freeBytes = 0;
  }

  /** Throws a `Refusal` if the sender may not store `bytes` more. A command that has committed once is not refused. */
  checkGrowth(bytes: number): void {
    if (bytes <= 0 || this.#hasCommitted) return;
    const refusal = this.#storage.check(this.#sender, bytes > MOVE_BYTES ? bytes + RESERVE_BYTES : bytes);
    if (refusal) throw refusal;
  }

  /** Charges a successful commit's growth. Negative `bytes` are refunded. */
  addGrowth(bytes: number): void {
    this.#hasCommitted = true;
    if (bytes !== 0) this.#storage.spend(this.#sender, bytes);
  }
}
