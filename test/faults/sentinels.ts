// Real Redis and Sentinel processes, each started from a file of its own.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../../scripts/find-program.mjs';
import { startProgram } from '../support/program.ts';
import { createTempDirectory, findFreePort } from '../support/scratch.ts';
import { LOGIN, PASSWORD, readDeployFile } from './deploy.ts';
import { waitUntil } from './players.ts';
import { sendRedisCommand } from './redis-command.ts';

/** Sentinel's own periods, cut so that a failover takes a second or two. */
const QUICK_PERIODS = 'info-period 100 ping-period 100 ask-period 100 publish-period 500'.split(' ');

/** Each poll of the group opens several connections. */
const POLL_MS = 50;

/** `buildConfig` returns the file for a port and a directory. The process can be killed, and started again on the same file. */
export async function startFromFile(
  buildConfig,
  { isSentinel = false, password, env, executable = findProgram('redis-server') } = {},
) {
  const [port, directory] = [await findFreePort(), createTempDirectory()];
  const file = join(directory.path, 'redis.conf');
  writeFileSync(file, buildConfig(port, directory.path));
  const [args, ready] = isSentinel ? [[file, '--sentinel'], /\+monitor/] : [[file], /Ready to accept/];
  const node = {
    port,
    options: { password },
    program: undefined,
    async start() {
      node.program = await startProgram(executable, args, ready, { cwd: directory.path, env });
    },
    kill: () => node.program.stop(),
    stop: () => node.kill().then(directory.remove),
  };
  await node.start();
  return node;
}

export function getReplicationInfo(redis) {
  return sendRedisCommand(redis, 'info', 'replication');
}

export function waitForReplicas(primary, count) {
  return waitUntil(
    'replicas',
    async () => (await getReplicationInfo(primary)).split('state=online').length === count + 1,
  );
}

/** A primary, two replicas and three Sentinels from deploy/, with ports of 127.0.0.1 in place of three machines. */
export async function startFailoverGroup({ isQuick = false, env } = {}) {
  const startRedis = (primary) =>
    startFromFile(
      (port, directory) =>
        readDeployFile('redis.conf', {
          'replicaof 10.0.0.1 6379': primary ? `replicaof 127.0.0.1 ${primary.port}` : '',
          'port 6379': `port ${port}`,
          '/var/lib/redis': `"${directory}"`,
          THIS_MACHINE: '127.0.0.1',
          MAZEMIND_PASSWORD: PASSWORD,
        }),
      { password: 'ADMIN_PASSWORD', env },
    );
  const first = await startRedis();
  const nodes = [first, ...(await Promise.all([startRedis(first), startRedis(first)]))];
  await waitForReplicas(first, 2);

  const downAfterMs = isQuick ? 1000 : 5000;
  const buildSentinelConfig = (port) =>
    readDeployFile('sentinel.conf', {
      '10.0.0.1 6379': `127.0.0.1 ${first.port}`,
      'port 26379': `port ${port}`,
      THIS_MACHINE: '127.0.0.1',
      ...(isQuick && { 'games 5000': `games ${downAfterMs}`, 'games 15000': 'games 3000' }),
    });
  const sentinels = await Promise.all(
    nodes.map(() => startFromFile(buildSentinelConfig, { isSentinel: true, password: 'SENTINEL_PASSWORD' })),
  );
  const queryAll = (...args) =>
    Promise.all(sentinels.map((sentinel) => sendRedisCommand(sentinel, 'sentinel', ...args)));
  if (isQuick) await queryAll('debug', ...QUICK_PERIODS);

  const group = {
    nodes,
    sentinels,
    downAfterMs,
    store: {
      redis: `redis://${LOGIN}@games`,
      sentinels: sentinels.map(({ port }) => `redis://:SENTINEL_PASSWORD@127.0.0.1:${port}`).join(','),
    },
    /** Undefined while the Sentinels disagree, or one of them is in the middle of a failover. */
    async findPrimary() {
      const reports = await queryAll('master', 'games');
      if (reports.some((fields) => getField(fields, 'flags').includes('failover'))) return undefined;
      return nodes.find(({ port }) => reports.every((fields) => Number(getField(fields, 'port')) === port));
    },
    /** Disconnects `replica` from `primary`, and keeps it disconnected until the returned function is called. */
    async disconnectReplica(primary, replica) {
      await sendRedisCommand(replica, 'config', 'set', 'masterauth', 'wrong');
      await sendRedisCommand(replica, 'client', 'kill', 'type', 'master');
      await waitForReplicas(primary, 1);
      return () => sendRedisCommand(replica, 'config', 'set', 'masterauth', 'REPLICA_PASSWORD');
    },
    waitForFailover: (oldPrimary) =>
      waitUntil('a failover', async () => ![oldPrimary, undefined].includes(await group.findPrimary()), POLL_MS),
    /** Resolves once the Sentinels know each other and see one primary with two healthy replicas, and failover is enabled. */
    waitUntilHealthy: () =>
      waitUntil(
        'a healthy group',
        async () => {
          const [primaries, replicas, others] = await Promise.all(
            ['master', 'replicas', 'sentinels'].map((subcommand) => queryAll(subcommand, 'games')),
          );
          const allHaveField = (listed, field, value) => listed.every((fields) => getField(fields, field) === value);
          return (
            [...replicas, ...others].every((listed) => listed.length === 2) &&
            allHaveField(primaries, 'flags', 'master') &&
            allHaveField(primaries, 'down-after-milliseconds', String(downAfterMs)) &&
            others.flat().every((fields) => !/s_down|disconnected/.test(getField(fields, 'flags'))) &&
            allHaveField(replicas.flat(), 'flags', 'slave') &&
            allHaveField(replicas.flat(), 'master-link-status', 'ok') &&
            allHaveField(replicas.flat(), 'master-port', getField(primaries[0], 'port'))
          );
        },
        POLL_MS,
      ),
    stop: () => Promise.all([...sentinels, ...nodes].map((node) => node.stop())),
  };
  return group;
}

function getField(namesAndValues, name) {
  return namesAndValues[namesAndValues.indexOf(name) + 1];
}
