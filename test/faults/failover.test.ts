import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFailed, onTestFinished, test } from 'vitest';
import { CONSISTENT_REPORT, checkConsistency } from './checker/checker.ts';
import { sendRedisCommand } from './redis-command.ts';
import { getReplicationInfo, startFailoverGroup } from './sentinels.ts';
import { ALL_ROLES, MAZE_ROLES, startPlayers, startTestServer } from './setup.ts';

/** Three times the `down-after-milliseconds` of a quick group: long enough for an election and a promotion. */
const ELECTION_MS = 3000;

/** Starts the Sentinel deployment of deploy/, a server and players. */
async function startPlaying(roles) {
  const group = await startFailoverGroup({ isQuick: true });
  onTestFinished(group.stop);
  const { store, sentinels } = group;
  onTestFailed(() => console.log(sentinels.map(({ program }) => program.stdout.match(/.* [+-].*/g).slice(-25))));
  await group.waitUntilHealthy();
  // The server is given one Sentinel, and must discover the others.
  const server = await startTestServer(['--redis', store.redis, '--sentinels', store.sentinels.split(',')[0]]);
  return { group, server, pool: await startPlayers(server, roles, 100) };
}

test('play continues and nothing is lost when the primary is moved, frozen or killed', {
  timeout: 120_000,
}, async () => {
  const { group, server, pool } = await startPlaying(ALL_ROLES);

  async function replacePrimary(beginFault, endFault) {
    await group.waitUntilHealthy();
    await pool.waitForAcknowledgements(20);
    await group.waitUntilHealthy();
    const oldPrimary = await group.findPrimary();
    await beginFault(oldPrimary);
    await group.waitForFailover(oldPrimary);
    await endFault?.(oldPrimary);
    await pool.waitUntilResumed();
  }

  await replacePrimary(() => sendRedisCommand(group.sentinels[2], 'sentinel', 'failover', 'games'));
  await replacePrimary(
    (primary) => primary.program.signal('SIGSTOP'),
    (primary) => primary.program.signal('SIGCONT'),
  );
  await replacePrimary((primary) => primary.kill());
  expect(await checkConsistency(pool, group.store)).toEqual(CONSISTENT_REPORT);
  expect(await sendRedisCommand(await group.findPrimary(), 'acl', 'log')).toEqual([]);
  expect(server.program.stdout + server.program.stderr).not.toMatch(/sesame|PASSWORD/);
});

test('a replica that lacks acknowledged moves is not promoted, although Sentinel prefers it', {
  timeout: 120_000,
}, async () => {
  const { group, server, pool } = await startPlaying(MAZE_ROLES);
  const [primary, current, lagging] = group.nodes;
  await sendRedisCommand(lagging, 'config', 'set', 'replica-priority', 1);
  // Its Sentinel is down too, as when a machine is lost, and restarts with failover enabled.
  await group.sentinels[2].kill();
  const reconnect = await group.disconnectReplica(primary, lagging);
  await pool.waitForAcknowledgements(40);
  await expect.poll(() => server.program.stderr).toContain('failover suspended');

  await primary.kill();
  await group.sentinels[2].start();
  current.program.signal('SIGSTOP');
  await sleep(ELECTION_MS);
  current.program.signal('SIGCONT');
  expect(await getReplicationInfo(lagging)).toContain('role:slave');

  await primary.start();
  await pool.waitUntilResumed();
  await reconnect();
  await group.waitUntilHealthy();
  await expect.poll(() => server.program.stderr).toContain('failover resumed');
  expect(await checkConsistency(pool, group.store)).toEqual(CONSISTENT_REPORT);
});

test('the documented manual failover recovers a suspended group without loss', { timeout: 120_000 }, async () => {
  const { group, pool } = await startPlaying(MAZE_ROLES);
  const [primary, current, lagging] = group.nodes;
  const reconnect = await group.disconnectReplica(primary, lagging);
  await pool.waitForAcknowledgements(40);
  await primary.kill();
  await reconnect();

  await sendRedisCommand(lagging, 'config', 'set', 'replica-priority', 0);
  const listReplicas = () => sendRedisCommand(group.sentinels[0], 'sentinel', 'replicas', 'games');
  await expect.poll(async () => String(await listReplicas())).toContain('slave-priority,0');
  await expect.poll(() => sendRedisCommand(group.sentinels[0], 'sentinel', 'failover', 'games')).toBe('OK');
  await pool.waitUntilResumed();
  expect(await getReplicationInfo(current)).toContain('role:master');
  expect(await checkConsistency(pool, group.store)).toEqual(CONSISTENT_REPORT);
});
