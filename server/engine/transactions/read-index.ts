import type { Database } from './database.ts';
import type { IndexEntry, Key } from './records.ts';

const PAGE_SIZE = 500;

/**
 * All members of these indexes with the records that `join` names, read a page at a time so that other commands are not delayed.
 * A member that moves up past the page being read would be missed, so an index that changes meanwhile is read twice.
 */
export async function readIndex<Value = undefined>(
  db: Database,
  partition: string,
  indexes: string[],
  join?: Key<Value>,
): Promise<IndexEntry<Value>[]> {
  const entries = new Map<string, IndexEntry<Value>>();
  const seqs = new Set<number>();
  async function readPages(index: string): Promise<void> {
    for (let skip = 0; ; skip += PAGE_SIZE) {
      const { seq, lists } = await db.read(partition, [], [{ index, join, skip, take: PAGE_SIZE }]);
      seqs.add(seq);
      for (const entry of lists[0]) entries.set(entry.member, entry as IndexEntry<Value>);
      if (lists[0].length < PAGE_SIZE) return;
    }
  }
  for (const index of indexes) await readPages(index);
  if (seqs.size > 1) for (const index of indexes) await readPages(index);
  return [...entries.values()];
}
