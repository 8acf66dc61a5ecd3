import { expect, test, vi } from 'vitest';
import { StoreUnavailable } from '../../../../server/engine/store/core/contract.ts';
import { ReadCache } from '../../../../server/engine/transactions/read-cache.ts';
import { readRecords } from '../../../../server/engine/transactions/records.ts';
import { describeOnBothStores } from '../../../support/stores.ts';
import { transact } from '../../../support/transact.ts';
import { openTestStore } from '../store/test-store.ts';

async function increment(tx) {
  const [before = 0] = await tx.get('n');
  tx.put('n', before + 1);
  return before + 1;
}

const readValue = async (store, key = 'n') => (await readRecords(store, 'a', [key])).values[0];

describeOnBothStores((emptyStore) => {
  test('concurrent changes of one record each count once, in about two attempts each', async () => {
    const store = await openTestStore(emptyStore());
    const decide = vi.fn(increment);
    const outcomes = await Promise.all(Array.from({ length: 60 }, () => transact(store, 'a', decide)));
    expect(new Set(outcomes.map(({ value }) => value)).size).toBe(60);
    expect(await readValue(store)).toBe(60);
    expect(decide.mock.calls.length).toBeLessThan(120);
  });

  test('a change to a record that was only read has the decision made again', async () => {
    const store = await openTestStore(emptyStore());
    await transact(store, 'a', async (tx) => {
      const [seen] = await tx.get('n');
      if (!seen) await transact(store, 'a', increment);
      tx.put('copy', seen ?? 'nothing');
    });
    expect(await readValue(store, 'copy')).toBe(1);
  });

  test('a decision that throws, or changes nothing, commits nothing', async () => {
    const store = await openTestStore(emptyStore());
    const refuse = (tx) => increment(tx).then(() => Promise.reject(new Error('No.')));
    await expect(transact(store, 'a', refuse)).rejects.toThrow('No.');
    expect(await transact(store, 'a', (tx) => tx.get('n'))).toEqual({ value: [undefined], seq: 0 });
  });

  test('a transaction that loses every conflict fails as unavailable, and the next one succeeds', async () => {
    const store = await openTestStore(emptyStore());
    let conflictCount = 0;
    const loseConflict = async (tx) => {
      await increment(tx);
      await transact(store, 'a', (rival) => rival.put('n', -++conflictCount));
    };
    await expect(transact(store, 'a', loseConflict)).rejects.toThrow(StoreUnavailable);
    expect((await transact(store, 'a', increment)).value).toBe(1 - conflictCount);
  });

  test('a connection’s next commit needs no read, and still sees what others changed', async () => {
    const store = await openTestStore(emptyStore());
    const cache = new ReadCache();
    await transact(store, 'a', increment, cache);
    const reads = vi.spyOn(store, 'read');
    expect((await transact(store, 'a', increment, cache)).value).toBe(2);
    expect(reads).not.toHaveBeenCalled();
    await transact(store, 'a', increment);
    expect((await transact(store, 'a', increment, cache)).value).toBe(4);
    expect((await transact(store, 'b', increment, cache)).value).toBe(1);
  });

  test('a connection caches only the records of its last commit', async () => {
    const [store, cache] = [await openTestStore(emptyStore()), new ReadCache()];
    for (const key of ['first', 'second']) await transact(store, 'a', (tx) => tx.put(key, 1), cache);
    expect(['first', 'second'].map((key) => cache.get('a', key)?.value)).toEqual([undefined, 1]);
  });

  test('neither a refusal nor a plain answer is ever decided on cached records', async () => {
    const store = await openTestStore(emptyStore());
    const cache = new ReadCache();
    await transact(store, 'a', increment, cache);
    await transact(store, 'a', increment);
    expect((await transact(store, 'a', (tx) => tx.get('n'), cache)).value).toEqual([2]);
    const incrementFromTwo = async (tx) => {
      if ((await increment(tx)) !== 3) throw new Error('Stale.');
    };
    await transact(store, 'a', incrementFromTwo, cache);
    await expect(transact(store, 'a', incrementFromTwo, cache)).rejects.toThrow('Stale.');
    expect(await readValue(store)).toBe(3);
  });
});
