import { onTestFinished } from 'vitest';
import { openStore } from '../../../../server/engine/store/open.ts';

/** A store that is closed when the test ends. */
export async function openTestStore(settings) {
  const store = await openStore(settings, 'fill');
  onTestFinished(() => store.close());
  return store;
}

/** Why a server would not start on that store, if it would not. */
export function getStartupError(settings) {
  return openStore(settings, 'serve').then(
    (store) => store.close(),
    ({ message }) => message,
  );
}

/** A commit with nothing in it but what is given. */
export function buildCommit(partition, parts = {}) {
  return { partition, checks: [], writes: [], indexChanges: [], ...parts };
}

/** Stores list records and entries in any order. */
export function sortDump(dump) {
  const sorted = (rows) => rows.toSorted((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
  return { ...dump, records: sorted(dump.records), entries: sorted(dump.entries) };
}

/** Returns the list that the store's events will arrive in. */
export function recordEvents(store) {
  const received = [];
  store.listen({ onCommit: (...event) => received.push(event), reset() {} });
  return received;
}
