import {
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { open } from 'lmdb';
import { describe, expect, test } from 'vitest';
import { StoreUnavailable } from '../../../../server/engine/store/core/contract.ts';
import { openStore } from '../../../../server/engine/store/open.ts';
import { getHealthStatus, startTestServer } from '../../../faults/setup.ts';
import { connectBareSocket } from '../../../support/clients.ts';
import { dumpGames, withTestStore } from '../../../support/contents.ts';
import { EXECUTABLE, runMazemind } from '../../../support/executable.ts';
import { startProgram } from '../../../support/program.ts';
import { useEmbedded } from '../../../support/stores.ts';
import { buildCommit, getStartupError, openTestStore } from './test-store.ts';

const createStore = useEmbedded();
const PAGE = 4096;
const SERVE = ['serve', '--host', '127.0.0.1', '--port', 0];

/** Enough rows for a tree of several levels, with free pages, and with values that take several pages. */
async function fill(store, partition = 'maze:A', rounds = 3) {
  for (let round = 0; round < rounds; round++) {
    const keys = Array.from({ length: 200 }, (_, number) => `k${round * 100 + number}`);
    const writes = keys.map((key, number) => [key, `version1${key.repeat(number % 100 === 0 ? 3000 : 20)}`]);
    await store.commit(buildCommit(partition, { writes, indexChanges: keys.map((key) => ['add', 'i', key, 1]) }));
  }
}

async function createFilledDirectory() {
  const settings = createStore();
  const games = await withTestStore(settings, (store) => fill(store).then(() => dumpGames(store)));
  const file = join(settings.data, 'data.mdb');
  return { settings, games, file, whole: readFileSync(file) };
}

/** Runs a command to its end, and returns its exit code, its signal and what it printed. */
async function getOutcome(command, args, options) {
  const program = await startProgram(command, args, /\n/, options);
  return [...(await program.closed), program.stdout + program.stderr];
}

describe('a damaged data file', () => {
  test.each([
    ['is truncated', (file, whole) => truncateSync(file, whole.length / 2)],
    ['is empty', (file) => truncateSync(file, 0)],
    ['is corrupt', (file, whole) => writeFileSync(file, Buffer.from(whole).fill('x', 2 * PAGE))],
    ['is missing', (file) => rmSync(file)],
  ])('that %s ends serve and backup with one sentence, and is left as it is', async (cause, corrupt) => {
    const { settings, file, whole } = await createFilledDirectory();
    corrupt(file, whole);
    const contents = () => existsSync(file) && readFileSync(file).toString('base64');
    const before = contents();
    const commands = [SERVE, ['backup', join(createStore().data, 'games.gz')]];
    for (const run of await Promise.all(commands.map((args) => runMazemind([...args, '--data', settings.data])))) {
      expect(run).toEqual({
        code: 1,
        stdout: '',
        stderr: expect.stringMatching(`^${file} ${cause}: .*restore a backup.*\\.\n$`),
      });
    }
    expect(contents() === before).toBe(true);
  });

  test('wherever it is cut, and whichever page is wiped, is refused or still holds every row', async () => {
    const { settings, games, file, whole } = await createFilledDirectory();
    const listRows = ([{ records, entries }]) => [records.map(([key]) => key), entries];
    const outcomes = { refused: 0, whole: 0 };
    for (let at = 0; at < whole.length; at += PAGE) {
      const wiped = Buffer.from(whole).fill(0, at, at + PAGE);
      for (const damaged of [whole.subarray(0, at + 100), wiped]) {
        writeFileSync(file, damaged);
        const store = await openStore(settings, 'read').catch(({ message }) => {
          expect(message).toMatch(/restore a backup/);
        });
        outcomes[store ? 'whole' : 'refused']++;
        if (!store) continue;
        // The later pages of a long value have no header, so only its keys are compared when one is wiped.
        const shown = damaged === wiped ? listRows : (all) => all;
        expect(JSON.stringify(shown(await dumpGames(store))) === JSON.stringify(shown(games))).toBe(true);
        await store.close();
      }
    }
    expect(Math.min(outcomes.refused, outcomes.whole)).toBeGreaterThan(5);
  });
});

describe('while it is in use', () => {
  test('a deleted directory stops all acknowledgements and /healthz, and is not made again', async () => {
    const { data } = createStore();
    const server = await startTestServer(['--data', data]);
    const { request, send } = await connectBareSocket(server.url);
    await send('maze.enter', { maze: 'classic', name: 'Ada' });
    rmSync(data, { recursive: true });
    const leave = async () => (await request('maze.leave', { maze: 'classic', step: 1 })).error?.code;
    expect([await leave(), await leave()]).toEqual(['unavailable', 'unavailable']);
    await expect.poll(() => getHealthStatus(server)).toBe(503);
    expect(server.program.stderr).toMatch(/has been deleted.*restore a backup/);
    expect(existsSync(data)).toBe(false);
  });

  test('so does a data file that is replaced by a copy', async () => {
    const { settings, file, whole } = await createFilledDirectory();
    const store = await openTestStore(settings);
    rmSync(file);
    writeFileSync(file, whole);
    await expect(store.commit(buildCommit('a'))).rejects.toThrow(StoreUnavailable);
  });
});

test.runIf(process.platform === 'linux')(
  'a first start on a full disk says so, and leaves nothing in the way',
  async () => {
    const { data } = createStore();
    const args = ['--fsize=4096', process.execPath, EXECUTABLE, ...SERVE, '--data', data];
    expect(await getOutcome('prlimit', args)).toEqual([1, null, expect.stringMatching(/^.*disk is full.*\.\n$/)]);
    expect(readdirSync(data)).toEqual([]);
  },
);

test('a second server in one process is refused, by any path, until the first has closed', async () => {
  const settings = createStore();
  const alias = join(createStore().data, 'alias');
  symlinkSync(settings.data, alias);
  const first = await openStore(settings, 'serve');
  for (const data of [settings.data, alias])
    expect(await getStartupError({ data })).toMatch(/^Another server in this process/);
  expect(await first.commit(buildCommit('a'))).toBe(1);
  await first.close();
  expect(await getStartupError({ data: alias })).toBeUndefined();
});

describe('a read-only directory', () => {
  /** Root may write anywhere, so it has a user with no rights make the backup. */
  async function backUpReadOnly(data) {
    const out = createStore().data;
    chmodSync(out, 0o777);
    for (const name of readdirSync(data)) chmodSync(join(data, name), 0o444);
    chmodSync(data, 0o555);
    const entry = (path) => JSON.stringify(new URL(`../../../../dist/server/${path}.js`, import.meta.url).href);
    const script = `
      const { runBackup } = await import(${entry('operations/cli/backup')});
      await import(${entry('engine/store/embedded/embedded-store')});
      await import(${entry('engine/store/embedded/data-directory')});
      if (process.getuid() === 0) process.setuid(65534);
      await runBackup(process.argv[1], { data: process.argv[2] }).catch((error) => console.log(error.message));`;
    const args = ['--input-type=module', '-e', script, join(out, 'games.gz'), data];
    const [, , output] = await getOutcome(process.execPath, args).finally(() => chmodSync(data, 0o700));
    return { output, files: readdirSync(out) };
  }

  test('is backed up, with or without its lock file', async () => {
    const { settings, file } = await createFilledDirectory();
    const bare = createStore().data;
    cpSync(file, join(bare, 'data.mdb'));
    for (const data of [settings.data, bare]) {
      expect(await backUpReadOnly(data)).toEqual({
        output: expect.stringMatching(/^Saved 1 game/),
        files: ['games.gz'],
      });
    }
  });

  test('is refused while a server that cannot see its reader writes to it', async () => {
    const settings = createStore();
    const store = await openTestStore(settings);
    await fill(store, 'maze:A', 20);
    let isWriting = true;
    const writing = (async () => {
      while (isWriting) await store.commit(buildCommit('maze:A'));
    })();
    const backup = await backUpReadOnly(settings.data);
    isWriting = false;
    await writing;
    expect(backup).toEqual({ output: expect.stringMatching(/^A server is writing/), files: [] });
  });
});

test('a large partition is erased at once, and its rows are deleted over the commits that follow', async () => {
  const settings = createStore();
  const store = await openTestStore(settings);
  const db = open({ path: settings.data, noSubdir: false, overlappingSync: false });
  const rows = () => {
    db.resetReadTxn();
    return db.getKeysCount();
  };
  for (let times = 0; times < 2; times++) {
    await fill(store, 'maze:A', 20);
    await store.commit(buildCommit('maze:A', { erase: true }));
    expect(await store.dump('maze:A')).toEqual({ partition: 'maze:A', wakeAt: null, records: [], entries: [] });
    expect(rows()).toBeGreaterThan(5000);
  }
  await store.commit(buildCommit('maze:A', { checks: [['k999', '']], writes: [['k999', 'version2']] }));
  for (let commits = 0; commits < 10; commits++) await store.commit(buildCommit('maze:B'));
  expect((await store.dump('maze:A')).records).toEqual([['k999', 'version2']]);
  expect(rows()).toBeLessThan(10);
  await db.close();
});
