import { afterEach, describe, expect, test, vi } from 'vitest';
import {
  MAX_RUNNING_COMMANDS,
  MAX_RUNNING_COMMANDS_PER_ADDRESS,
  MAX_RUNNING_REQUESTS,
  RATES,
} from '../../../../server/engine/limits/limits.ts';
import { Meter } from '../../../../server/engine/limits/meter.ts';
import { createBlobGame } from '../../../support/blob-game.ts';
import { getOutcome, getWrongGuess, playGuesses, readSecret, walkMaze } from '../../../support/games.ts';
import { connectRawSocket, forwardedFrom } from '../../../support/raw-socket.ts';
import { startServer } from '../../../support/server.ts';
import { useEmbedded } from '../../../support/stores.ts';

const createStore = useEmbedded();
const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const MB = 1_000_000;

afterEach(() => vi.restoreAllMocks());

/** A server on which no allowance comes back unless the test moves the time. */
async function startFrozenServer(settings) {
  const real = performance.now.bind(performance);
  const server = await startServer(createStore(), { trustProxy: 1, monotonicTime: real, ...settings });
  const clock = { now: real() };
  vi.spyOn(performance, 'now').mockImplementation(() => clock.now);
  const at = (address, options) => server.socket({ extraHeaders: forwardedFrom(address).headers, ...options });
  return { server, clock, at };
}

describe('commands are limited by what they cost', () => {
  test.each([
    ['send', 'blob.say', 'websocket'],
    ['send over long polling', 'blob.say', 'polling'],
    ['read, though they answer with nothing', 'blob.read', 'websocket'],
  ])('in the bytes that they %s', async (_what, name, transport) => {
    const { games, calls } = createBlobGame();
    const { at, clock } = await startFrozenServer({ games });
    const [ada, bo] = [await at('192.0.2.1', { transports: [transport] }), await at('192.0.2.1')];
    const payload = { key: 'large', bytes: 100_000 };
    await bo.send('blob.put', payload);
    let answer;
    do answer = await ada.request(name, payload);
    while (answer.ok);
    expect(answer.error).toMatchObject({ code: 'rate_limited', message: expect.stringContaining('large answers') });
    expect((calls.commands * payload.bytes) / RATES.commandCost.burst).toBeCloseTo(1.05, 1);
    expect(await getOutcome(bo, name, payload)).toBe('ok');
    clock.now += answer.error.retryAfterMs;
    expect(await getOutcome(ada, name, payload)).toBe('ok');
  });

  test('even when they are all sent before the first is answered', async () => {
    const { games, calls } = createBlobGame();
    const { at } = await startFrozenServer({ games });
    const [ada, bo] = [await at('192.0.2.1'), await at('192.0.2.1')];
    await bo.send('blob.put', { key: 'large', bytes: MB });
    await Promise.all(repeat(150, () => ada.request('blob.read', { key: 'large' })));
    expect(calls.commands).toBeLessThanOrEqual(RATES.commandCost.burst / MB + MAX_RUNNING_COMMANDS);
  });

  test('and only so many of an address’s run at once, however many connections it has', async () => {
    const { games, calls } = createBlobGame();
    const { server, at } = await startFrozenServer({ games });
    const sockets = await Promise.all(repeat(40, () => at('192.0.2.1')));
    const other = await at('192.0.2.2');
    const read = server.store.read.bind(server.store);
    let open;
    const openTestStore = new Promise((resolve) => {
      open = resolve;
    });
    vi.spyOn(server.store, 'read').mockImplementation(async (query) => {
      if (query.partition === 'blob:all') await openTestStore;
      return read(query);
    });
    const answers = sockets.flatMap((socket) =>
      repeat(MAX_RUNNING_COMMANDS, () => getOutcome(socket, 'blob.read', { key: 'a' })),
    );
    // A malformed command is refused on arrival, so its answer shows that those before it have arrived.
    await Promise.all(sockets.map((socket) => socket.request('no.such')));
    expect(calls.commands).toBe(MAX_RUNNING_COMMANDS_PER_ADDRESS);
    expect(await getOutcome(other, 'blob.say', { bytes: 1 })).toBe('ok');
    open();
    expect(new Set(await Promise.all(answers))).toEqual(new Set(['ok']));
  });

  test('and fresh tokens share their address’s allowance', async () => {
    const { games, calls } = createBlobGame();
    const { at } = await startFrozenServer({ games });
    const other = await at('192.0.2.2');
    await other.send('blob.put', { key: 'large', bytes: 10 * MB });
    let answer;
    do answer = await (await at('192.0.2.1')).request('blob.read', { key: 'large' });
    while (answer.ok);
    expect(answer.error.message).toContain('from this address');
    expect(calls.commands).toBeCloseTo(RATES.addressCommandCost.burst / (10 * MB), -0.5);
  });

  test('so a host who looks at a full party again and again is soon refused', async () => {
    const { server, at } = await startFrozenServer();
    const host = await at('192.0.2.1');
    const { party } = await host.send('party.create');
    for (let joined = 0; joined < 200; joined += 50) {
      const connections = await Promise.all(repeat(50, () => connectRawSocket(server.url)));
      await Promise.all(
        connections.map((connection, index) =>
          connection.request('party.join', { party, name: `${'𝔪'.repeat(16)}${joined + index}` }),
        ),
      );
      await Promise.all(connections.map((connection) => connection.close()));
    }
    const answers = [];
    while (answers.at(-1)?.ok !== false) answers.push(await host.request('party.look', { party }));
    expect(answers.at(-1).error.message).toContain('large answers');
    expect(answers[0].view.standings).toHaveLength(200);
  });
});

test('requests are limited by what they cost, even when they all come at once', async () => {
  const { games, calls } = createBlobGame();
  const { server, at } = await startFrozenServer({ games });
  await (await at('192.0.2.2')).send('blob.put', { key: 'large', bytes: 10 * MB });
  const get = (address) => server.get('/api/blob?key=large', forwardedFrom(address));
  const responses = await Promise.all(repeat(60, () => get('192.0.2.1')));
  expect(calls.requests).toBeLessThanOrEqual(RATES.addressRequestCost.burst / (10 * MB) + MAX_RUNNING_REQUESTS);
  expect(new Set(responses.map(({ status }) => status))).toEqual(new Set([200, 429]));
  expect((await get('192.0.2.2')).status).toBe(200);
  expect(await getOutcome(await at('192.0.2.1'), 'blob.say', { bytes: 1 })).toBe('ok');
});

describe('what an address stores', () => {
  test('is 50 MB at once and 25 MB an hour, and then only growth is refused', async () => {
    const { server, at, clock } = await startFrozenServer({ games: createBlobGame().games });
    const put = async (key, bytes, address = '192.0.2.1') => (await at(address)).request('blob.put', { key, bytes });
    async function fill(prefix) {
      let count = 0;
      while ((await put(prefix + count, 2 * MB - 1000)).ok) count++;
      return 2 * count;
    }
    expect(await fill('a')).toBe(48);
    expect((await put('more', 2 * MB)).error).toMatchObject({
      code: 'rate_limited',
      message: expect.stringContaining('Too much has been stored from this address'),
    });
    expect((await server.store.read({ partition: 'blob:all', keys: ['more'], ranges: [] })).records).toEqual([
      undefined,
    ]);
    const stillAllowed = [
      await put('a0', 2 * MB - 1000),
      await put('a0', 2 * MB - 990),
      await put('b', 2 * MB, '192.0.2.2'),
    ];
    expect(stillAllowed.map(({ ok }) => ok)).toEqual([true, true, true]);
    await put('a0', 0);
    expect(await fill('c')).toBe(2);
    clock.now += 3_600_000;
    expect(await fill('d')).toBe(26);
  });

  /** A server, and a function that gives the growth that some play is charged with and the growth that it causes. */
  async function startMeasuredServer() {
    const server = await startServer(createStore());
    const addGrowth = vi.spyOn(Meter.prototype, 'addGrowth');
    async function storedBytes() {
      const dumps = await Promise.all((await server.store.listPartitions()).map((name) => server.store.dump(name)));
      return Buffer.byteLength(dumps.map(({ records, entries }) => [records, entries]).join());
    }
    async function measureGrowth(play) {
      const before = await storedBytes();
      addGrowth.mockClear();
      await play();
      const charged = addGrowth.mock.calls.reduce((sum, [bytes]) => sum + bytes, 0);
      return { charged, stored: (await storedBytes()) - before };
    }
    return { server, measureGrowth };
  }

  test('leaves out the maze of the day, which everyone shares', async () => {
    const { server, measureGrowth } = await startMeasuredServer();
    const ada = await server.socket();
    const { charged, stored } = await measureGrowth(() => ada.send('maze.look', { maze: 'daily' }));
    expect(stored).toBeGreaterThan(1000);
    expect(charged).toBe(0);
  });

  test('counts all that fresh tokens leave in a maze, and that a party copies when it goes again', async () => {
    const { server, measureGrowth } = await startMeasuredServer();
    const host = await server.socket();
    const { party } = await host.send('party.create', { rounds: 1 });
    const buildProfile = (index) => ({ name: `${'𝔪'.repeat(16)}${index}`, description: '𝔪'.repeat(100) });
    const crowd = await Promise.all(repeat(20, () => server.socket()));
    await host.send('maze.look', { maze: 'classic' });
    const entering = await measureGrowth(() =>
      Promise.all(crowd.map((each, index) => each.send('maze.enter', { maze: 'classic', ...buildProfile(index) }))),
    );
    await Promise.all(crowd.map((each, index) => each.send('party.join', { party, ...buildProfile(index) })));
    await host.send('party.start', { party, round: 1 });
    await host.send('party.end', { party, round: 1 });
    const rematchGrowth = await measureGrowth(() => host.send('party.again', { party }));
    for (const { charged, stored } of [entering, rematchGrowth]) {
      expect(stored).toBeGreaterThan(20 * 400);
      expect(charged).toBeGreaterThan(0.9 * stored);
    }
  });

  test('leaves room for a school of 1,000 to play all day', async () => {
    const { server, measureGrowth } = await startMeasuredServer();
    const pupil = await server.socket();
    await walkMaze(await server.socket(), 'daily');
    async function playMoves(maze, moves) {
      let view = await walkMaze(pupil, maze, '', 'Alexandra', 'A pupil with a lantern and a packed lunch');
      for (let move = 0; move < moves; move++) {
        const direction = 'ESWN'[(move >> 1) % 4];
        view = await (view.kind === 'room'
          ? pupil.send('maze.move', { maze, direction, step: view.step })
          : walkMaze(pupil, maze));
      }
    }
    const { charged } = await measureGrowth(async () => {
      for (const maze of ['classic', 'daily']) await playMoves(maze, 40);
      // As many new games as an address may make, shared among 1,000.
      for (let game = 0; game < (RATES.addressCreations.perSecond * 3600) / 1000; game++) {
        const { race } = await pupil.send('race.create', { name: 'Alexandra', opponent: 'none' });
        const secret = await readSecret(server, race);
        await playGuesses(pupil, race, ...repeat(5, () => getWrongGuess(secret)), secret);
      }
    });
    expect(1000 * charged).toBeLessThan(RATES.addressStorage.perSecond * 3600);
    // Further moves rewrite one record.
    expect((await measureGrowth(() => playMoves('classic', 30))).charged).toBeLessThan(100);
  });
});
