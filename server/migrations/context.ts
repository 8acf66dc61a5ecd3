import { parseSubjectKey } from '../../shared/engine/codes.ts';
import { mapInBatches } from '../engine/runtime/batches.ts';
import type { Store } from '../engine/store/core/contract.ts';
import { SYSTEM } from '../engine/store/open.ts';
import type { Database } from '../engine/transactions/database.ts';

export interface MigrationContext {
  db: Database;
  store: Store;
  /** Calls `migratePartition` in batches for each partition named `KIND:CODE` whose kind matches `kind`. */
  forEachPartition(
    kind: string | ((kind: string) => boolean),
    migratePartition: (partition: string, code: string) => Promise<unknown>,
  ): Promise<void>;
}

/** Rewrites records of the previous format. It must be idempotent, because an interrupted migration runs again. */
export type Migration = (context: MigrationContext) => Promise<void>;

export function createMigrationContext(db: Database, store: Store): MigrationContext {
  return {
    db,
    store,
    async forEachPartition(kind, migratePartition) {
      const matchesKind = typeof kind === 'string' ? (candidate: string) => candidate === kind : kind;
      const partitions = (await store.listPartitions()).filter(
        (partition) => partition !== SYSTEM && matchesKind(parseSubjectKey(partition).game),
      );
      await mapInBatches(partitions.sort(), (partition) =>
        migratePartition(partition, parseSubjectKey(partition).code),
      );
    },
  };
}
