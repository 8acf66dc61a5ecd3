import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { openStore } from '../../../../server/engine/store/open.ts';
import { writeBackup } from '../../../../server/operations/backup/backup.ts';
import { readBackup } from '../../../../server/operations/backup/read.ts';
import { restoreStore } from '../../../../server/operations/backup/restore.ts';
import { commitToStore, dumpGames, withTestStore } from '../../../support/contents.ts';
import { runMazemind, toStoreArgs } from '../../../support/executable.ts';
import { startServer } from '../../../support/server.ts';
import { useEmbedded, useRedis } from '../../../support/stores.ts';
import { expectEvening, playEvening } from './evening.ts';

const FIXTURES = fileURLToPath(new URL('../../../fixtures', import.meta.url));
const FIXTURE = join(FIXTURES, 'format-1.backup.gz');
const HOUR = 3_600_000;
const PLAYERS = process.env.MAZEMIND_BACKUP === 'full' ? 100_000 : 10_000;

const stores = { embedded: useEmbedded(), Redis: useRedis() };
const directory = () => stores.embedded().data;
const createClock = (time) => ({ time: { ahead: time - Date.now() } });
const noon = Date.parse('2026-06-01T12:00Z');

describe.each([
  ['embedded', 'Redis'],
  ['Redis', 'embedded'],
])('from %s to %s', (from, to) => {
  test('a running server’s games move whole, and their clocks stand still on the way', async () => {
    const [source, target, file] = [stores[from](), stores[to](), join(directory(), 'games.gz')];
    const server = await startServer(source, createClock(noon));
    const evening = await playEvening(server);

    const saved = await runMazemind(['backup', file, ...toStoreArgs(source)]);
    expect(saved).toMatchObject({ code: 0, stdout: expect.stringContaining('Saved 6 games'), stderr: '' });
    expect(statSync(file).mode & 0o777).toBe(0o600);
    const restored = await runMazemind(['restore', file, ...toStoreArgs(target)]);
    expect(restored).toMatchObject({ code: 0, stdout: expect.stringContaining('Restored 6 games'), stderr: '' });

    expect(await withTestStore(target, dumpGames)).toEqual(await dumpGames(server.store));
    await expectEvening(await startServer(target, createClock(evening.at + HOUR)), evening);
  });
});

test(`a maze of ${PLAYERS} players moves to Redis and back, with its board in order`, async () => {
  const [first, second, third, file] = [
    stores.embedded(),
    stores.Redis(),
    stores.embedded(),
    join(directory(), 'big.gz'),
  ];
  const board = async (store) => {
    const query = { partition: 'maze:classic', keys: [], ranges: [{ index: 'people', join: 'p/', min: 0 }] };
    return (await store.read(query)).ranges[0].map(({ member, record }) => member + record).join();
  };
  const before = await withTestStore(first, async (store) => {
    for (let start = 0; start < PLAYERS; start += 1000) {
      const ids = Array.from({ length: 1000 }, (_, index) => `${((start + index) * 7919) % 100_003}`);
      await commitToStore(store, 'maze:classic', {
        writes: ids.map((id) => [`p/${id}`, `stampxyz${JSON.stringify({ name: id.padEnd(250, '.') })}`]),
        indexChanges: ids.map((id) => ['rank', 'people', id, 1_000_000 + (id % 3)]),
      });
    }
    await writeBackup(store, file);
    return board(store);
  });
  await withTestStore(second, async (store) => {
    await restoreStore(store, readBackup(file));
    await writeBackup(store, file);
  });
  const after = await withTestStore(third, async (store) => {
    await restoreStore(store, readBackup(file));
    return board(store);
  });
  expect(before.length).toBeGreaterThan(PLAYERS * 250);
  expect(after === before).toBe(true);
}, 180_000);

describe.each(Object.keys(stores))('on %s', (kind) => {
  test.each([1])('a backup in format %i opens', async (format) => {
    const settings = stores[kind]();
    await withTestStore(settings, (store) =>
      restoreStore(store, readBackup(join(FIXTURES, `format-${format}.backup.gz`))),
    );
    const evening = JSON.parse(readFileSync(join(FIXTURES, `format-${format}.json`), 'utf8'));
    await expectEvening(await startServer(settings, createClock(evening.at + HOUR)), evening);
  });

  test('backup refuses a location that holds no store, and leaves nothing behind', async () => {
    const [settings, out] = [stores[kind](), directory()];
    const { code, stderr } = await runMazemind(['backup', join(out, 'games.gz'), ...toStoreArgs(settings)]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^.* holds no Mazemind store: .*\n$/)]);
    expect([...readdirSync(out), ...readdirSync(settings.data ?? out)]).toEqual([]);
  });

  test('restore refuses a store that holds a game, and changes nothing', async () => {
    await withTestStore(stores[kind](), async (store) => {
      await commitToStore(store, 'maze:MINE', { writes: [['maze', 'stampxyz{}']] });
      const before = [await dumpGames(store), await store.dump('system')];
      await expect(restoreStore(store, readBackup(FIXTURE))).rejects.toThrow('is not empty');
      expect([await dumpGames(store), await store.dump('system')]).toEqual(before);
    });
  });

  test('half a restore is neither served nor backed up, and a second restore replaces it', async () => {
    const settings = stores[kind]();
    async function* interrupted() {
      for (let index = 0; index < 150; index++) {
        yield { partition: `maze:M${index}`, wakeAt: 1, records: [['maze', 'stampxyz{}']], entries: [] };
      }
      throw new Error('The power failed.');
    }
    await expect(withTestStore(settings, (store) => restoreStore(store, interrupted()))).rejects.toThrow(
      'The power failed.',
    );
    expect((await withTestStore(settings, dumpGames)).length).toBeGreaterThan(0);
    await expect(openStore(settings, 'serve')).rejects.toThrow(/only part of a backup.*run it again/);
    await expect(openStore(settings, 'maintain')).rejects.toThrow('only part of a backup');

    const filled = (settings) =>
      withTestStore(settings, (store) => restoreStore(store, readBackup(FIXTURE)).then(() => dumpGames(store)));
    expect(await filled(settings)).toEqual(await filled(stores[kind]()));
    expect((await (await startServer(settings)).json('/api/mazes/classic/board')).total).toBe(4);
  });
});

test('an empty store is restored into only once its server has stopped', async () => {
  const settings = stores.embedded();
  const server = await startServer(settings);
  const { code, stderr } = await runMazemind(['restore', FIXTURE, ...toStoreArgs(settings)]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^A server .* stop it, and restore again\.\n$/)]);
  expect(await dumpGames(server.store)).toEqual([]);
  await server.stop();
  expect(await runMazemind(['restore', FIXTURE, ...toStoreArgs(settings)])).toMatchObject({ code: 0 });
});

test('restore refuses a bad file before it creates the directory', async () => {
  const place = directory();
  const whole = readFileSync(FIXTURE);
  writeFileSync(join(place, 'cut'), whole.subarray(0, -5));
  writeFileSync(join(place, 'unpacked'), gunzipSync(whole));
  const faults = { cut: 'damaged', unpacked: 'still compressed', missing: 'Cannot read', '.': 'is not a file' };
  const data = join(place, 'data');
  const runs = await Promise.all(
    Object.keys(faults).map((name) => runMazemind(['restore', join(place, name), '--data', data])),
  );
  expect(runs).toEqual(
    Object.values(faults).map((fault) => ({ code: 1, stdout: '', stderr: expect.stringMatching(`^.*${fault}.*\n$`) })),
  );
  expect(existsSync(data)).toBe(false);
});

describe('the file', () => {
  const createStoreWithGames = (work) =>
    withTestStore(stores.embedded(), async (store) => {
      await restoreStore(store, readBackup(FIXTURE));
      await work(store, directory());
    });

  test('a backup that fails halfway leaves the one before it, and nothing else', () =>
    createStoreWithGames(async (store, out) => {
      const file = join(out, 'games.gz');
      await writeBackup(store, file);
      const good = readFileSync(file);
      const dump = store.dump.bind(store);
      store.dump = (partition) => (partition.startsWith('race') ? Promise.reject(new Error('Gone.')) : dump(partition));
      await expect(writeBackup(store, file)).rejects.toThrow('Gone.');
      expect([readdirSync(out), readFileSync(file)]).toEqual([['games.gz'], good]);
    }));

  test('a symbolic link is written through, and a directory or a missing one is refused', () =>
    createStoreWithGames(async (store, out) => {
      writeFileSync(join(out, 'real'), '');
      symlinkSync('real', join(out, 'link'));
      await writeBackup(store, join(out, 'link'));
      expect([lstatSync(join(out, 'link')).isSymbolicLink(), statSync(join(out, 'real')).size > 0]).toEqual([
        true,
        true,
      ]);
      mkdirSync(join(out, 'folder'));
      await expect(writeBackup(store, join(out, 'folder'))).rejects.toThrow('is not a file');
      await expect(writeBackup(store, join(out, 'none', 'games.gz'))).rejects.toThrow(
        /^Cannot write .*writable directory/,
      );
    }));

  test('the heartbeat is saved first and the ladder last, even one that is made meanwhile', () =>
    withTestStore(stores.embedded(), async (store) => {
      const [file, writes] = [join(directory(), 'games.gz'), [['key', 'stampxyz{}']]];
      await commitToStore(store, 'race:R1', { writes });
      const dump = store.dump.bind(store);
      store.dump = async (partition) => {
        if (partition === 'race:R1') await commitToStore(store, 'ladder:mastermind', { writes });
        return dump(partition);
      };
      await writeBackup(store, file);
      const order = [];
      for await (const { partition } of readBackup(file)) order.push(partition);
      expect(order).toEqual(['system', 'system', 'race:R1', 'ladder:mastermind']);
    }));
});
