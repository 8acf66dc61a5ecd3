import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as limits from '../../../../server/engine/limits/limits.ts';
import { StoreUnavailable } from '../../../../server/engine/store/core/contract.ts';
import { MAX_PAYLOAD_DEPTH, MAX_PAYLOAD_LENGTH } from '../../../../shared/engine/bounds.ts';
import { buildMaze } from '../../../shared/games/maze/plans.ts';
import { connectRawPoller, connectRawSocket, forwardedFrom } from '../../../support/raw-socket.ts';
import { startServer } from '../../../support/server.ts';
import { useEmbedded } from '../../../support/stores.ts';

const { Limits, MAX_CONNECTIONS_PER_ADDRESS, MAX_SUBSCRIPTIONS, RATES } = limits;
const createStore = useEmbedded();
const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const getErrorCode = (answer) => answer.error?.code ?? 'ok';
const definition = buildMaze('E1 W0$50');

test('the operating page’s table has every limit, with the code’s figures', () => {
  const page = readFileSync(new URL('../../../../docs/operating.md', import.meta.url), 'utf8');
  const table = page
    .split('## Limits')[1]
    .split('\n## ')[0]
    .replace(/(?<=\d),(?=\d)/g, '');
  const stated = [...table.matchAll(/^\|[^|]+\| *([\d.]+) *\| *([\d.]*) *\|/gm)].map(
    ([, most, rate]) => `${most} ${rate}`,
  );
  const sizes = Object.entries({ ...limits, MAX_PAYLOAD_DEPTH, MAX_PAYLOAD_LENGTH }).filter(([name]) =>
    /^MAX_/.test(name),
  );
  const inCode = [
    ...sizes.map(([, most]) => `${most} `),
    ...Object.values(RATES).map(({ burst, perSecond }) => `${burst} ${perSecond}`),
  ];
  expect(stated.sort()).toEqual(inCode.sort());
});

describe('with the clock held still', () => {
  const address = 'school';
  const wrongCode = (limits, sender) =>
    limits.checkCodeLookup(sender, 'MCDFG') ?? limits.recordWrongCode(sender, 'MCDFG');
  const player = (limits, id, at = address) => ({ ...limits.getSender(at), playerAccount: limits.signIn(id) });
  const ada = (limits) => player(limits, 'ada');
  const createRandomSender = (limits) => player(limits, String(Math.random()));
  const ATTEMPTS = {
    commands: (limits) => limits.admitCommand(ada(limits)),
    creations: (limits) => limits.admitCreation(ada(limits), 10),
    wrongCodes: (limits) => wrongCode(limits, ada(limits)),
    addressCommands: (limits) => limits.admitCommand(createRandomSender(limits)),
    addressCreations: (limits) => limits.admitCreation(createRandomSender(limits), 10),
    addressWrongCodes: (limits) => wrongCode(limits, createRandomSender(limits)),
    addressConnections: (limits) => limits.connect(ada(limits)) ?? limits.disconnect(ada(limits)),
    addressRequests: (limits) => limits.admitRequest(limits.getSender(address), 1),
  };

  function createFrozenLimits() {
    vi.useFakeTimers({ toFake: ['performance'] });
    onTestFinished(() => vi.useRealTimers());
    return new Limits();
  }

  test.each(Object.keys(ATTEMPTS))('%s: the burst passes, and the next is told truly how long to wait', (name) => {
    const limits = createFrozenLimits();
    const attempt = () => ATTEMPTS[name](limits);
    expect(repeat(RATES[name].burst - 1, attempt).filter(Boolean)).toEqual([]);
    limits.sweep();
    // Rounding decides the very last of a burst.
    const refusal = attempt() ?? attempt();
    expect(refusal).toMatchObject({ code: 'rate_limited', retryAfterMs: Math.ceil(1000 / RATES[name].perSecond) });
    expect(refusal.message.includes('from this address')).toBe(name.startsWith('address'));
    expect(limits.admitCommand(player(limits, 'bob', 'home'))).toBeUndefined();
    vi.advanceTimersByTime(refusal.retryAfterMs);
    expect(attempt()).toBeUndefined();
  });

  test('an address has only so many connections at once', () => {
    const limits = createFrozenLimits();
    const sender = limits.getSender(address);
    expect(repeat(MAX_CONNECTIONS_PER_ADDRESS, () => limits.connect(sender)).filter(Boolean)).toEqual([]);
    expect(limits.connect(sender).message).toContain('Too many open connections');
    limits.disconnect(sender);
    expect(limits.connect(sender)).toBeUndefined();
  });

  test('an account is kept while it has a connection, a task or a debt, and no longer', () => {
    const limits = createFrozenLimits();
    function isKeptAfter(seconds, sender) {
      vi.advanceTimersByTime(1000 * seconds);
      limits.sweep();
      const again = ada(limits);
      limits.signOut(again.playerAccount);
      return [again.playerAccount === sender.playerAccount, again.addressAccount === sender.addressAccount];
    }
    const sender = ada(limits);
    limits.connect(sender);
    expect(isKeptAfter(3600, sender)).toEqual([true, true]);
    limits.admitCreation(sender, 10);
    limits.signOut(sender.playerAccount);
    limits.disconnect(sender);
    expect(isKeptAfter(1, sender)).toEqual([true, true]);
    sender.addressAccount.runningRequests.acquire();
    expect(isKeptAfter(3600, sender)).toEqual([false, true]);
    sender.addressAccount.runningRequests.release();
    expect(isKeptAfter(0, sender)).toEqual([false, false]);
  });

  test('a large maze counts as several new games', () => {
    const limits = createFrozenLimits();
    expect(repeat(20, () => limits.admitCreation(ada(limits), 39_000)).filter(Boolean)).toHaveLength(10);
  });

  test('asking for public mazes that are not there uses up nobody’s wrong codes', () => {
    const limits = createFrozenLimits();
    repeat(2 * RATES.addressWrongCodes.burst, () => limits.recordWrongCode(ada(limits), 'daily-1999-01-01'));
    expect(limits.checkCodeLookup(ada(limits), 'MCDFG')).toBeUndefined();
  });
});

describe('on a server', () => {
  test('commands past the burst are each answered, and the real client waits them out', async () => {
    const server = await startServer(createStore());
    const flooder = await server.socket();
    const answers = await Promise.all(repeat(1000, () => flooder.request('player.look')));
    expect(new Set(answers.slice(0, RATES.commands.burst).map(getErrorCode))).toEqual(new Set(['ok']));
    expect(answers.find(({ ok }) => !ok).error).toEqual({
      code: 'rate_limited',
      reason: 'too_many_commands',
      parameters: { seconds: 1 },
      message: 'Too many commands. Try again in 1 s.',
      retryAfterMs: expect.any(Number),
    });
    expect(await server.player({ token: flooder.token }).send('player.look', {})).toMatchObject({ kind: 'player' });
  });

  test('a player who makes too many games is refused, and can still play', async () => {
    const player = await (await startServer(createStore())).socket();
    const answers = await Promise.all(repeat(RATES.creations.burst + 10, () => player.request('party.create')));
    expect(answers.at(-1).error).toMatchObject({ code: 'rate_limited', message: expect.stringContaining('new games') });
    expect(await player.request('maze.enter', { maze: 'classic', name: 'Ada' })).toMatchObject({ ok: true });
  });

  test('guessing at codes stops, but not the guesser’s own game or the public ones', async () => {
    const server = await startServer(createStore());
    const player = await server.socket();
    const { maze } = await player.send('maze.create', { definition });
    const { party } = await (await server.socket()).send('party.create');
    await Promise.all(
      repeat(RATES.wrongCodes.burst + 20, (index) => player.request('party.look', { party: `P${index}` })),
    );
    const looks = [
      player.request('party.look', { party }),
      player.request('maze.look', { maze }),
      player.request('maze.look', { maze: 'classic' }),
    ];
    expect((await Promise.all(looks)).map(getErrorCode)).toEqual(['rate_limited', 'ok', 'ok']);
  });

  test('a class of 300 behind one address can each mistype a code five times and still join', async () => {
    const server = await startServer(createStore());
    const { party } = await (await server.socket()).send('party.create');
    const pupil = async (index) => {
      const connection = await connectRawSocket(server.url);
      const answers = [];
      for (const typo of 'CDFGH') answers.push(await connection.request('party.look', { party: party + typo }));
      answers.push(await connection.request('party.join', { party, name: `Pupil ${index}` }));
      await connection.close();
      return answers.map(getErrorCode).join();
    };
    expect(new Set(await Promise.all(repeat(300, pupil)))).toEqual(new Set([`${'not_found,'.repeat(5)}ok`]));
  });

  test('one subscription too many ends the one used longest ago, and says so', async () => {
    const player = await (await startServer(createStore())).socket();
    const create = async () => (await player.send('maze.create', { definition })).maze;
    const [first, second] = [await create(), await create()];
    await Promise.all(repeat(MAX_SUBSCRIPTIONS - 2, create));
    await player.send('maze.look', { maze: first });
    await create();
    expect(player.events('unsubscribed')).toEqual([{ game: 'maze', code: second, reason: 'limit' }]);
  });

  test.each([
    [0, 429],
    [1, 404],
  ])('with --trust-proxy %i, a new X-Forwarded-For after too many requests gets %i', async (trustProxy, status) => {
    const server = await startServer(createStore(), { trustProxy, monotonicTime: performance.now.bind(performance) });
    vi.useFakeTimers({ toFake: ['performance'] });
    onTestFinished(() => vi.useRealTimers());
    const download = (address) => server.get('/api/mazes/M1/board.csv', { headers: { 'x-forwarded-for': address } });
    await Promise.all(repeat(RATES.addressRequests.burst / 50, () => download('192.0.2.1')));
    const refused = await download('192.0.2.1');
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '1']);
    expect((await download('192.0.2.2')).status).toBe(status);
  });

  test('a connection past the address’s limit is told why, and others still get in', async () => {
    const server = await startServer(createStore(), { trustProxy: 1 });
    const connections = [];
    onTestFinished(() => Promise.all(connections.map((connection) => connection.close())));
    const connect = (address) => connectRawSocket(server.url, forwardedFrom(address));
    while (connections.length < MAX_CONNECTIONS_PER_ADDRESS)
      connections.push(...(await Promise.all(repeat(100, () => connect('192.0.2.2')))));
    expect(connections.filter(({ refusal }) => refusal)).toEqual([]);
    connections.push(await connect('192.0.2.2'), await connect('192.0.2.3'));
    expect(connections.slice(-2).map(({ refusal }) => refusal?.code)).toEqual(['rate_limited', undefined]);
  });
});

test('sending a create again while the store is unavailable uses up no games', async () => {
  const server = await startServer(createStore());
  const ada = await server.socket();
  const commit = vi.spyOn(server.store, 'commit').mockRejectedValue(new StoreUnavailable('Away.'));
  const create = async () => (await ada.request('party.create', { key: 'one' })).error?.code ?? 'ok';
  for (let tries = 0; tries < RATES.creations.burst + 10; tries++) expect(await create()).toBe('unavailable');
  commit.mockRestore();
  expect(await create()).toBe('ok');
});

// What shows that a flood starves nobody is how little of it the server takes in while another player plays.
describe('a flood', () => {
  const { burst, perSecond } = RATES.bytes;
  const getByteBudgetSince = (startedAt) => burst + (perSecond * (performance.now() - startedAt)) / 1000;

  async function playMoves(server) {
    const player = await server.socket();
    let { step } = await player.send('maze.enter', { maze: 'classic', name: 'Ada' });
    for (const direction of 'EWEWEW') ({ step } = await player.send('maze.move', { maze: 'classic', direction, step }));
    expect(step).toBe(7);
  }

  test('over WebSocket is read no faster than its share', async () => {
    const server = await startServer(createStore());
    const connection = await connectRawSocket(server.url);
    onTestFinished(connection.close);
    const [startedAt, text, before] = [
      performance.now(),
      `["maze.look","${'x'.repeat(10_000)}"]`,
      connection.texts.length,
    ];
    repeat(1000, () => connection.requestText(text));
    const read = () => (connection.texts.length - before) * text.length;
    await playMoves(server);
    await expect.poll(read).toBeGreaterThan(burst + 200_000);
    // Up to two reads of 64 kB are under way before a pause takes hold.
    expect(read()).toBeLessThan(getByteBudgetSince(startedAt) + 140_000);
  });

  test('over long polling is read no faster either, even when it holds no command', async () => {
    const server = await startServer(createStore());
    const poller = await connectRawPoller(server.url);
    const [startedAt, packets] = [performance.now(), repeat(1000, () => `6${'x'.repeat(99)}`)];
    const flood = async () => {
      for (let post = 0; post < 6; post++) expect((await poller.post(packets)).status).toBe(200);
    };
    await Promise.all([flood(), playMoves(server)]);
    expect(getByteBudgetSince(startedAt)).toBeGreaterThan(5 * 100_000 * 1.4);
  });

  test('whose answers are never read is dropped, on either transport', async () => {
    const server = await startServer(createStore());
    const poller = await connectRawPoller(server.url);
    await poller.post(repeat(15_000, (id) => `42${id}["x"]`));
    await expect.poll(() => server.gauges().connections).toBe(0);

    // Large answers to small commands, so that the kernel's buffers fill within the limits.
    const rooms = repeat(16, () => ({ description: '𝔪'.repeat(500), penalty: 0, doors: [] }));
    rooms[0].treasure = 1;
    const connection = await connectRawSocket(server.url);
    onTestFinished(connection.close);
    const { view } = await connection.request('maze.create', {
      definition: { title: 'Wordy', rows: 4, columns: 4, rooms },
    });
    connection.socket.pause();
    const connections = () => {
      repeat(20, () => connection.request('maze.look', { maze: view.maze }));
      return server.gauges().connections;
    };
    // The poll gives up well before a missed heartbeat would end the connection anyway.
    await expect.poll(connections).toBe(0);
  });
});
