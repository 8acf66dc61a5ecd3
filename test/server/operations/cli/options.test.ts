import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createServeOptions } from '../../../../server/operations/cli/options.ts';
import { CLASSIC } from '../../../../shared/games/maze/classic.ts';
import { connectBareSocket } from '../../../support/clients.ts';
import { EXECUTABLE, runMazemind } from '../../../support/executable.ts';
import { startProgram } from '../../../support/program.ts';
import { findFreePort } from '../../../support/scratch.ts';
import { useEmbedded } from '../../../support/stores.ts';

const readProjectFile = (path) => readFileSync(new URL(`../../../../${path}`, import.meta.url), 'utf8');
const createDirectory = () => useEmbedded()().data;

test('--version is the package’s', async () => {
  const { version } = JSON.parse(readProjectFile('package.json'));
  expect(await runMazemind(['--version'])).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
});

test('--help lists every command, and each command’s gives a variable for every option', async () => {
  const commands = 'serve check generate mastermind contest backup restore list delete forget ban unban remove'.split(
    ' ',
  );
  const [all, ...each] = await Promise.all([[], ...commands].map((name) => runMazemind([name, '--help'].flat())));
  expect(all.stdout.match(/(?<=^ {2})[a-z]+/gm)).toEqual([...commands, 'help']);
  const options = each.flatMap(({ stdout }) => stdout.split(/^ {2}(?=-)/m).filter((text) => text.startsWith('--')));
  expect(options.length).toBeGreaterThan(createServeOptions().length);
  for (const option of options) expect(option).toMatch(/env:\s+[A-Z_]+/);
});

test('the operating page lists every option of serve with its variable', () => {
  const rows = readProjectFile('docs/operating.md').matchAll(/^\| `(--[a-z-]+)[^|]*\| `(\w+)`/gm);
  expect([...rows].map(([, flag, variable]) => [flag, variable])).toEqual(
    createServeOptions().map(({ long, envVar }) => [long, envVar]),
  );
});

test('variables alone set a server up, and an empty one is ignored', async () => {
  const [port, data] = [await findFreePort(), createDirectory()];
  const env = {
    PORT: String(port),
    HOST: '127.0.0.1',
    MAZEMIND_DATA: data,
    REDIS_URL: '',
    MAZEMIND_METRICS_PORT: '',
    MAZEMIND_PUBLIC_URL: 'https://Games.example.org/',
    MAZEMIND_TRUST_PROXY: 'true',
    MAZEMIND_NO_PUBLISHING: 'yes',
    MAZEMIND_NO_PROFANITY_CHECK: 'no',
    MAZEMIND_KEEP_DAYS: '30',
    MAZEMIND_ALLOW_ORIGIN: 'https://a.example, https://b.example',
  };
  const program = await startProgram(process.execPath, [EXECUTABLE, 'serve'], /is listening/, { env });
  onTestFinished(() => program.stop());
  const url = `http://127.0.0.1:${port}`;
  for (const shown of [url, 'https://games.example.org\n', data]) expect(program.stdout).toContain(shown);
  const ada = await connectBareSocket(url, { extraHeaders: { origin: 'https://b.example' } });
  expect((await ada.send('player.look')).policy).toEqual({ publishing: false, keepDays: 30 });
  expect(await ada.request('player.rename', { name: 'sh1thead' })).toMatchObject({ error: { code: 'invalid' } });
  await connectBareSocket(url, { extraHeaders: { origin: 'https://c.example', 'x-forwarded-host': 'c.example' } });

  await program.stop('SIGTERM');
  const log = program.stderr.trim().split('\n');
  expect(log.map((line) => JSON.parse(line)).filter(({ msg }) => msg !== 'old results deleted')).toMatchObject([
    { level: 'info', msg: 'started', port, store: data, time: expect.stringMatching(/^\d{4}-.*Z$/) },
    { level: 'info', msg: 'stopping' },
  ]);
});

test('a switch may come before a file, and its variable means what it says', async () => {
  const file = join(createDirectory(), 'maze.json');
  writeFileSync(file, JSON.stringify(CLASSIC));
  const runWithVariable = (MAZEMIND_JSON) => runMazemind(['check', file], { env: { MAZEMIND_JSON } });
  expect(
    await Promise.all([
      runMazemind(['check', '--json', file]),
      runWithVariable('Yes'),
      runWithVariable('0'),
      runWithVariable('2'),
    ]),
  ).toMatchObject([
    { stdout: expect.stringMatching(/^\{"ok":true/) },
    { stdout: expect.stringMatching(/^\{"ok":true/) },
    { stdout: expect.stringContaining('is valid') },
    { code: 1, stderr: 'Set MAZEMIND_JSON to yes or no.\n' },
  ]);
});

test.each([
  ['--port', '70000', 'up to 65535'],
  ['--public-url', 'games.example.org', 'http:// or https://'],
  ['--keep-days', '0', 'whole number of days'],
  ['--trust-proxy', '10.0.0.0/8', 'number of proxies'],
])('%s %s is refused with the accepted format', async (option, value, hint) => {
  const run = await runMazemind(['serve', '--host', '127.0.0.1', '--data', createDirectory(), option, value]);
  expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining(hint) });
});
