import { expect, onTestFinished, test } from 'vitest';
import { Sentinels } from '../../../../server/engine/store/redis/sentinels.ts';
import { sendRedisCommand } from '../../../faults/redis-command.ts';
import { startReplica, startTestRedis, startTestSentinel } from '../../../faults/setup.ts';

test('Sentinels that meet only after a server has started count towards its majority', async () => {
  const redis = await startTestRedis();
  const startSentinel = () => startTestSentinel([`sentinel monitor games 127.0.0.1 ${redis.port} 2`]);
  const first = await startSentinel();
  const sentinels = new Sentinels({ name: 'games', sentinels: [{ host: '127.0.0.1', port: first.port }] });
  onTestFinished(() => sentinels.close());
  await sentinels.discover();

  const second = await startSentinel();
  await sendRedisCommand(second, 'sentinel', 'debug', 'publish-period', 100);
  await expect.poll(() => sendRedisCommand(first, 'sentinel', 'sentinels', 'games')).toHaveLength(1);
  const primary = { runId: undefined, address: `127.0.0.1:${redis.port}` };
  expect(await sentinels.getStatus(primary)).toMatchObject({ replicaCount: 0 });

  await second.kill();
  await expect(sentinels.getStatus(primary)).rejects.toThrow('Too few Sentinels');
});

test('a failover is noticed when it is begun by a Sentinel that came after a majority was linked', async () => {
  const redis = await startTestRedis();
  await startReplica(redis);
  const startSentinel = () => startTestSentinel([`sentinel monitor games 127.0.0.1 ${redis.port} 2`]);
  const early = await Promise.all([startSentinel(), startSentinel()]);
  const sentinels = new Sentinels({ name: 'games', sentinels: early.map(({ port }) => ({ host: '127.0.0.1', port })) });
  onTestFinished(() => sentinels.close());
  await sentinels.discover();

  const late = await startSentinel();
  for (const each of [...early, late]) await sendRedisCommand(each, 'sentinel', 'debug', 'publish-period', 100);
  await expect.poll(() => sendRedisCommand(early[0], 'sentinel', 'sentinels', 'games')).toHaveLength(2);
  // It refuses until it knows the replica.
  await expect.poll(() => sendRedisCommand(late, 'sentinel', 'failover', 'games')).toBe('OK');
  const primary = { runId: undefined, address: `127.0.0.1:${redis.port}` };
  await expect(sentinels.getStatus(primary)).rejects.toThrow('replacing the primary');
});
