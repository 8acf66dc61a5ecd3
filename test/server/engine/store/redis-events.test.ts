import { expect, test } from 'vitest';
import { sendRedisCommand } from '../../../faults/redis-command.ts';
import { startTestRedis } from '../../../faults/setup.ts';
import { startRelay } from '../../../support/relay.ts';
import { buildCommit, openTestStore, recordEvents } from './test-store.ts';

async function openSubscribedStore({ port }) {
  const store = await openTestStore({ redis: `127.0.0.1:${port}` });
  const received = recordEvents(store);
  await store.follow('a');
  const commitEvent = (text, parts) => store.commit(buildCommit('a', { event: { text }, ...parts }));
  return { store, commitEvent, received: () => received.map(([, seq, event]) => [seq, event?.text]) };
}

async function countPublishCalls(redis) {
  return Number(/cmdstat_publish:calls=(\d+)/.exec(await sendRedisCommand(redis, 'info', 'commandstats'))?.[1] ?? 0);
}

test('a server publishes only while another follows, and each receives every commit once', async () => {
  const redis = await startTestRedis();
  const first = await openSubscribedStore(redis);
  const atStart = await countPublishCalls(redis);
  await first.commitEvent('alone');
  expect([first.received(), await countPublishCalls(redis)]).toEqual([[[1, 'alone']], atStart]);

  const second = await openSubscribedStore(redis);
  const odd = ' \n\0\ud800😀';
  await Promise.all([
    first.commitEvent(odd),
    first.commitEvent('refused', { checks: [['k', 'version1']] }),
    first.commitEvent('', { event: undefined }),
  ]);
  await second.commitEvent('back');
  const together = [
    [2, odd],
    [3, undefined],
    [4, 'back'],
  ];
  await expect.poll(second.received).toEqual(together);
  await expect.poll(first.received).toEqual([[1, 'alone'], ...together]);

  await second.store.close();
  await expect.poll(() => sendRedisCommand(redis, 'pubsub', 'numsub', 'mazemind:0:#servers')).toContain(1);
  await first.commitEvent('finds out');
  const atEnd = await countPublishCalls(redis);
  await first.commitEvent('alone again');
  expect(await countPublishCalls(redis)).toBe(atEnd);
  await expect.poll(() => first.received().map(([seq]) => seq)).toEqual([1, 2, 3, 4, 5, 6]);
});

test('a server that has lost its own subscription does not take the one other for itself', async () => {
  const redis = await startTestRedis();
  const first = await openSubscribedStore(redis);
  await first.commitEvent('alone');
  await sendRedisCommand(redis, 'client', 'kill', 'type', 'pubsub');
  const second = await openSubscribedStore(redis);
  await first.commitEvent('heard');
  await expect.poll(second.received).toEqual([[2, 'heard']]);
});

test('servers still receive each other’s events when their address has moved to a new primary and the old one stays up', async () => {
  const syncAtOnce = ['--repl-diskless-sync-delay', 0];
  const old = await startTestRedis(syncAtOnce);
  const next = await startTestRedis([...syncAtOnce, '--replicaof', '127.0.0.1', old.port]);
  const hasReplica = (redis) =>
    expect.poll(() => sendRedisCommand(redis, 'info', 'replication')).toContain('state=online');
  await hasReplica(old);
  const address = await startRelay(old);
  const servers = [await openSubscribedStore(address), await openSubscribedStore(address)];
  address.targets = [next];
  await sendRedisCommand(old, 'failover');
  await hasReplica(next);

  // As a heartbeat and a feed would.
  const commitAfterFollow = ({ store, commitEvent }) =>
    store
      .follow('a')
      .then(() => commitEvent('after'))
      .catch(() => 0);
  const receivesFirstEvent = async () => {
    const [seq] = await Promise.all(servers.map(commitAfterFollow));
    await commitAfterFollow(servers[1]);
    return servers[1].received().some(([received]) => received === seq);
  };
  for (let times = 0; times < 3; times++) await expect.poll(receivesFirstEvent).toBe(true);
});

test('a message that is no event is passed over', async () => {
  const redis = await startTestRedis();
  const [first, second] = [await openSubscribedStore(redis), await openSubscribedStore(redis)];
  await sendRedisCommand(redis, 'publish', 'mazemind:0:a', '1 {');
  await first.commitEvent('after');
  await expect.poll(second.received).toEqual([[1, 'after']]);
});
