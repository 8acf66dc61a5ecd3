/** Fits one round trip to the store, and is too small to delay a move. */
const BATCH_SIZE = 50;

export function* splitIntoChunks<Item>(items: readonly Item[], size: number): Iterable<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Maps `items` with at most `BATCH_SIZE` calls in flight. */
export async function mapInBatches<Item, Result>(
  items: readonly Item[],
  mapItem: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const batch of splitIntoChunks(items, BATCH_SIZE)) results.push(...(await Promise.all(batch.map(mapItem))));
  return results;
}
