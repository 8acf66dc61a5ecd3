import { expect, test } from 'vitest';
import { Batcher } from '../../../../server/engine/runtime/batcher.ts';
import { createStoreBatcher } from '../../../../server/engine/store/core/batcher.ts';
import { StoreUnavailable } from '../../../../server/engine/store/core/contract.ts';

test('a failed batch counts as an outage only if it was a trip to the store', async () => {
  const fault = new TypeError('A fault');
  await expect(new Batcher(() => Promise.reject(fault)).add('job')).rejects.toBe(fault);
  await expect(createStoreBatcher(() => Promise.reject(fault)).add('job')).rejects.toBeInstanceOf(StoreUnavailable);
});
