import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ABSENT, MAX_WRITES, StoreUnavailable } from '../../../../server/engine/store/core/contract.ts';
import { SYSTEM } from '../../../../server/engine/store/open.ts';
import { describeOnBothStores } from '../../../support/stores.ts';
import { Model } from './model.ts';
import { buildCommit, openTestStore, recordEvents, sortDump } from './test-store.ts';

const [ONE, TWO] = ['version1', 'version2'];
const EVERYONE = { min: -Number.MAX_VALUE };

const readRecords = async (store, partition, keys) => (await store.read({ partition, keys, ranges: [] })).records;
const listEntries = async (store, partition, range) =>
  (await store.read({ partition, keys: [], ranges: [range] })).ranges[0];

describeOnBothStores((fresh) => {
  test('a commit whose check fails changes nothing', async () => {
    const store = await openTestStore(fresh());
    expect(await store.commit(buildCommit('a', { checks: [['k', ABSENT]], writes: [['k', ONE]] }))).toBe(1);
    const before = await store.dump('a');
    for (const check of [
      ['k', TWO],
      ['k', ABSENT],
      ['other', ONE],
    ]) {
      const change = { checks: [check], writes: [['k', null]], indexChanges: [['set', 'i', 'm', 1]], wakeAt: 5 };
      expect(await store.commit(buildCommit('a', change))).toBe('conflict');
      expect(await store.commit(buildCommit('a', { ...change, erase: true }))).toBe('conflict');
    }
    expect(await store.dump('a')).toEqual(before);
    expect(await store.commit(buildCommit('a', { checks: [['k', ONE]] }))).toBe(2);
  });

  test('of many commits from one version, exactly one is applied', async () => {
    const store = await openTestStore(fresh());
    const commit = buildCommit('a', {
      checks: [['k', ABSENT]],
      writes: [['k', ONE]],
      indexChanges: [['add', 'i', 'm', 1]],
    });
    const results = await Promise.all(Array.from({ length: 1200 }, () => store.commit(commit)));
    expect(results.filter((result) => result !== 'conflict')).toEqual([1]);
    expect((await store.dump('a')).entries).toEqual([['i', 'm', 1]]);
  });

  test('the largest commit is stored, read and deleted whole', async () => {
    const store = await openTestStore(fresh());
    const keys = Array.from({ length: MAX_WRITES }, (_, number) => `k${number}`);
    const records = keys.map((key, number) => ONE + key.repeat(number === 0 ? 500_000 : 20));
    const writes = keys.map((key, number) => [key, records[number]]);
    const indexChanges = keys.map((key, number) => ['set', 'i', key, -number]);
    await store.commit(buildCommit('a', { checks: keys.map((key) => [key, ABSENT]), writes, indexChanges }));
    expect(await readRecords(store, 'a', keys)).toEqual(records);
    const joined = await listEntries(store, 'a', { index: 'i', join: '', ...EVERYONE });
    expect(joined.map(({ record }) => record)).toEqual(records);
    await store.commit(buildCommit('a', { writes: keys.map((key) => [key, null]) }));
    expect((await store.dump('a')).records).toEqual([]);
  });

  test.each([
    ['too many writes', { writes: Array.from({ length: 9000 }, (_, number) => [`k${number}`, null]) }],
    ['a score that is no number', { writes: [['k', ONE]], indexChanges: [['set', 'i', 'm', Number.NaN]] }],
    ['an endless deadline', { writes: [['k', ONE]], wakeAt: Infinity }],
  ])('a commit with %s is refused whole, and its neighbours go through', async (_, parts) => {
    const store = await openTestStore(fresh());
    const [bad, good] = await Promise.allSettled([
      store.commit(buildCommit('a', parts)),
      store.commit(buildCommit('b')),
    ]);
    expect(bad.reason).toBeInstanceOf(RangeError);
    expect(good.value).toBe(1);
    expect(await store.listPartitions()).not.toContain('a');
  });

  test('records and events keep any text, but in a record a lone surrogate becomes U+FFFD', async () => {
    const store = await openTestStore(fresh());
    const received = recordEvents(store);
    await store.follow('a');
    const texts = ['', '\0a\0', '😀 \u2028\ufeff\uffff', '"\\ud800\\\\ud800\\', '[]{}\r\n', JSON.stringify('\udc00')];
    texts.push('\ud800', '\\\udfffx\ud83d');
    for (const text of texts) {
      await store.commit(buildCommit('a', { writes: [['k', ONE + text]], event: { text } }));
      expect(await readRecords(store, 'a', ['k'])).toEqual([ONE + text.toWellFormed()]);
    }
    await expect.poll(() => received.map(([, , event]) => event.text)).toEqual(texts);
  });

  test('a key of any text can be asked for, at no cost to other readers', async () => {
    const store = await openTestStore(fresh());
    await store.commit(buildCommit('a', { writes: [['p/k', ONE]] }));
    const odd = ['p/\ud800', 'p/k\0', `p/${'\0'.repeat(128)}`, `p/${'\udfff'.repeat(128)}`, 'p/*', 'p/K'];
    const answers = await Promise.all(['p/k', ...odd].map((key) => readRecords(store, 'a', [key])));
    expect(answers.flat()).toEqual([ONE, ...odd.map(() => undefined)]);
  });

  test('big, tiny and fractional scores come back exact and in order', async () => {
    const store = await openTestStore(fresh());
    const scores = [1e300, 2 ** 53, 2 ** 53 - 1, 1_798_000_000_000.5, 1500.1234567890124, 0.1 + 0.2, 0.3, 1e-300, 0];
    const all = [
      ...scores,
      ...scores
        .slice(0, -1)
        .map((score) => -score)
        .reverse(),
    ];
    await store.commit(
      buildCommit('a', { indexChanges: all.map((score, number) => ['set', 'i', `m${number}`, score]) }),
    );
    for (const [number, min] of all.entries()) {
      const entries = await listEntries(store, 'a', { index: 'i', min });
      expect(entries.map(({ score }) => score)).toEqual(all.slice(0, number + 1));
      const [between] = await listEntries(store, 'a', { index: 'i', count: { above: min, below: all[0] } });
      expect(between.score).toBe(Math.max(0, number - 1));
    }
  });

  test.each([0, 149, 2 ** 20 - 1])('those ranked at %i are listed in the order they got there', async (score) => {
    const store = await openTestStore(fresh());
    const members = Array.from({ length: 300 }, (_, number) => `m${(number * 7) % 300}`);
    await Promise.all(
      members.map((member) => store.commit(buildCommit('a', { indexChanges: [['rank', 'i', member, score]] }))),
    );
    const entries = await listEntries(store, 'a', { index: 'i', skip: 0, take: 1000 });
    expect(entries.map(({ member }) => member)).toEqual(members);
    expect(new Set(entries.map((entry) => Math.floor(entry.score)))).toEqual(new Set([score]));
  });

  test('an erased partition leaves nothing behind, and takes nothing of its neighbours', async () => {
    const store = await openTestStore(fresh());
    const parts = { writes: [['k', ONE]], indexChanges: [['set', 'i', 'm', 1]], wakeAt: 10 };
    for (const partition of ['maze:A', 'maze:AB']) await store.commit(buildCommit(partition, parts));
    expect(await store.commit(buildCommit('maze:A', { erase: true }))).toBe(0);
    expect((await store.listPartitions()).sort()).toEqual(['maze:AB', SYSTEM]);
    expect(await store.listDuePartitions(10, 10)).toEqual(['maze:AB']);
    expect(await store.commit(buildCommit('maze:A'))).toBe(1);
    expect(await store.dump('maze:A')).toEqual({ partition: 'maze:A', wakeAt: null, records: [], entries: [] });
    expect(await store.dump('maze:AB')).toEqual({
      partition: 'maze:AB',
      wakeAt: 10,
      records: [['k', ONE]],
      entries: [['i', 'm', 1]],
    });
  });

  test('a deadline is due from its very millisecond until it is moved or cleared', async () => {
    const store = await openTestStore(fresh());
    const at = await store.getTime();
    expect(Math.abs(at - Date.now())).toBeLessThan(60_000);
    await Promise.all(['a', 'b', 'c'].map((partition) => store.commit(buildCommit(partition, { wakeAt: at }))));
    expect(await store.listDuePartitions(at - 1, 10)).toEqual([]);
    expect(await store.listDuePartitions(at, 2)).toHaveLength(2);
    await store.commit(buildCommit('a'));
    await store.commit(buildCommit('b', { wakeAt: at + 1 }));
    await store.commit(buildCommit('c', { wakeAt: null }));
    expect(await store.listDuePartitions(at, 10)).toEqual(['a']);
  });

  test('a listener receives each commit once and in order, and nothing of conflicts or other partitions', async () => {
    const store = await openTestStore(fresh());
    const received = recordEvents(store);
    await Promise.all(['a', 'a', 'dropped'].map((partition) => store.follow(partition)));
    store.unfollow('dropped');
    await store.follow('a');
    await Promise.all([
      store.commit(buildCommit('a', { event: ['first one'] })),
      store.commit(buildCommit('a', { checks: [['k', ONE]], event: ['refused'] })),
      store.commit(buildCommit('other')),
      store.commit(buildCommit('dropped')),
      store.commit(buildCommit('a')),
      store.commit(buildCommit('a', { erase: true })),
    ]);
    await expect
      .poll(() => received)
      .toEqual([
        ['a', 1, ['first one']],
        ['a', 2, undefined],
        ['a', 0, undefined],
      ]);
  });

  test('what was committed is there after reopening, and a closed store is unavailable', async () => {
    const settings = fresh();
    const store = await openTestStore(settings);
    await store.commit(buildCommit('a', { writes: [['k', ONE]] }));
    await store.close();
    await expect(readRecords(store, 'a', ['k'])).rejects.toThrow(StoreUnavailable);
    await expect(store.commit(buildCommit('a'))).rejects.toThrow(StoreUnavailable);
    expect(await readRecords(await openTestStore(settings), 'a', ['k'])).toEqual([ONE]);
  });

  test('any commits and reads give what the model gives', async () => {
    const store = await openTestStore(fresh());
    const few = (item) => fc.array(item, { maxLength: 4 });
    const name = fc.constantFrom('a', 'ab', 'b', 'é');
    const key = fc.constantFrom('a', 'p/a', 'p/ab', 'p/é');
    const version = fc.constantFrom(ONE, TWO);
    const score = fc.oneof(
      fc.integer({ min: -2, max: 2 }),
      fc.constant(-0),
      fc.double({ min: -1e15, max: 1e15, noNaN: true }),
    );
    const record = fc.tuple(version, fc.string({ unit: 'binary' })).map((parts) => parts.join(''));
    const commit = fc.record({
      checks: fc.array(fc.tuple(key, fc.oneof(version, fc.constant(ABSENT))), { maxLength: 1 }),
      writes: fc.uniqueArray(fc.tuple(key, fc.option(record)), { selector: ([key]) => key, maxLength: 4 }),
      indexChanges: few(
        fc.oneof(
          fc.tuple(fc.constantFrom('set', 'add', 'remove'), fc.constant('i'), name, score),
          fc.tuple(fc.constantFrom('rank', 'rank', 'remove'), fc.constant('i/ranks'), name, fc.nat(2)),
        ),
      ),
      wakeAt: fc.constantFrom(undefined, null, 0, 5, 1_798_000_000_001),
      erase: fc.nat(15).map((number) => number === 7),
    });
    const within = { index: fc.constantFrom('i', 'i/ranks'), join: fc.constantFrom(undefined, '', 'p/') };
    const range = fc.oneof(
      fc.record({ ...within, min: score }),
      fc.record({ ...within, count: fc.record({ above: score, below: score }) }),
      fc.record({ ...within, skip: fc.nat(3), take: fc.nat(4) }),
    );
    const side = fc.constantFrom('x', 'xy');
    const turn = fc.tuple(few(fc.tuple(side, commit)), side, fc.record({ keys: few(key), ranges: few(range) }));

    let runs = 0;
    const agrees = fc.asyncProperty(fc.array(turn, { maxLength: 12 }), async (turns) => {
      const model = new Model();
      const prefix = `run${runs++}:`;
      for (const [batch, side, asked] of turns) {
        const commits = batch.map(([side, parts]) => buildCommit(prefix + side, parts));
        const results = await Promise.all(commits.map((commit) => store.commit(commit)));
        expect(results).toEqual(commits.map((commit) => model.commit(commit)));
        const query = { partition: prefix + side, ...asked };
        expect(await store.read(query)).toEqual(model.read(query));
        expect(sortDump(await store.dump(query.partition))).toEqual(sortDump(model.dump(query.partition)));
      }
      const due = (await store.listDuePartitions(5, 10_000)).filter((partition) => partition.startsWith(prefix));
      expect(due.sort()).toEqual(model.due(5).sort());
    });
    await fc.assert(agrees, { seed: 1, numRuns: Number(process.env.RUNS ?? 60) });
  });
});
