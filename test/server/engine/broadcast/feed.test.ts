import { expect, onTestFinished, test, vi } from 'vitest';
import { Feed } from '../../../../server/engine/broadcast/feed.ts';
import { Workload } from '../../../../server/engine/runtime/workload.ts';
import { readRecords } from '../../../../server/engine/transactions/records.ts';
import { describeOnBothStores } from '../../../support/stores.ts';
import { transact } from '../../../support/transact.ts';
import { openTestStore } from '../store/test-store.ts';

/** The smallest game: a list of words. Its frames are `{ all }` or `{ more }`. */
function wordsTopic(store, partition) {
  async function load() {
    const { seq, values } = await readRecords(store, partition, ['words']);
    const [all] = values;
    const more = [];
    return (
      all && {
        seq,
        apply(_seq, { word }) {
          if (word === 'unheard-of') throw new Error(word);
          return word !== 'redraw' && all.push(word) > 0 && more.push(word) > 0;
        },
        changes() {
          if (more.includes('unspeakable')) throw new Error('unspeakable');
          const frame = { more: more.splice(0) };
          return frame.more.length > 0 ? () => frame : undefined;
        },
        snapshot: () => ({ all }),
      }
    );
  }
  return { partition, event: 'maze.frame', load };
}

describeOnBothStores((fresh) => {
  async function setUp() {
    const store = await openTestStore(fresh());
    const errors = [];
    const presence = { flush() {}, rewriteAll() {} };
    const report = (error) => errors.push(error.message);
    const feed = new Feed({ store, presence, report }, new Workload(), ({ code }) => wordsTopic(store, code));
    const hear = vi.spyOn(feed, 'onCommit');

    /** Resolves once the store has passed the event on. */
    async function say(word, { code = 'a', heard = true } = {}) {
      const calls = hear.mock.calls.length;
      if (!heard) hear.mockImplementationOnce(() => {});
      await transact(store, code, async (tx) => {
        tx.put('words', [...(await tx.get('words'))[0], word]);
        tx.publish({ word });
      });
      await expect.poll(() => hear.mock.calls.length).toBe(calls + 1);
    }

    async function watch(code = 'a') {
      await transact(store, code, (tx) => tx.put('words', []));
      const frames = [];
      const deferred = [];
      const viewer = {
        playerId: 'p',
        output: {
          defer: ({ text }) => deferred.push(JSON.parse(text.slice(1))[1]),
          flush: () => frames.push(...deferred.splice(0)),
        },
        getAnsweredSeq: () => 0,
        notifyGameDeleted: vi.fn(),
      };
      await feed.subscribe(viewer, { game: 'maze', code });
      await feed.tick();
      const words = () => frames.reduce((words, { all, more }) => all ?? words.concat(more), []);
      const sees = (expected) => expect.poll(() => feed.tick().then(words), { interval: 5 }).toEqual(expected);
      return { viewer, frames, sees };
    }
    return { store, feed, errors, say, watch };
  }

  test('a projection stands in for a read only while it shows every commit up to the one asked for', async () => {
    const { feed, say, watch } = await setUp();
    const { sees } = await watch();
    const shownAt = (seq) => feed.getProjection({ game: 'maze', code: 'a' }, seq)?.snapshot().all;
    await say('one');
    expect([shownAt(2), shownAt(3)]).toEqual([['one'], undefined]);
    await say('redraw');
    await say('two');
    expect([shownAt(2), shownAt(4)]).toEqual([undefined, undefined]);
    await sees(['one', 'redraw', 'two']);
    expect(shownAt(4)).toEqual(['one', 'redraw', 'two']);
  });

  test('a viewer gets the whole projection, then one frame a tick, and none when nothing changed', async () => {
    const { feed, say, watch } = await setUp();
    const { frames } = await watch();
    await say('one');
    await say('two');
    for (let ticks = 0; ticks < 60; ticks++) await feed.tick();
    expect(frames).toEqual([{ all: [] }, { more: ['one', 'two'] }]);
  });

  test('a gap is mended by reading the state again', async () => {
    const { say, watch } = await setUp();
    const { frames, sees } = await watch();
    await say('one', { heard: false });
    await say('two');
    await sees(['one', 'two']);
    expect(frames).toEqual([{ all: [] }, { all: ['one', 'two'] }]);
  });

  test('a lost last event is found with no other to follow it', async () => {
    const { say, watch } = await setUp();
    const { sees } = await watch();
    await say('one', { heard: false });
    await sees(['one']);
  });

  test('after a reset the feed follows again, and believes a store that has gone back', async () => {
    const { store, feed, say, watch } = await setUp();
    const { sees } = await watch();
    for (const word of ['one', 'two']) await say(word);
    await sees(['one', 'two']);
    store.unfollow('a');
    await transact(store, 'a', (tx) => tx.erase());
    await transact(store, 'a', (tx) => tx.put('words', ['old']));
    feed.reset();
    await sees(['old']);
    await say('new');
    await sees(['old', 'new']);
  });

  test('what happened just before a fresh reading is still told as news', async () => {
    const { say, watch } = await setUp();
    const { frames, sees } = await watch();
    // A second on, the feed is free to read again at once.
    const now = performance.now.bind(performance);
    const later = vi.spyOn(performance, 'now').mockImplementation(() => now() + 1000);
    onTestFinished(() => later.mockRestore());
    for (const word of ['death', 'redraw', 'after']) await say(word);
    await sees(['death', 'redraw', 'after']);
    expect(frames).toContainEqual({ more: ['death', 'after'] });
  });

  test('what happens during a fresh reading is still told as news, once', async () => {
    const { store, say, watch } = await setUp();
    const { frames, sees } = await watch();
    await say('redraw');
    const read = store.read.bind(store);
    vi.spyOn(store, 'read').mockImplementationOnce(async (query) => {
      await say('death');
      const snapshot = await read(query);
      await say('after');
      return snapshot;
    });
    await sees(['redraw', 'death', 'after']);
    expect(frames.flatMap(({ more = [] }) => more)).toEqual(['death']);
  });

  test.each(['unheard-of', 'unspeakable'])(
    'a projection that fails on %s is read again, and others go on',
    async (word) => {
      const { errors, say, watch } = await setUp();
      const [other, broken] = [await watch('b'), await watch('a')];
      await say('fine', { code: 'b' });
      await say(word);
      await other.sees(['fine']);
      await broken.sees([word]);
      expect(new Set(errors)).toEqual(new Set([word]));
    },
  );

  test('viewers are told when their game is erased, and the last to go ends the following', async () => {
    const { store, feed, watch } = await setUp();
    const { viewer } = await watch();
    const unfollow = vi.spyOn(store, 'unfollow');
    await transact(store, 'a', (tx) => tx.erase());
    await expect
      .poll(() => feed.tick().then(() => viewer.notifyGameDeleted.mock.calls[0]))
      .toEqual([{ game: 'maze', code: 'a' }]);
    feed.unsubscribe(viewer, { game: 'maze', code: 'a' });
    expect([feed.size, unfollow.mock.calls]).toEqual([0, [['a']]]);
  });
});
