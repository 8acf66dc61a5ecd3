import { expect, test } from 'vitest';
import { connectBareSocket } from '../support/clients.ts';
import { CONSISTENT_REPORT, checkConsistency } from './checker/checker.ts';
import { waitUntil } from './players.ts';
import { sendRedisCommand } from './redis-command.ts';
import { getReplicationInfo } from './sentinels.ts';
import { getHealthStatus, MAZE_ROLES, startPlayers, startReplica, startTestRedis, startTestServer } from './setup.ts';

const MOVE = { maze: 'classic', name: 'Ada' };

test('nothing is acknowledged, or confirmed as `stale`, until the replica has it', async () => {
  const primary = await startTestRedis();
  const replica = await startReplica(primary);
  const { request, send } = await connectBareSocket((await startTestServer(['--redis', primary.url])).url);
  await send('maze.enter', MOVE);
  const leave = async () => (await request('maze.leave', { ...MOVE, step: 1 })).error?.code;
  replica.program.signal('SIGSTOP');
  expect([await leave(), await leave()]).toEqual(['unavailable', 'unavailable']);
  replica.program.signal('SIGCONT');
  await expect.poll(leave).toBe('stale');
});

test('a primary continues alone when its only replica is gone, unless min-replicas-to-write forbids it', async () => {
  const primary = await startTestRedis();
  const replica = await startReplica(primary);
  const server = await startTestServer(['--redis', primary.url]);
  const pool = await startPlayers(server, MAZE_ROLES);
  await replica.kill();
  await pool.waitUntilResumed();

  await sendRedisCommand(primary, 'config', 'set', 'min-replicas-to-write', 1);
  await expect.poll(() => getHealthStatus(server)).toBe(503);
  await replica.start();
  await pool.waitUntilResumed();
  expect(await checkConsistency(pool, { redis: primary.url })).toEqual(CONSISTENT_REPORT);
});

test('a new replica that is still waiting for its initial sync does not block play', async () => {
  const primary = await startTestRedis(['--repl-diskless-sync-delay', 600]);
  await startTestRedis(['--replicaof', '127.0.0.1', primary.port]);
  await waitUntil('the replica', async () => (await getReplicationInfo(primary)).includes('state=wait_bgsave'));
  const { request } = await connectBareSocket((await startTestServer(['--redis', primary.url])).url);
  expect((await request('maze.enter', MOVE)).ok).toBe(true);
});
