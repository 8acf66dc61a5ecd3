import { openStore, SYSTEM } from '../../server/engine/store/open.ts';

/** Every game in an open store, in an order that both stores agree on. */
export async function dumpGames(store) {
  const partitions = (await store.listPartitions()).filter((partition) => partition !== SYSTEM).sort();
  const dumps = await Promise.all(partitions.map((partition) => store.dump(partition)));
  return dumps.map((dump) => ({ ...dump, records: dump.records.sort(), entries: dump.entries.sort() }));
}

/** Opens a store, creating it if necessary, for one call of `work`. */
export async function withTestStore(settings, work) {
  const store = await openStore(settings, 'fill');
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

export function commitToStore(store, partition, parts) {
  return store.commit({ partition, checks: [], writes: [], indexChanges: [], ...parts });
}
