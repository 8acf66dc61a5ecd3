import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { StoreUnavailable } from '../../../../server/engine/store/core/contract.ts';
import { createBuiltInGames } from '../../../../server/games/list.ts';
import { addGame } from '../../../../server/services/players/players.ts';
import { getOutboxKey, saveOutboxEntry } from '../../../../server/services/results/outbox.ts';
import {
  connectSockets,
  createMaze,
  DAY,
  getOutcome,
  HALL,
  readStoredRecord,
  startRace,
  walkMaze,
} from '../../../support/games.ts';
import { createBackupText, findTraces, solveCode, solveMaze } from '../../../support/players.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores, useEmbedded, useRedis } from '../../../support/stores.ts';
import { ratedRace } from '../../operations/backup/evening.ts';
import { createParty } from '../party/setup.ts';

const [NAME, EARLIER, DESCRIPTION, TITLE] = ['Zebedee', 'Quillon', 'Carries a marmot', 'Xanadu Halls'];

/** Zed leaves a trace in every kind of game, beside Ada. */
async function playEverything(server) {
  const [zed, ada] = await connectSockets(server, 2);
  const own = await createMaze(zed, { ...HALL, title: TITLE });
  const adas = await createMaze(ada);
  await walkMaze(ada, own, 'EE');
  await walkMaze(ada, adas, 'NEE');
  await walkMaze(zed, adas, 'EE', EARLIER, DESCRIPTION);
  await walkMaze(zed, adas, 'ENNNNNNNNN', NAME, DESCRIPTION);
  await walkMaze(zed, 'classic', '', NAME, DESCRIPTION);
  await solveMaze(server, zed, NAME, DESCRIPTION);
  await solveCode(server, zed, NAME);
  const rated = await ratedRace(server, [ada, 'Ada'], [zed, NAME]);
  await ada.send('race.rematch', { race: rated });

  const { party } = await ada.send('party.create', { rounds: 1 });
  await ada.send('party.join', { party, name: 'Ada' });
  await zed.send('party.join', { party, name: NAME, description: DESCRIPTION });
  const { maze } = await ada.send('party.start', { party, round: 1, definition: HALL });
  await server.advanceTime(5000);
  await walkMaze(zed, maze, 'EE', NAME);
  await walkMaze(ada, maze, 'NEE');
  await ada.request('party.end', { party, round: 1 });
  await ada.send('party.again', { party });

  const hosted = (await zed.send('party.create', {})).party;
  await ada.send('party.join', { party: hosted, name: 'Ada' });
  await zed.send('party.start', { party: hosted, round: 1, definition: { ...HALL, title: TITLE } });
  await server.advanceTime(5000);
  await zed.send('race.create', { name: NAME });
  await zed.send('race.find', { name: NAME });
  return { zed, ada, own, adas, rated, party, traces: [NAME, EARLIER, DESCRIPTION, TITLE, zed.playerId] };
}

describeOnBothStores((emptyStore) => {
  test('a forgotten player leaves no trace in a fresh backup, and others’ results stand', async () => {
    const server = await startServer(emptyStore());
    const { zed, ada, own, adas, rated, party, traces } = await playEverything(server);
    const before = await createBackupText(server);
    expect(traces.filter((trace) => before.includes(trace))).toEqual(traces);
    const { rating } = await ada.send('player.look');

    const { name, ...view } = await zed.send('player.forget');
    expect([name, view.rating]).toEqual([undefined, undefined]);
    expect(view).toMatchObject({ days: [], mazes: [], parties: [], recent: [], streak: { total: 0 } });
    expect(findTraces(await createBackupText(server), traces)).toEqual([]);

    expect(await getOutcome(ada, 'maze.look', { maze: own })).toBe('not_found');
    expect(await server.json(`/api/mazes/${adas}/board`)).toMatchObject({ rows: [{ rank: 1, name: 'Ada' }], total: 1 });
    expect(await ada.send('race.look', { race: rated })).toMatchObject({ winner: ada.playerId });
    expect(await ada.send('player.look')).toMatchObject({
      rating,
      recent: [{ result: 'won', opponent: { name: '' } }],
    });
    expect((await ada.send('ladder.look')).rows).toMatchObject([{ name: 'Ada' }]);
    expect((await ada.send('party.look', { party })).standings).toContainEqual(
      expect.objectContaining({ name: 'Ada' }),
    );

    // Nothing that was still due, nor their leaving, writes them back.
    await zed.send('player.forget');
    await server.advanceTime(60_000);
    zed.socket.disconnect();
    await expect.poll(() => server.gauges().connections).toBe(1);
    await server.advanceTime(3_600_000);
    await ada.send('player.look');
    expect(findTraces(await createBackupText(server), traces)).toEqual([]);
  });
});

const emptyEmbeddedStore = useEmbedded();

test.each([1, 4, 9, 14])('another server finishes forgetting when the first dies after %i commits', async (commits) => {
  const settings = emptyEmbeddedStore();
  const firstServer = await startServer(settings);
  const { zed, traces } = await playEverything(firstServer);
  await firstServer.advanceTime(2000);
  const commit = firstServer.store.commit.bind(firstServer.store);
  let remainingCommits = Infinity;
  firstServer.store.commit = (change) => {
    if (remainingCommits === Infinity && change.partition === `player:${zed.playerId}`) remainingCommits = commits;
    return change.partition === 'system' || remainingCommits-- > 0
      ? commit(change)
      : Promise.reject(new StoreUnavailable('Dead.'));
  };
  expect(await getOutcome(zed, 'player.forget')).toBe('unavailable');
  await firstServer.stop();

  const server = await startServer(settings, { time: firstServer.time });
  expect(findTraces(await createBackupText(server), traces)).not.toEqual([]);
  await server.advanceTime(10_000);
  await expect.poll(async () => findTraces(await createBackupText(server), traces), { interval: 200 }).toEqual([]);
});

function createDeferred() {
  let resolve;
  return {
    promise: new Promise((resolvePromise) => {
      resolve = resolvePromise;
    }),
    resolve,
  };
}

test('a game that is being entered while the player is forgotten is erased too', async () => {
  const server = await startServer(emptyEmbeddedStore());
  const phone = await server.socket();
  const laptop = await server.socket({ token: phone.token });
  await phone.send('maze.look', { maze: 'classic' });
  const commit = server.store.commit.bind(server.store);
  const [entering, marked] = [createDeferred(), createDeferred()];
  onTestFinished(marked.resolve);
  server.store.commit = async (change) => {
    const text = JSON.stringify(change.writes);
    if (text.includes('forgetting')) setTimeout(marked.resolve, 100);
    if (change.partition === 'maze:classic' && text.includes(NAME)) await (entering.resolve() ?? marked.promise);
    return commit(change);
  };
  const entry = walkMaze(phone, 'classic', '', NAME);
  await entering.promise;
  await Promise.all([laptop.send('player.forget'), entry]);
  expect(findTraces(await createBackupText(server), [NAME, phone.playerId])).toEqual([]);
});

test('a server that is slow to store who is online does not write a forgotten player back', async () => {
  const server = await startServer(emptyEmbeddedStore());
  const [host, zed] = await connectSockets(server, 2);
  const { party } = await host.send('party.create', {});
  const commit = server.store.commit.bind(server.store);
  const [writeStarted, forgotten, writeFinished] = [createDeferred(), createDeferred(), createDeferred()];
  onTestFinished(forgotten.resolve);
  server.store.commit = async (change) => {
    if (!change.writes.some(([key, record]) => key === 'online' && record.includes(zed.playerId)))
      return commit(change);
    writeStarted.resolve();
    await forgotten.promise;
    return commit(change).finally(writeFinished.resolve);
  };
  await zed.send('party.join', { party, name: NAME });
  await writeStarted.promise;
  await server.advanceTime(2000);
  await zed.send('player.forget');
  forgotten.resolve();
  await writeFinished.promise;
  expect(findTraces(await createBackupText(server), [zed.playerId])).toEqual([]);
});

test('a race that is under way goes to the opponent, and the forgotten player can start again', async () => {
  const server = await startServer(emptyEmbeddedStore());
  const { ada, bo, race } = await startRace(server, { quick: true });
  await bo.send('player.forget');
  expect(await ada.send('race.look', { race })).toMatchObject({ phase: 'over', winner: ada.playerId });
  await expect.poll(async () => (await ada.send('player.look')).recent.length).toBe(1);
  // He is still subscribed, so a presence that was on its way to the store can name him for a moment longer.
  await expect.poll(async () => findTraces(await createBackupText(server), [bo.playerId, '"Bo'])).toEqual([]);
  expect(await walkMaze(bo, 'classic', '', 'Reborn')).toMatchObject({ kind: 'room' });
});

/** Starts a server on which Zed is stored in `chess:A`, of a kind that it knows only if `stored` is resolvePromise. */
async function startWithChessGame(stored) {
  const logLines = [];
  const log = pino({ level: 'error' }, { write: (line) => logLines.push(JSON.parse(line)) });
  let db;
  function games(services) {
    db = services.db;
    return [...createBuiltInGames(services), ...(stored ? [{ name: 'chess', commands: {}, workers: {}, stored }] : [])];
  }
  const server = await startServer(emptyEmbeddedStore(), { games, log });
  const zed = await server.socket();
  await addGame(db, zed.playerId, { game: 'chess', code: 'A' });
  await db.transact('chess:A', (tx) => tx.put('game', [zed.playerId]));
  await walkMaze(zed, 'classic', '', NAME);
  await server.advanceTime(5000);
  return { server, db, zed, logLines };
}

test('a game of an unknown kind waits a day for a server that knows it, and does not hold the player up', async () => {
  const { server, zed } = await startWithChessGame();
  await zed.send('player.forget');
  await server.advanceTime(DAY / 2);
  expect(await getOutcome(zed, 'player.rename', { name: 'Reborn' })).toBe('ok');
  expect(await server.store.listPartitions()).toContain('chess:A');
  await zed.send('player.forget');
  await server.advanceTime(DAY / 2);
  await expect.poll(() => createBackupText(server)).not.toContain(zed.playerId);
});

test('a game that fails to forget is logged and retried, and affects neither the player nor other games', async () => {
  let isBroken = true;
  const { server, db, zed, logLines } = await startWithChessGame({
    describe: async () => undefined,
    async forget() {
      if (isBroken) throw new Error('broken');
      await db.transact('chess:A', (tx) => tx.put('game', []));
    },
  });
  await zed.send('player.forget');
  expect(logLines[0]).toMatchObject({ game: 'chess', code: 'A', err: { message: 'broken' } });
  expect(findTraces(await createBackupText(server), [NAME, zed.playerId])).toEqual([`${zed.playerId} in chess:A`]);
  expect(await walkMaze(zed, 'classic', '', 'Reborn')).toMatchObject({ kind: 'room' });
  isBroken = false;
  await expect
    .poll(async () => {
      await server.advanceTime(60_000);
      return (await server.store.dump('chess:A')).records.map(([key]) => key);
    })
    .toEqual(['game']);
  expect(await readStoredRecord(server, 'chess:A', 'game')).toEqual([]);
});

test('a result that is still undelivered loses the forgotten player’s id and name', async () => {
  const { server, db, zed } = await startWithChessGame({ describe: async () => undefined, forget: async () => {} });
  const seats = [
    { playerId: zed.playerId, name: NAME, bot: false },
    { playerId: 'ada', name: 'Ada', bot: false },
  ];
  const entry = { result: { resultId: 'R', seats }, deliveredTo: [], failureCount: 1 };
  await db.transact('chess:A', (tx, now) => saveOutboxEntry(tx, entry, now.timers + DAY));
  await zed.send('player.forget');
  const { result } = await readStoredRecord(server, 'chess:A', getOutboxKey('R'));
  expect(result.seats).toEqual([{ playerId: '', name: 'Anonymous', bot: false }, seats[1]]);
});

const emptyRedis = useRedis();

test('the player’s other devices are told of the deletion on every server, and nobody else is', async () => {
  const [storeSettings, time] = [emptyRedis(), { ahead: 0 }];
  const [first, second] = [await startServer(storeSettings, { time }), await startServer(storeSettings, { time })];
  const phone = await first.socket();
  const [bystander, laptop] = [await second.socket(), await second.socket({ token: phone.token })];
  await phone.send('player.rename', { name: NAME });
  await first.advanceTime(2000);
  await phone.send('player.forget');
  await expect.poll(() => laptop.events('forgotten')).toEqual([{}]);
  await bystander.send('player.look');
  expect(bystander.events('forgotten')).toEqual([]);
});

test('a member’s rounds are read together, so that a running contest cannot outpace forgetting', async () => {
  const server = await startServer(emptyEmbeddedStore());
  const { members, startMaze } = await createParty(server, ['Zed']);
  for (const round of [1, 2, 3]) await startMaze(round);
  await server.advanceTime(5000);
  const read = server.store.read.bind(server.store);
  let release;
  const together = new Promise((resolve) => {
    release = resolve;
  });
  const waiting = new Set();
  server.store.read = async (query) => {
    if (!query.keys[0]?.endsWith(`/p/${members[0].playerId}`)) return read(query);
    if (waiting.add(query.keys[0]).size === 3) release();
    return together.then(() => read(query));
  };
  await members[0].send('player.forget');
  expect(waiting.size).toBe(3);
});
