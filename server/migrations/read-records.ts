import type { Store } from '../engine/store/core/contract.ts';
import { decodeRecord } from '../engine/transactions/records.ts';

/** Returns the partition's records whose keys start with `prefix`, as pairs of the rest of the key and the value. */
export async function readRecords<Value>(store: Store, partition: string, prefix: string): Promise<[string, Value][]> {
  const { records } = await store.dump(partition);
  return records
    .filter(([key]) => key.startsWith(prefix))
    .map(([key, record]) => [key.slice(prefix.length), decodeRecord(record) as Value]);
}
