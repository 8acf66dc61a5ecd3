// What the fault tests set up. All of it ends with the test.
import { onTestFinished } from 'vitest';
import { startServerProcess } from '../support/executable.ts';
import { startRedis } from '../support/redis.ts';
import { PlayerPool, waitUntil } from './players.ts';
import { startFromFile, waitForReplicas } from './sentinels.ts';

/** A race takes a three-second countdown to start, so tests that need none use mazes. */
export const MAZE_ROLES = { mazePlayerCount: 8, spectatorCount: 2, memberCount: 5 };
export const ALL_ROLES = { ...MAZE_ROLES, friendRaceCount: 3, quickMatchPlayerCount: 6, teamCount: 2 };

export async function startTestRedis(settings = []) {
  const redis = await startRedis(['--repl-diskless-sync-delay', 0, ...settings]);
  onTestFinished(() => redis.stop());
  return redis;
}

/** Resolves once it has completed its initial sync. */
export async function startReplica(primary) {
  const replica = await startTestRedis(['--replicaof', '127.0.0.1', primary.port]);
  await waitForReplicas(primary, 1);
  return replica;
}

/** A Sentinel with these lines in its file. `getListenLines` returns the lines that make it listen on a port. */
export async function startTestSentinel(lines, getListenLines = (port) => [`port ${port}`]) {
  const sentinel = await startFromFile((port) => [...getListenLines(port), 'bind 127.0.0.1', ...lines, ''].join('\n'), {
    isSentinel: true,
  });
  onTestFinished(sentinel.stop);
  return sentinel;
}

export async function startTestServer(args, options) {
  const server = await startServerProcess(args, options);
  onTestFinished(async () => void (await server.kill()));
  return server;
}

export async function startPlayers({ port }, roles, thinkTimeMs = 40) {
  const pool = new PlayerPool(`http://127.0.0.1:${port}`, { seed: 'tests', thinkTimeMs });
  onTestFinished(() => pool.close());
  await pool.start(roles);
  return pool;
}

export async function getHealthStatus({ url }) {
  return (await fetch(`${url}/healthz`)).status;
}

/** Resolves once the server says that its store is unavailable, and so does every client. */
export function waitUntilOutageReported(server, pool) {
  const isReconnecting = ({ client }) => client.status === 'reconnecting';
  return waitUntil(
    'the outage to show',
    async () => pool.actors.every(isReconnecting) && (await getHealthStatus(server)) === 503,
  );
}
