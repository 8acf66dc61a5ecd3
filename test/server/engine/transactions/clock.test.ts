import { expect, test, vi } from 'vitest';
import { Clock } from '../../../../server/engine/transactions/clock.ts';
import { Database } from '../../../../server/engine/transactions/database.ts';
import { DAY, HOUR } from '../../../support/games.ts';
import { describeOnBothStores } from '../../../support/stores.ts';
import { openTestStore } from '../store/test-store.ts';

const START = Date.UTC(2026, 5, 1);
const getLostMs = ({ wall, game }) => wall - game;

/** Makes the next call wait, after its work is done, until the test resumes it. */
function stallNextCall(store, method) {
  const original = store[method].bind(store);
  return new Promise((stalled) => {
    vi.spyOn(store, method).mockImplementationOnce(async (...values) => {
      const result = await original(...values);
      await new Promise(stalled);
      return result;
    });
  });
}

describeOnBothStores((emptyStore) => {
  /** Two servers' clocks on one store, in a time that moves only when the test says. */
  async function createTwoClocks() {
    const store = await openTestStore(emptyStore());
    const time = { elapsedMs: 0, wrongBy: 0 };
    store.getTime = async () => START + time.elapsedMs + time.wrongBy;
    const changes = [[], []];
    const createClock = () => new Clock(store, () => time.elapsedMs);
    const clocks = changes.map((list) => Object.assign(createClock(), { onChange: (change) => list.push(change) }));
    for (const clock of clocks) await clock.sendHeartbeat();
    const advanceTime = (ms) => {
      time.elapsedMs += ms;
    };
    return { store, time, clocks, createClock, changes, advanceTime };
  }

  test('the time is the store’s, and a gap of two seconds is no outage', async () => {
    const { clocks, changes, advanceTime } = await createTwoClocks();
    advanceTime(2000);
    await clocks[0].sendHeartbeat();
    expect(clocks[0].now()).toMatchObject({ wall: START + 2000, game: START + 2000, settled: START + 2000 });
    expect(changes).toEqual([[], []]);
  });

  test('a longer gap is excluded from game time once, however many servers notice it', async () => {
    const { clocks, createClock, changes, advanceTime } = await createTwoClocks();
    for (const ms of [2001, 600_000]) {
      advanceTime(ms);
      await Promise.all(clocks.map((clock) => clock.sendHeartbeat()));
    }
    const newClock = createClock();
    await newClock.sendHeartbeat();
    expect(changes.map((list) => list.map(({ outageMs }) => outageMs))).toEqual([
      [2001, 600_000],
      [2001, 600_000],
    ]);
    expect([...clocks, newClock].map((clock) => getLostMs(clock.now()))).toEqual([602_001, 602_001, 602_001]);
  });

  test('one server that stalls while another serves is no outage, and expires', async () => {
    const { store, clocks, changes, advanceTime } = await createTwoClocks();
    const stalled = stallNextCall(store, 'getTime');
    const stalledHeartbeat = clocks[0].sendHeartbeat();
    const resume = await stalled;
    for (let count = 0; count < 4; count++) {
      advanceTime(1500);
      await clocks[1].sendHeartbeat();
    }
    expect(clocks.map(({ serverId }) => clocks[1].isAlive(serverId))).toEqual([false, true]);
    resume();
    await stalledHeartbeat;
    await clocks[1].sendHeartbeat();
    expect(changes).toEqual([[], []]);
    expect(clocks[1].isAlive(clocks[0].serverId)).toBe(true);
  });

  test('nothing is decided after an outage until it is recorded, even if it began during a heartbeat', async () => {
    const { store, clocks, advanceTime } = await createTwoClocks();
    const stalled = stallNextCall(store, 'commit');
    void clocks[0].sendHeartbeat();
    const resume = await stalled;
    advanceTime(20_000);
    const decision = Database.create(store, clocks[0]).transact('a', (_tx, now) => getLostMs(now));
    resume();
    expect((await decision).value).toBe(20_000);
  });

  test('a heartbeat that conflicts does not wait behind a retry that waits for it', async () => {
    const { store, clocks, advanceTime } = await createTwoClocks();
    const commit = store.commit.bind(store);
    const conflict = async () => {
      advanceTime(1900);
      return 'conflict';
    };
    vi.spyOn(store, 'commit')
      .mockImplementationOnce(conflict)
      .mockResolvedValueOnce('conflict')
      .mockImplementation(commit);
    const { value } = await Database.create(store, clocks[0]).transact('system', (tx, now) => {
      tx.put('note', true);
      return now.wall;
    });
    expect(value).toBe(START + 1900);
  });

  test.each([-HOUR, DAY])('no server notices the system clock being wrong by %i ms for a while', async (wrongBy) => {
    const { time, clocks, createClock, changes, advanceTime } = await createTwoClocks();
    for (const error of [wrongBy, wrongBy, 0]) {
      time.wrongBy = error;
      advanceTime(1000);
      for (const clock of [...clocks, createClock()]) {
        await clock.sendHeartbeat();
        const now = START + time.elapsedMs;
        expect(clock.now()).toEqual({ wall: now, game: now, settled: now, timers: now });
      }
    }
    expect(changes).toEqual([[], []]);
  });
});
