import { onTestFinished } from 'vitest';
import { openStore } from '../../server/engine/store/open.ts';
import { Database } from '../../server/engine/transactions/database.ts';

const databases = new WeakMap();
const clock = {
  isCurrent: true,
  now: () => Object.fromEntries(['wall', 'game', 'settled', 'timers'].map((name) => [name, Date.now()])),
};

/** Runs a transaction on a bare store, with the system clock instead of a heartbeat. */
export function transact(store, partition, decide, cache) {
  if (!databases.has(store)) databases.set(store, Database.create(store, clock));
  return databases.get(store).transact(partition, decide, cache);
}

/** Returns a function that opens a `Database` on an empty store, for one test. */
export function useDatabase(emptyStore) {
  return async () => {
    const store = await openStore(emptyStore(), 'serve');
    onTestFinished(() => store.close());
    return Database.create(store, clock);
  };
}
