import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/shell.mjs';
import { connectPlayer } from '../support/clients.ts';
import { startServerProcess } from '../support/executable.ts';
import { startProgram } from '../support/program.ts';
import { createTempDirectory, findFreePort } from '../support/scratch.ts';
import { runFromTutorial } from '../support/tutorial.ts';
import { playCup, playQuickMatch } from './example.ts';

const INSTALL_MS = 300_000;
const temporary = createTempDirectory();
afterAll(temporary.remove);

/** npm passes its own settings to the scripts that it runs, and a user's shell has none of them. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(config_local|package|lifecycle)/.test(name)),
);

async function runCommand(cwd, command, ...args) {
  return (await promisify(execFile)(command, args, { cwd, env })).stdout;
}

async function packTarball() {
  const [{ filename }] = JSON.parse(
    await runCommand(root, 'npm', 'pack', '--json', '--pack-destination', temporary.path),
  );
  return join(temporary.path, filename);
}

async function createGitUrl() {
  const repository = join(temporary.path, 'repository');
  cpSync(root, repository, {
    recursive: true,
    filter: (path) => !['.git', 'node_modules', 'dist'].includes(basename(path)),
  });
  await runCommand(repository, 'git', 'init');
  await runCommand(repository, 'git', 'add', '.');
  await runCommand(
    repository,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.org',
    'commit',
    '-m',
    'Copy',
  );
  return `git+${pathToFileURL(repository)}`;
}

const TYPED_PROGRAM = `
import { knuthGuess, MastermindController, MastermindModel, solve, CLASSIC, type Row } from 'mazemind';
import { connect, Refusal } from 'mazemind/client';
import { createMazemind, createTestMatch, defineGame } from 'mazemind/server';
import { createServer } from 'node:http';
import * as v from 'valibot';

const history: Row[] = [{ guess: 'rroo', exact: 1, misplaced: 0 }];
const won: boolean = new MastermindController(new MastermindModel('rgbp')).isCorrect(knuthGuess(history));
const client = connect('http://localhost:3000', { bot: true });
const view = await client.send('maze.move', { maze: 'classic', direction: 'N' });
const score: number | undefined = view.kind === 'victory' ? view.score : solve(CLASSIC)?.bestScore;
// @ts-expect-error: a guess needs its race
await client.send('race.guess', { guess: 'rrgb' });
// @ts-expect-error: only a room view has a room
console.log(view.room, won, score, Refusal);

const tally = defineGame({
  name: 'tally',
  setup: ({ playerId }) => ({ total: 0, owner: playerId }),
  moves: { add: { input: v.object({ amount: v.number() }), run: (state, { amount }) => ({ ...state, total: amount }) } },
  view: ({ total, owner }, playerId) => ({ total, isOwner: owner === playerId }),
});
await (await createMazemind({ server: createServer(), basePath: '/games', data: 'data', games: [tally] })).close();
const player = connect<typeof tally>('http://localhost:3000/games');
const made = await player.send('tally.create', {});
const total: number = (await player.send('tally.add', { tally: made.tally, amount: made.turn })).total;
const isOwner: boolean = (await player.until('tally', made.tally, (view) => view.total > total)).isOwner;
// @ts-expect-error: an amount is a number
await player.send('tally.add', { tally: made.tally, amount: isOwner });
// @ts-expect-error: the view leaves the owner out
console.log(made.owner);

const duel = defineGame({
  name: 'duel',
  seats: { min: 2, max: 2 },
  setup: ({ seats }) => ({ hits: seats.map(() => 0) }),
  moves: { hit: { input: v.object({ force: v.number() }), run: (state, { force }, { seat }) => void (state.hits[seat] += force) } },
  view: ({ hits }, _playerId, { seat }) => ({ hits, isSeated: seat !== undefined }),
  getResult: ({ hits }) => (hits.includes(9) ? { scores: hits } : undefined),
  bots: { easy: ({ hits }, { seat }) => ({ move: 'hit', input: { force: hits[seat] } }) },
});
const duellist = connect<typeof tally | typeof duel>('http://localhost:3000/games');
const found = await duellist.send('duel.find', { name: 'Ada' });
const status: 'waiting' | 'playing' | 'over' = found.match.status;
// @ts-expect-error: a match that is waiting has no state yet
console.log(found.hits.length, status);
if (found.hits) await duellist.send('duel.hit', { duel: found.duel, force: found.hits.length });
await duellist.send('duel.join', { duel: (await duellist.send('duel.list', {})).matches[0].code, name: 'Bo' });
// @ts-expect-error: a game without seats has no quick match
await duellist.send('tally.find', { name: 'Ada' });
const match = await createTestMatch(duel, { seed: 1 });
const hits: number[] = match.state.hits;
await match.move(0, 'hit', { force: hits[0] });
// @ts-expect-error: there is no such move
await match.move(0, 'miss');
await createMazemind({
  server: createServer(),
  games: [duel, tally],
  authenticateRequest: (request) => request.headers.authorization,
  onResult: async ({ resultId, seats, scores }) => console.log(resultId, seats[0].userId, scores[0]),
});
`;

/** Each is a server that listens on `PORT`, as the guide describes it. */
const APPLICATIONS = {
  'fastify.mjs': `
    import Fastify from 'fastify';
    const app = Fastify().get('/', () => 'the application');
    await createMazemind({ server: app.server, basePath: '/games', data: 'fastify-data', games: [connect4] });
    await app.listen({ port: Number(process.env.PORT), host: '127.0.0.1' });`,
  'bundled.mjs': `
    import { createServer } from 'node:http';
    const server = createServer((_request, response) => response.end('the application'));
    await createMazemind({ server, basePath: '/games', data: 'bundled-data', games: [connect4] });
    await new Promise((resolve) => server.listen(process.env.PORT, '127.0.0.1', resolve));`,
};

function writeApplication(directory, name) {
  const imports = "import { createMazemind } from 'mazemind/server'; import { connect4 } from './connect4.mjs';";
  writeFileSync(join(directory, name), `${imports}${APPLICATIONS[name]} console.log('Listening.');`);
}

async function expectApplicationToServe(cwd, file) {
  const port = await findFreePort();
  const program = await startProgram(process.execPath, [file], /Listening/, { cwd, env: { PORT: port } });
  onTestFinished(() => program.stop());
  const url = `http://127.0.0.1:${port}`;
  expect(await (await fetch(url)).text()).toBe('the application');
  expect((await fetch(`${url}/games/client.js`)).status).toBe(200);
  const view = await connectPlayer(`${url}/games`).send('connect4.create', { name: 'Ada', bots: ['easy'] });
  expect(view.match.status).toBe('playing');
}

describe.each([
  ['tarball', packTarball],
  ['git URL', createGitUrl],
])('installed from its %s', (name, createSource) => {
  const directory = join(temporary.path, name.replace(' ', '-'));

  beforeAll(async () => {
    mkdirSync(directory);
    writeFileSync(join(directory, 'package.json'), '{ "type": "module" }');
    await runCommand(
      directory,
      'npm',
      'install',
      '--no-audit',
      await createSource(),
      'esbuild',
      'express',
      'fastify',
      'valibot',
      '@types/node@20',
    );
    cpSync(join(directory, 'node_modules', 'mazemind', 'examples'), directory, { recursive: true });
  }, INSTALL_MS);

  test('it says its version', async () => {
    const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
    expect(await runCommand(directory, 'npx', '--no', '--', 'mazemind', '--version')).toBe(`${version}\n`);
  });

  test('it serves its pages, and both games to the tutorial’s bots', async () => {
    const executable = join(directory, 'node_modules', '.bin', 'mazemind');
    const server = await startServerProcess(['--data', join(directory, 'data')], { executable });
    onTestFinished(() => server.kill());
    const [, script] = /src="(.+?\.js)"/.exec(await (await fetch(server.url)).text());
    expect((await fetch(new URL(script, server.url))).status).toBe(200);
    expect(await runFromTutorial('explorer.mjs', directory, process.execPath, [server.url])).toMatch(/Scored \d+/);
    expect(await runFromTutorial('solver.mjs', directory, process.execPath, [server.url])).toMatch(
      /The code was \w{4}\./,
    );
  });

  describe.runIf(createSource === packTarball)('its example', () => {
    test('passes its own tests', async () => {
      expect(await runCommand(directory, process.execPath, '--test', 'connect4.test.mjs')).toMatch(/pass [1-9]/);
    });

    test('has rated quick matches, spectators and rematches on two servers', () => playQuickMatch(directory));

    test('runs as a Swiss cup whose last result reaches the application through kill -9', () => playCup(directory));

    test('runs inside Fastify', async () => {
      writeApplication(directory, 'fastify.mjs');
      await expectApplicationToServe(directory, 'fastify.mjs');
    });

    test('runs from a bundle that leaves the package external', async () => {
      writeApplication(directory, 'bundled.mjs');
      const flags = '--bundle --platform=node --format=esm --external:mazemind --outfile=out/server.mjs'.split(' ');
      await runCommand(directory, 'npx', '--no', '--', 'esbuild', 'bundled.mjs', ...flags);
      await expectApplicationToServe(directory, 'out/server.mjs');
    });
  });

  test('a strict TypeScript project accepts its types', async () => {
    writeFileSync(join(directory, 'program.ts'), TYPED_PROGRAM);
    const tsc = join(root, 'node_modules', 'typescript', 'bin', 'tsc');
    const flags = '--strict --noEmit --module nodenext --target es2022 --types node program.ts'.split(' ');
    expect(
      await runCommand(directory, process.execPath, tsc, ...flags).catch((error) => error.stdout || error.message),
    ).toBe('');
  });
});
