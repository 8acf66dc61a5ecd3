import { Redis } from 'ioredis';
import { expect, test, vi } from 'vitest';
import { useRedis } from '../../../support/stores.ts';
import { buildCommit, openTestStore } from './test-store.ts';

const createStore = useRedis();

test('connections that ioredis has abandoned are reconnected', async () => {
  const connect = vi.spyOn(Redis.prototype, 'connect');
  const store = await openTestStore(createStore());
  const connections = [...connect.mock.contexts];
  expect(connections).toHaveLength(2);
  for (const connection of connections) connection.disconnect();
  await expect.poll(() => store.commit(buildCommit('a', { writes: [['key', 'version1{}']] })).catch(() => 0)).toBe(1);
  await expect.poll(() => connections.map(({ status }) => status)).toEqual(['ready', 'ready']);
});
