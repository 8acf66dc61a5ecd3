import { pino } from 'pino';
import { expect, test } from 'vitest';
import { connectSockets, HOUR, MINUTE, readStoredRecord } from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores, useRedis } from '../../../support/stores.ts';
import { createNoteGame } from '../note-game.ts';

const readTimers = (server, note) => readStoredRecord(server, `note:${note}`, 'timers');

describeOnBothStores((emptyStore) => {
  test('each named timer runs once at its own time, whichever was set last, unless it is cancelled', async () => {
    const runs = [];
    const note = (name) => async () => runs.push(name);
    const server = await startServer(emptyStore(), {
      games: createNoteGame({ a: note('a'), b: note('b'), c: note('c') }),
    });
    const socket = await server.socket();
    for (const delays of [{ a: MINUTE }, { c: MINUTE }, { b: HOUR }, { c: null }]) {
      await socket.send('note.write', { note: 'N', delays });
    }
    await server.advanceTime(MINUTE);
    await expect.poll(async () => Object.keys(await readTimers(server, 'N'))).toEqual(['b']);
    expect(runs).toEqual(['a']);
    await server.advanceTime(HOUR);
    await expect.poll(() => readTimers(server, 'N')).toBeUndefined();
    expect(runs).toEqual(['a', 'b']);
  });

  test('600 timers that keep failing back off, and another still runs', async () => {
    let hasRun = false;
    const timers = {
      broken: () => Promise.reject(new Error('broken')),
      async working() {
        hasRun = true;
      },
    };
    const server = await startServer(emptyStore(), { games: createNoteGame(timers), log: pino({ enabled: false }) });
    const players = await connectSockets(server, 6);
    const write = (_, n) => players[n % 6].send('note.write', { note: `N${n}`, delays: { broken: MINUTE } });
    await Promise.all(Array.from({ length: 600 }, write));
    await players[0].send('note.write', { note: 'LAST', delays: { working: MINUTE } });
    await server.advanceTime(MINUTE);
    await expect.poll(() => hasRun).toBe(true);

    for (let attempts = 1; attempts <= 5; attempts++) {
      await expect.poll(async () => (await readTimers(server, 'N0')).broken.attempts).toBeGreaterThanOrEqual(attempts);
      if (attempts < 5) await server.advanceTime(MINUTE);
    }
    expect((await readTimers(server, 'N0')).broken.at - server.now()).toBeGreaterThan(16_000);
  });
});

const emptyRedis = useRedis();

test('of two servers, one runs a timer', async () => {
  const runs = [];
  const [store, settings] = [
    emptyRedis(),
    { time: { ahead: 0 }, games: createNoteGame({ a: async (code) => runs.push(code) }) },
  ];
  const [server] = [await startServer(store, settings), await startServer(store, settings)];
  const socket = await server.socket();
  const notes = Array.from({ length: 40 }, (_, n) => `N${n}`);
  for (const note of notes) await socket.send('note.write', { note, delays: { a: MINUTE } });
  await server.advanceTime(MINUTE);
  await expect.poll(() => server.store.listDuePartitions(Number.MAX_SAFE_INTEGER, 100)).toEqual([]);
  expect(runs.sort()).toEqual(notes.sort());
});

test('a handler that outlasts its lease keeps it, and is started once', async () => {
  let startCount = 0;
  let finishHandler;
  const slow = () => {
    startCount++;
    return new Promise((resolve) => {
      finishHandler = resolve;
    });
  };
  const server = await startServer(emptyRedis(), { games: createNoteGame({ slow }) });
  await (await server.socket()).send('note.write', { note: 'N', delays: { slow: 0 } });
  await expect.poll(() => startCount).toBe(1);
  const firstLease = (await readTimers(server, 'N')).slow;
  await expect.poll(async () => (await readTimers(server, 'N')).slow.at).toBeGreaterThan(firstLease.at + 2000);
  expect((await readTimers(server, 'N')).slow.attempts).toBe(1);
  finishHandler();
  await expect.poll(() => readTimers(server, 'N')).toBeUndefined();
  expect(startCount).toBe(1);
});
