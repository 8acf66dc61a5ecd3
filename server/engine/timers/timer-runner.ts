import { nanoid } from 'nanoid';
import { parseSubjectKey } from '../../../shared/engine/codes.ts';
import type { ErrorReporter } from '../registry/errors.ts';
import type { Registry } from '../registry/registry.ts';
import type { Store } from '../store/core/contract.ts';
import type { Database } from '../transactions/database.ts';
import { TIMERS, type Timer, type Timers } from '../transactions/timers.ts';
import { INVISIBLE } from '../transactions/transaction.ts';

/** The first attempt's lease. It doubles with each further attempt, which is the backoff of a failing timer. */
const LEASE_MS = 2000;
const MAX_LEASE_MS = 10 * 60_000;
const RENEWAL_INTERVAL_MS = LEASE_MS / 3;

const MAX_RUNNING_HANDLERS = 2000;
const MAX_PARTITIONS_PER_POLL = 500;

/**
 * Runs the timers that are due. A server leases a timer by postponing it in the store, and renews the lease while the
 * handler runs. So the timer runs again only if its handler fails or its server dies.
 */
export class TimerRunner {
  readonly #store: Store;
  readonly #db: Database;
  readonly #registry: Pick<Registry, 'runTimer'>;
  readonly #report: ErrorReporter;
  readonly #runningHandlers = new Set<Promise<void>>();

  constructor(store: Store, db: Database, registry: Pick<Registry, 'runTimer'>, report: ErrorReporter) {
    this.#store = store;
    this.#db = db;
    this.#registry = registry;
    this.#report = report;
  }

  /** Resolves once the timers are leased, so that a slow handler delays no other. */
  async startDue(): Promise<void> {
    const limit = Math.min(MAX_PARTITIONS_PER_POLL, MAX_RUNNING_HANDLERS - this.#runningHandlers.size);
    if (limit <= 0) return;
    const partitions = await this.#store.listDuePartitions(this.#db.now().timers, limit);
    await Promise.all(partitions.map((partition) => this.#startHandlers(partition).catch(this.#report)));
  }

  /** Waits for the running handlers. */
  async drain(): Promise<void> {
    await Promise.all(this.#runningHandlers);
  }

  async #startHandlers(partition: string): Promise<void> {
    const leaseId = nanoid(8);
    for (const name of await this.#acquireLeases(partition, leaseId)) {
      const handler: Promise<void> = this.#runHandler(partition, name, leaseId)
        .catch((error) => this.#report(error, { ...parseSubjectKey(partition), timer: name }))
        .finally(() => this.#runningHandlers.delete(handler));
      this.#runningHandlers.add(handler);
    }
  }

  /** Returns the names of the leased timers. */
  async #acquireLeases(partition: string, leaseId: string): Promise<string[]> {
    const { value } = await this.#db.transact(partition, async (tx, now) => {
      const [timers] = await tx.get(TIMERS);
      const leases: Timers = {};
      for (const [name, { at, attempts = 0 }] of Object.entries(timers ?? {})) {
        if (at <= now.timers) leases[name] = createLease(leaseId, attempts + 1, now.timers);
      }
      const names = Object.keys(leases);
      if (names.length > 0) tx.putTimers({ ...timers, ...leases });
      // A partition's deadline without a timer would stay due indefinitely.
      if (!timers && tx.seq > 0) tx.putTimers(undefined);
      tx.publish(INVISIBLE);
      return names;
    });
    return value;
  }

  async #runHandler(partition: string, name: string, leaseId: string): Promise<void> {
    const renewal = setInterval(
      () => this.#renewLease(partition, name, leaseId).catch(this.#report),
      RENEWAL_INTERVAL_MS,
    );
    try {
      await this.#registry.runTimer(parseSubjectKey(partition), name);
    } finally {
      clearInterval(renewal);
    }
    await this.#db.transact(partition, async (tx) => {
      const [timers] = await tx.get(TIMERS);
      // Setting a timer again removes its `leaseId`.
      if (timers?.[name]?.leaseId === leaseId) tx.setTimer(name, undefined);
      tx.publish(INVISIBLE);
    });
  }

  async #renewLease(partition: string, name: string, leaseId: string): Promise<void> {
    await this.#db.transact(partition, async (tx, now) => {
      const [timers] = await tx.get(TIMERS);
      const timer = timers?.[name];
      if (timer?.leaseId !== leaseId) return;
      tx.putTimers({ ...timers, [name]: createLease(leaseId, timer.attempts ?? 1, now.timers) });
      tx.publish(INVISIBLE);
    });
  }
}

function createLease(leaseId: string, attempts: number, time: number): Timer {
  return { at: time + Math.min(MAX_LEASE_MS, LEASE_MS * 2 ** (attempts - 1)), attempts, leaseId };
}
