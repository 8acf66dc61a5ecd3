import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { FORMAT } from '../../../../server/engine/store/open.ts';
import { commitToStore, withTestStore } from '../../../support/contents.ts';
import { runMazemind, startServerProcess } from '../../../support/executable.ts';
import { startRedis } from '../../../support/redis.ts';
import { findFreePort } from '../../../support/scratch.ts';
import { useEmbedded } from '../../../support/stores.ts';

const createDirectory = () => useEmbedded()().data;
const runServe = (args, options) => runMazemind(['serve', '--host', '127.0.0.1', '--port', 0, ...args], options);

function expectOneSentence({ code, stdout, stderr }, expectedFix) {
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(/^[^\n]+\.\n$/);
  expect(stderr).toMatch(expectedFix);
}

async function startTestRedis(settings) {
  const redis = await startRedis(settings);
  onTestFinished(redis.stop);
  return redis;
}

async function startTestServer(args, options) {
  const server = await startServerProcess(args, options);
  onTestFinished(() => server.kill());
  return server;
}

test.each(['--port', '--metrics-port'])('a %s that is in use', async (option) => {
  const other = createServer().listen(0, '127.0.0.1');
  await once(other, 'listening');
  onTestFinished(() => other.close());
  const { port } = other.address();
  expectOneSentence(
    await runServe(['--data', createDirectory(), option, port]),
    new RegExp(`Port ${port} is in use.* ${option}`),
  );
});

test('a data directory that cannot be written', async () => {
  const file = join(createDirectory(), 'file');
  writeFileSync(file, '');
  expectOneSentence(await runServe(['--data', join(file, 'data')]), /choose a writable directory with --data/);
});

test('a second server on one directory', async () => {
  const data = createDirectory();
  const first = await startTestServer(['--data', data]);
  expectOneSentence(await runServe(['--data', data]), /Another server .* --redis/);
  expect((await fetch(`${first.url}/healthz`)).status).toBe(200);
});

test('a store in a newer format, which is left untouched', async () => {
  const data = createDirectory();
  await withTestStore({ data }, (store) =>
    commitToStore(store, 'system', { writes: [['format', `00000000${FORMAT + 1}`]] }),
  );
  const before = readFileSync(join(data, 'data.mdb'));
  expectOneSentence(await runServe(['--data', data]), /newer Mazemind.*upgrade/);
  expectOneSentence(await runMazemind(['remove', 'all', 'Ada', '--data', data]), /newer Mazemind.*upgrade/);
  expect(readFileSync(join(data, 'data.mdb')).equals(before)).toBe(true);
});

test('a Redis that is not there', async () => {
  const port = await findFreePort();
  expectOneSentence(
    await runServe(['--redis', `redis://127.0.0.1:${port}`]),
    new RegExp(`${port}.*start it or correct`),
  );
});

test('a Redis that is out of memory', async () => {
  const { url } = await startTestRedis(['--maxmemory', '1']);
  expectOneSentence(await runServe(['--redis', url]), /^Cannot use Redis .*OOM.*has free space/);
});

test('a password is never printed, whether it is wrong, malformed, misplaced or right', async () => {
  const { port } = await startTestRedis(['--requirepass', 'right-s3cret']);
  const url = (password) => `redis://:${password}@127.0.0.1:${port}`;
  const runs = await Promise.all([
    runServe(['--redis', url('wrong-s3cret')]),
    runServe([], { env: { REDIS_URL: url('s3cret/#?') } }),
    runServe([`--reddis=${url('s3cret')}`]),
    runMazemind(['serve', '--help'], { env: { REDIS_URL: url('s3cret') } }),
  ]);
  expectOneSentence(runs[0], /password.*--redis/);
  expectOneSentence(runs[1], /percent-encoded/);
  expect(runs[2].stderr).toContain('unknown option');
  const { program } = await startTestServer(['--redis', url('right-s3cret')]);
  expect(JSON.stringify([runs, program.stdout, program.stderr])).not.toContain('s3cret');
});

test('a Redis that could lose games is refused with a command that fixes it, or a flag that takes the risk', async () => {
  const { url } = await startTestRedis(['--appendonly', 'no', '--maxmemory-policy', 'allkeys-lru']);
  const refused = await runServe(['--redis', url], { env: { MAZEMIND_SKIP_REDIS_CHECK: 'false' } });
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/could lose games.*--skip-redis-check/s) });
  await (await startTestServer(['--redis', url, '--skip-redis-check'])).kill();

  const [program, ...args] = /redis-cli .*/.exec(refused.stderr)[0].split(' ');
  expect(String(execFileSync(program, args))).toBe('OK\n');
  expect((await fetch(`${(await startTestServer(['--redis', url])).url}/healthz`)).status).toBe(200);
});
