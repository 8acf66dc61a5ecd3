// Runs numbered migrations. The stored format is raised after each one, so an interrupted run resumes at that format.
import { setTimeout } from 'node:timers/promises';
import { nanoid } from 'nanoid';
import type { Logger } from 'pino';
import { OperatorError } from '../engine/runtime/operator-error.ts';
import type { Store } from '../engine/store/core/contract.ts';
import { FORMAT, FORMAT_KEY, SYSTEM } from '../engine/store/open.ts';
import { Clock, HEARTBEAT_INTERVAL_MS } from '../engine/transactions/clock.ts';
import { Database } from '../engine/transactions/database.ts';
import { HEARTBEAT } from '../engine/transactions/heartbeat.ts';
import type { Key } from '../engine/transactions/records.ts';
import { createMigrationContext, type Migration } from '../migrations/context.ts';
import { FORMAT_2_MIGRATIONS } from '../migrations/format-2/index.ts';
import { FORMAT_3_MIGRATIONS } from '../migrations/format-3/index.ts';

/** By format, the migrations that produce it. They cover every game's data, whichever games this process serves. */
const MIGRATIONS: Record<number, Migration[]> = { 2: FORMAT_2_MIGRATIONS, 3: FORMAT_3_MIGRATIONS };

const STORED_FORMAT: Key<number> = FORMAT_KEY;

/** A random value that the migrating process replaces every `HEARTBEAT_INTERVAL_MS`. */
const LEASE: Key<string> = 'migration';

/** A heartbeat or lease that is unchanged for this long belongs to no running process. */
const OBSERVATION_MS = 3 * HEARTBEAT_INTERVAL_MS;

/** Brings `store` to `FORMAT`, or waits while another process does. */
export async function migrateStore(store: Store, log: Logger): Promise<void> {
  // This clock writes no heartbeat, so any heartbeat on a store of an older format comes from an older release.
  const db = Database.create(store, new Clock(store, undefined, false));
  const storedFormat = await acquireLease(db, store.location);
  if (storedFormat === undefined) return;
  // A failed renewal needs no handling: the migration's own commits fail for the same reason.
  const renewal = setInterval(() => renewLease(db).catch(() => {}), HEARTBEAT_INTERVAL_MS);
  try {
    for (let format = storedFormat + 1; format <= FORMAT; format++) {
      log.info({ format }, 'migrating');
      for (const migrate of MIGRATIONS[format] ?? []) await migrate(createMigrationContext(db, store));
      await db.transact(SYSTEM, (tx) => {
        tx.put(STORED_FORMAT, format);
        if (format === FORMAT) tx.put(LEASE, undefined);
      });
      log.info({ format }, 'migrated');
    }
  } finally {
    clearInterval(renewal);
  }
}

/**
 * Returns the stored format once this process holds the lease, or undefined once the store is at `FORMAT`.
 * Throws if a server of an older release is running, since it would keep writing its own format.
 */
async function acquireLease(db: Database, location: string): Promise<number | undefined> {
  for (;;) {
    const { values } = await db.read(SYSTEM, [STORED_FORMAT, HEARTBEAT, LEASE]);
    const [formatBefore = FORMAT, heartbeatBefore, leaseBefore] = values;
    if (formatBefore >= FORMAT) return undefined;
    await setTimeout(OBSERVATION_MS);
    const { value: isAcquired } = await db.transact(SYSTEM, async (tx) => {
      const [format, heartbeat, lease] = await tx.get(STORED_FORMAT, HEARTBEAT, LEASE);
      if (format !== formatBefore || lease !== leaseBefore) return false;
      if (heartbeat?.at !== heartbeatBefore?.at) {
        throw new OperatorError(
          `A server of an older release is using ${location}: stop all of those, and run this again to bring it to format ${FORMAT}.`,
        );
      }
      tx.put(LEASE, nanoid());
      return true;
    });
    if (isAcquired) return formatBefore;
  }
}

async function renewLease(db: Database): Promise<void> {
  await db.transact(SYSTEM, async (tx) => {
    const [lease] = await tx.get(LEASE);
    if (lease) tx.put(LEASE, nanoid());
  });
}
