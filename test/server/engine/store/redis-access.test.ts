import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../../../../scripts/find-program.mjs';
import { ACL_USER, LOGIN } from '../../../faults/deploy.ts';
import { sendRedisCommand } from '../../../faults/redis-command.ts';
import { getHealthStatus, startTestRedis, startTestSentinel, startTestServer } from '../../../faults/setup.ts';
import { runMazemind } from '../../../support/executable.ts';
import { createTempDirectory, findFreePort } from '../../../support/scratch.ts';
import { buildCommit, getStartupError, openTestStore } from './test-store.ts';

async function runEveryOperation(store) {
  await store.follow('a');
  const indexChanges = ['set', 'add', 'rank', 'remove', 'set'].map((op) => [op, 'i', 'm', 1]);
  await store.commit(
    buildCommit('a', {
      writes: [
        ['k', 'text'],
        ['gone', null],
      ],
      indexChanges,
      wakeAt: 1,
    }),
  );
  await store.read({
    partition: 'a',
    keys: ['k'],
    ranges: [
      { index: 'i', join: '', min: 0 },
      { index: 'i', count: { above: 0, below: 2 } },
    ],
  });
  await Promise.all([store.listDuePartitions(await store.getTime(), 1), store.dump('a'), store.listPartitions()]);
  await store.commit(buildCommit('a', { erase: true }));
  store.unfollow('a');
}

test('the documented ACL user can do all that a store does, and nothing that it does not', async () => {
  const redis = await startTestRedis(ACL_USER);
  const store = await openTestStore({ redis: `redis://${LOGIN}@127.0.0.1:${redis.port}/1` });
  await runEveryOperation(store);

  async function listUnusedCommands() {
    const used = await sendRedisCommand(redis, 'info', 'commandstats');
    return ACL_USER.filter((rule) => rule.startsWith('+') && !used.includes(`cmdstat_${rule.slice(1)}:`));
  }
  // These two are for replicas, whose tests run as this user too.
  await expect.poll(listUnusedCommands).toEqual(['+incr', '+wait']);
  expect(await sendRedisCommand(redis, 'acl', 'log')).toEqual([]);
});

test('a user with only the first release’s rights is refused at start', async () => {
  const { port } = await startTestRedis([...ACL_USER, '-zcount']);
  expect(await getStartupError({ redis: `redis://${LOGIN}@127.0.0.1:${port}` })).toContain(
    'permissions in deploy/redis.conf',
  );
});

test('the scripts touch only keys that they declare', async () => {
  const redis = await startTestRedis();
  const store = await openTestStore({ redis: redis.url });
  const connection = new Redis({ host: '127.0.0.1', port: redis.port, protocol: 2, lazyConnect: true });
  const monitor = await connection.monitor();
  onTestFinished(() => monitor.disconnect());
  let declared = [];
  const touched = [];
  monitor.on('monitor', (_time, [command, ...args], source) => {
    if (/^eval/i.test(command)) declared = args.slice(2, 2 + Number(args[1]));
    if (source !== 'lua' || /^PUB/.test(command)) return;
    for (const key of args.slice(0, command === 'UNLINK' ? undefined : 1))
      touched.push([command, declared.includes(key)]);
  });
  await runEveryOperation(store);
  await expect.poll(() => touched.filter(([command]) => command === 'UNLINK')).toHaveLength(3);
  expect(touched.filter(([, isDeclared]) => !isDeclared)).toEqual([]);
  expect(await sendRedisCommand(redis, 'keys', '*:a*')).toEqual([]);
});

describe('a password', () => {
  test.each([
    ['is wrong', ['--requirepass', 'other'], 'redis://:sesame@', /WRONGPASS/],
    ['is for no such user', [], 'redis://nobody:sesame@', /WRONGPASS/],
    [
      'is quoted back by Redis',
      ['--rename-command', 'hello', '', '--rename-command', 'auth', ''],
      'redis://:sesame@',
      /unknown command/,
    ],
    ['spoils the URL', [], 'redis://:open/sesame@', /percent-encoded/],
  ])('that %s is in no message', async (_, settings, start, cause) => {
    const { port } = await startTestRedis(settings);
    const { code, stdout, stderr } = await runMazemind([
      'serve',
      '--host',
      '127.0.0.1',
      '--port',
      0,
      '--redis',
      `${start}127.0.0.1:${port}`,
    ]);
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(cause);
    expect(stderr).not.toContain('sesame');
  });

  test('that stops working is named as the cause but not shown, and the server recovers when it works again', async () => {
    const redis = await startTestRedis(ACL_USER);
    const store = await openTestStore({ redis: `redis://${LOGIN}@127.0.0.1:${redis.port}` });
    const server = await startTestServer(['--redis', `redis://${LOGIN}@127.0.0.1:${redis.port}`]);
    await sendRedisCommand(redis, 'acl', 'setuser', 'mazemind', 'off');
    await sendRedisCommand(redis, 'client', 'kill', 'user', 'mazemind');
    await expect.poll(() => store.getTime().catch(({ message }) => message)).toMatch(/^WRONGPASS/);
    await expect.poll(() => getHealthStatus(server)).toBe(503);
    await sendRedisCommand(redis, 'acl', 'setuser', 'mazemind', 'on');
    await expect.poll(() => getHealthStatus(server)).toBe(200);
    expect(server.program.stdout + server.program.stderr).not.toContain('sesame');
  });
});

describe('rediss://', () => {
  const directory = createTempDirectory();
  const [ca, certificate, key] = ['ca.crt', 'redis.crt', 'redis.key'].map((name) => join(directory.path, name));
  const getTlsSettings = (port) => [
    ['tls-port', port],
    ['tls-cert-file', certificate],
    ['tls-key-file', key],
    ['tls-ca-cert-file', ca],
    ['tls-auth-clients', 'no'],
  ];

  beforeAll(() => {
    const openssl = (words) =>
      execFileSync(findProgram('openssl'), words.split(' '), { cwd: directory.path, stdio: 'pipe' });
    const newKey = '-newkey rsa:2048 -nodes -keyout';
    openssl(`req -x509 ${newKey} ca.key -out ca.crt -days 1 -subj /CN=authority`);
    openssl(`req ${newKey} redis.key -out redis.csr -subj /CN=redis`);
    writeFileSync(join(directory.path, 'names'), 'subjectAltName=IP:127.0.0.1');
    openssl('x509 -req -in redis.csr -CA ca.crt -CAkey ca.key -set_serial 1 -extfile names -days 1 -out redis.crt');
  });
  afterAll(directory.remove);

  async function startTlsRedis() {
    const port = await findFreePort();
    const plain = await startTestRedis([
      ...getTlsSettings(port).flatMap(([name, value]) => [`--${name}`, value]),
      ...ACL_USER,
    ]);
    return { port, plain };
  }

  test('trusts a private CA only when it is given, and only for the name in the certificate', async () => {
    const { port, plain } = await startTlsRedis();
    const redis = `rediss://${LOGIN}@127.0.0.1:${port}`;
    expect(await (await openTestStore({ redis, redisCa: ca })).commit(buildCommit('a'))).toBe(1);
    expect(await getStartupError({ redis })).toMatch(/certificate/);
    expect(await getStartupError({ redis: redis.replace('127.0.0.1', 'localhost'), redisCa: ca })).toMatch(
      /does not match/,
    );
    expect(await getStartupError({ redis: plain.url, redisCa: ca })).toContain('starts with rediss://');
  });

  test('a connection that is given up in the middle of its handshake throws nothing later', async () => {
    const { port } = await startTlsRedis();
    for (let tries = 0; tries < 30; tries++) {
      expect(await getStartupError({ redis: `rediss://127.0.0.1:${port}` })).toMatch(/certificate/);
    }
  });

  test('works through a Sentinel that speaks it too', async () => {
    const redis = await startTlsRedis();
    const listening = (port) => [
      'port 0',
      'tls-replication yes',
      ...getTlsSettings(port).map(([name, value]) => `${name} "${value}"`),
    ];
    const { port } = await startTestSentinel([`sentinel monitor games 127.0.0.1 ${redis.port} 1`], listening);
    const store = await openTestStore({
      redis: `rediss://${LOGIN}@games`,
      sentinels: `rediss://127.0.0.1:${port}`,
      redisCa: ca,
      skipRedisCheck: true,
    });
    expect(await store.commit(buildCommit('a'))).toBe(1);
  });
});
