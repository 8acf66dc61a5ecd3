import { formatSubjectKey, type Subject } from '../../../shared/engine/codes.ts';
import type { ErrorReporter } from '../../engine/registry/errors.ts';
import { coalesceCalls } from '../../engine/runtime/coalesce-calls.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { TIMERS } from '../../engine/transactions/timers.ts';
import { INVISIBLE } from '../../engine/transactions/transaction.ts';
import {
  type GameResult,
  getOutboxKey,
  OUTBOX_ENTRIES,
  OUTBOX_INDEX,
  type OutboxEntry,
  RESULT_TIMER,
  removeOutboxEntry,
  saveOutboxEntry,
} from './outbox.ts';

const RESULTS_PER_RUN = 50;

/** A receiver that takes longer has failed. Otherwise one that hangs would block its game's later results. */
const RECEIVER_TIMEOUT_MS = 60_000;

/** The delay after the first failure. It doubles with each further one. */
const RETRY_DELAY_MS = 1000;
const MAX_RETRY_DELAY_MS = 10 * 60_000;

/** Must be idempotent: a result is delivered again after a rejection, a timeout or a crash. See `claimResult`. */
export type ResultReceiver = (result: GameResult) => Promise<unknown> | unknown;

/** Delivers each result at least once to every receiver, in no particular order. */
export class ResultDispatcher {
  readonly #db: Database;
  readonly #report: ErrorReporter;
  readonly #receivers = new Map<string, ResultReceiver>();
  // A new result sets the timer again, which would otherwise start a second delivery of those in progress.
  readonly #deliverPartition = coalesceCalls((partition) => this.#deliverDueEntries(partition));

  constructor(db: Database, report: ErrorReporter) {
    this.#db = db;
    this.#report = report;
  }

  /** `name` is stored with the results that the receiver has accepted, so it must be the same on every server. */
  subscribe(name: string, receiver: ResultReceiver): void {
    if (this.#receivers.has(name)) throw new RangeError(`Two result receivers are called "${name}".`);
    this.#receivers.set(name, receiver);
  }

  /** The handler of `RESULT_TIMER`. */
  deliverResults(subject: Subject): Promise<void> {
    return this.#deliverPartition(formatSubjectKey(subject));
  }

  async #deliverDueEntries(partition: string): Promise<void> {
    const range = { index: OUTBOX_INDEX, join: OUTBOX_ENTRIES, skip: 0, take: RESULTS_PER_RUN };
    const [entries] = (await this.#db.read(partition, [], [range])).lists;
    const dueEntries = entries.filter(({ score }) => -score <= this.#db.now().timers);
    await Promise.all(dueEntries.map(({ value }) => this.#deliverEntry(partition, value)));
    await this.#scheduleNextRun(partition);
  }

  async #deliverEntry(partition: string, { result, deliveredTo }: OutboxEntry): Promise<void> {
    const receivers = [...this.#receivers].filter(([name]) => !deliveredTo.includes(name));
    const outcomes = await Promise.all(receivers.map(([name, receiver]) => this.#callReceiver(name, receiver, result)));
    const acceptedBy = receivers.flatMap(([name], index) => (outcomes[index] ? name : []));
    await this.#db.transact(partition, async (tx, now) => {
      const [entry] = await tx.get(getOutboxKey(result.resultId));
      if (!entry) return;
      tx.publish(INVISIBLE);
      if (acceptedBy.length === receivers.length) return removeOutboxEntry(tx, result.resultId);
      const delayMs = Math.min(MAX_RETRY_DELAY_MS, RETRY_DELAY_MS * 2 ** entry.failureCount);
      const progress = { deliveredTo: [...entry.deliveredTo, ...acceptedBy], failureCount: entry.failureCount + 1 };
      saveOutboxEntry(tx, { ...entry, ...progress }, now.timers + delayMs);
    });
  }

  /** Returns whether the receiver accepted the result. */
  async #callReceiver(name: string, receiver: ResultReceiver, result: GameResult): Promise<boolean> {
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise((_, reject) => {
      timer = setTimeout(
        () => reject(new Error(`The receiver took over ${RECEIVER_TIMEOUT_MS} ms.`)),
        RECEIVER_TIMEOUT_MS,
      );
    });
    try {
      await Promise.race([receiver(structuredClone(result)), timeout]);
      return true;
    } catch (error) {
      this.#report(error, { game: result.game, code: result.code, receiver: name });
      return false;
    } finally {
      clearTimeout(timer);
    }
  }

  async #scheduleNextRun(partition: string): Promise<void> {
    await this.#db.transact(partition, async (tx, now) => {
      // `emitResult` also writes this record, so a result that is emitted after the read below causes a conflict.
      await tx.get(TIMERS);
      const [[next]] = (await this.#db.read(partition, [], [{ index: OUTBOX_INDEX, skip: 0, take: 1 }])).lists;
      tx.setTimer(RESULT_TIMER, next && Math.max(0, -next.score - now.timers));
      tx.publish(INVISIBLE);
    });
  }
}
