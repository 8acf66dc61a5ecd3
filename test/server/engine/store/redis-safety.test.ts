import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../../../../scripts/find-program.mjs';
import { checkServerKind } from '../../../../server/engine/store/redis/safety.ts';
import { verifyBackup } from '../../../../server/operations/backup/read.ts';
import { runBackup } from '../../../../server/operations/cli/backup.ts';
import { sendRedisCommand } from '../../../faults/redis-command.ts';
import { startFromFile } from '../../../faults/sentinels.ts';
import { startReplica, startTestRedis, startTestSentinel } from '../../../faults/setup.ts';
import { useEmbedded } from '../../../support/stores.ts';
import { buildCommit, getStartupError, openTestStore } from './test-store.ts';

const configure = (redis, settings) => sendRedisCommand(redis, 'config', 'set', ...settings.split(' '));
const parseRemedy = (message, { port }) =>
  new RegExp(`redis-cli -h 127.0.0.1 -p ${port} config set (.*)`).exec(message)[1];
const getOutcome = (store) =>
  store.commit(buildCommit('a')).then(
    () => 'stored',
    ({ message }) => message,
  );

describe('a Redis that could lose games', () => {
  test.each([
    ['appendonly no appendfsync everysec', 'alone', 'has no append-only file'],
    ['appendonly no appendfsync everysec', 'with a replica', 'has no append-only file'],
    ['appendfsync no', 'with a replica', 'replies before a write is on disk'],
    ['appendfsync everysec', 'alone', 'replies before a write is on disk'],
    ['appendfsync everysec', 'with a replica', 'replies before a write is on disk'],
    ['no-appendfsync-on-rewrite yes', 'alone', 'skips fsync'],
    ['maxmemory-policy allkeys-lru appendonly no', 'alone', 'may evict any key, and it has no append-only file'],
  ])('with %s, %s, is refused, and the one command in the message is enough', async (settings, topology, fault) => {
    const redis = await startTestRedis();
    if (topology !== 'alone') await startReplica(redis);
    await configure(redis, settings);
    const message = await getStartupError({ redis: redis.url });
    expect(message).toMatch(new RegExp(`${fault}.*--skip-redis-check`, 's'));
    expect(await sendRedisCommand(redis, 'dbsize')).toBe(0);
    expect(await getStartupError({ redis: redis.url, skipRedisCheck: true })).toBeUndefined();

    await configure(redis, parseRemedy(message, redis));
    expect(await getStartupError({ redis: redis.url })).toBeUndefined();
    expect(await sendRedisCommand(redis, 'config', 'get', 'appendfsync')).toEqual(['appendfsync', 'always']);
  });

  test('includes a primary under Sentinel that would take writes alone', async () => {
    const redis = await startTestRedis();
    const sentinels = `127.0.0.1:${(await startTestSentinel([`sentinel monitor games 127.0.0.1 ${redis.port} 1`])).port}`;
    expect(parseRemedy(await getStartupError({ redis: 'games', sentinels }), redis)).toBe('min-replicas-to-write 1');
    expect(await getStartupError({ redis: sentinels })).toContain('give it to --sentinels');
    expect(await getStartupError({ redis: 'other', sentinels })).toMatch(/^Cannot use Redis "other"/);
  });

  test('is not written to when it comes back that way, until it is corrected', async () => {
    const redis = await startTestRedis(['--appendfsync', 'no']);
    await configure(redis, 'appendfsync always');
    const store = await openTestStore({ redis: redis.url });
    await redis.kill();
    await redis.start();
    await expect.poll(() => getOutcome(store)).toMatch(/could lose games/);
    await configure(redis, parseRemedy(await getOutcome(store), redis));
    await expect.poll(() => getOutcome(store)).toBe('stored');
  });
});

describe('a Redis that hides CONFIG', () => {
  test('is refused if WAITAOF is unavailable too', async () => {
    const { port } = await startTestRedis([
      '--user',
      'limited',
      'on',
      '>secret',
      '~*',
      '&*',
      '+@all',
      '-config',
      '-@connection',
      '+ping',
      '+select',
      '+wait',
    ]);
    const redis = `redis://limited:secret@127.0.0.1:${port}`;
    expect(await getStartupError({ redis })).toMatch(/appendfsync cannot be determined.*--skip-redis-check/);
    expect(await getStartupError({ redis, skipRedisCheck: true })).toBeUndefined();
  });

  const executable = findProgram('recent-redis-server');

  /** CONFIG is renamed, so that the test can still use it. */
  async function startRecentRedis(appendfsync) {
    const lines = ['bind 127.0.0.1', 'appendonly yes', `appendfsync ${appendfsync}`, 'rename-command config hidden'];
    const redis = await startFromFile((port) => [`port ${port}`, ...lines].join('\n'), { executable });
    onTestFinished(redis.stop);
    return { ...redis, url: `redis://127.0.0.1:${redis.port}` };
  }

  test.runIf(executable).each(['everysec', 'no'])('is refused if WAITAOF shows appendfsync %s', async (policy) => {
    const { url } = await startRecentRedis(policy);
    expect(await getStartupError({ redis: url })).toMatch(/replies before a write is on disk.*--skip-redis-check/s);
  });

  test.runIf(executable)(
    'is accepted with appendfsync always, and no write is acknowledged without an fsync',
    async () => {
      const redis = await startRecentRedis('always');
      const store = await openTestStore({ redis: redis.url });
      expect(await getOutcome(store)).toBe('stored');
      await sendRedisCommand(
        redis,
        'hidden',
        'set',
        'no-appendfsync-on-rewrite',
        'yes',
        'rdb-key-save-delay',
        20_000_000,
      );
      await sendRedisCommand(redis, 'bgrewriteaof');
      expect(await getOutcome(store)).toMatch(/not confirmed that the write is on disk/);
      // Ends the rewrite's child process.
      await sendRedisCommand(redis, 'hidden', 'set', 'appendonly', 'no');
    },
  );
});

test('Valkey’s Sentinel is known for one, though it names its mode differently', () => {
  const info = '# Server\r\nredis_version:7.2.4\r\nserver_name:valkey\r\nserver_mode:sentinel\r\n';
  expect(() => checkServerKind(info, 'It')).toThrow('give it to --sentinels');
});

test('a backup is made from a Redis that is out of memory or lacks its replica, and from the replica alone', async () => {
  const redis = await startTestRedis();
  const replica = await startReplica(redis);
  const store = await openTestStore({ redis: redis.url });
  await store.commit(buildCommit('maze:A', { writes: [['k', 'version1']], indexChanges: [['set', 'i', 'm', 1]] }));
  async function countBackupGames({ url }) {
    const file = join(useEmbedded()().data, 'games.gz');
    await runBackup(file, { redis: url });
    return verifyBackup(file);
  }
  await configure(redis, 'maxmemory 1');
  expect(await countBackupGames(redis)).toBe(1);
  await configure(redis, 'maxmemory 0 min-replicas-to-write 2');
  expect(await getOutcome(store)).toMatch(/NOREPLICAS/);
  expect(await countBackupGames(redis)).toBe(1);
  await redis.kill();
  expect(await countBackupGames(replica)).toBe(1);
});
