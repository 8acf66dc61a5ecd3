import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../../scripts/find-program.mjs';
import { connectBareSocket } from '../support/clients.ts';
import { startProgram } from '../support/program.ts';
import { findFreePort } from '../support/scratch.ts';
import { useEmbedded } from '../support/stores.ts';
import { CONSISTENT_REPORT, checkConsistency } from './checker/checker.ts';
import { waitUntil } from './players.ts';
import { sendRedisCommand } from './redis-command.ts';
import {
  getHealthStatus,
  MAZE_ROLES,
  startPlayers,
  startTestRedis,
  startTestServer,
  waitUntilOutageReported,
} from './setup.ts';

const createDirectoryStore = useEmbedded();

/** Twice, because the second time finds whatever the first left broken. */
async function expectRecovery(server, settings, setFull) {
  const pool = await startPlayers(server, MAZE_ROLES);
  for (let iteration = 0; iteration < 2; iteration++) {
    await pool.waitForAcknowledgements(20);
    await setFull(true);
    await waitUntilOutageReported(server, pool);
    await setFull(false);
    await pool.waitUntilResumed();
  }
  expect(await checkConsistency(pool, settings)).toEqual(CONSISTENT_REPORT);
  return /"reason":"(.*)","msg":"store unavailable"/.exec(server.program.stderr)[1];
}

test('a Redis that is out of memory applies no partial commit, and play continues once it has free memory', async () => {
  const redis = await startTestRedis();
  const server = await startTestServer(['--redis', redis.url]);
  const setFull = (isFull) => sendRedisCommand(redis, 'config', 'set', 'maxmemory', isFull ? 1 : 0);
  expect(await expectRecovery(server, { redis: redis.url }, setFull)).toMatch(/OOM/);
});

// A limit on file size fails writes as a full disk does, and needs no root. Only Linux can change it in a running process.
describe.runIf(process.platform === 'linux')('a full disk (Linux only)', () => {
  const createFileSizeLimiter =
    ({ pid }, bytes = 1) =>
    (isFull) =>
      execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${isFull ? bytes : 'unlimited'}:`]);

  test('keeps /healthz at 503, though a heartbeat would still fit, until there is free space for more', async () => {
    const { data } = createDirectoryStore();
    const server = await startTestServer(['--data', data]);
    const { request } = await connectBareSocket(server.url);
    const create = () => request('maze.create', { difficulty: 'easy' });
    for (let mazes = 0; mazes < 10; mazes++) await create();
    createFileSizeLimiter(server.program, statSync(join(data, 'data.mdb')).size)(true);
    while ((await create()).ok);
    await expect.poll(() => getHealthStatus(server)).toBe(503);
    // LMDB prints an error for each write that fails, whole or in part, and the store tries one a second.
    const countFailures = () => server.program.stderr.match(/^Error: /gm)?.length ?? 0;
    const observed = new Set();
    await waitUntil(
      'two more tries',
      async () => observed.add(await getHealthStatus(server)) && countFailures() >= 3,
      50,
    );
    expect(observed).toEqual(new Set([503]));
  });

  test('stops the embedded store’s writes but not its server, and play continues once there is free space', async () => {
    const settings = createDirectoryStore();
    const server = await startTestServer(['--data', settings.data]);
    expect(await expectRecovery(server, settings, createFileSizeLimiter(server.program))).toMatch(/disk is full/);
  });

  // With `appendfsync always` Redis exits instead, which is a kill.
  test('stops the writes of a Redis that flushes once a second, and play continues once there is free space', async () => {
    const port = await findFreePort();
    const args = [
      '--port',
      port,
      '--bind',
      '127.0.0.1',
      '--dir',
      createDirectoryStore().data,
      '--save',
      '',
      '--appendonly',
      'yes',
    ];
    // Unlike a full disk, the limit also sends a signal, which would end Redis.
    const ignoringSignal = ['-c', 'trap "" XFSZ; exec "$@"', 'sh', findProgram('redis-server'), ...args];
    const program = await startProgram('sh', ignoringSignal, /Ready to accept/);
    onTestFinished(async () => void (await program.stop()));
    const redis = `redis://127.0.0.1:${port}`;
    expect(
      await expectRecovery(
        await startTestServer(['--redis', redis, '--skip-redis-check']),
        { redis },
        createFileSizeLimiter(program),
      ),
    ).toMatch(/AOF/);
  });
});
