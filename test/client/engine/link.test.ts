import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { StoreUnavailable } from '../../../server/engine/store/core/contract.ts';
import { IDLE_TIMEOUT_MS, PING_AFTER_MS } from '../../../shared/engine/heartbeat.ts';
import { connectPlayer } from '../../support/clients.ts';
import { startNetworkFilter } from '../../support/filter.ts';
import { connectRawSocket } from '../../support/raw-socket.ts';
import { startRelay } from '../../support/relay.ts';
import { startServer } from '../../support/server.ts';
import { useEmbedded } from '../../support/stores.ts';

const emptyStore = useEmbedded();
const enterMaze = (client) => client.send('maze.enter', { maze: 'classic', name: 'Ada' });

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Both ends count silence in the ticks of an interval. This gives a function that makes them tick. */
function controlTicks() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  return async (ms) => {
    for (let passed = 0; passed < ms; passed += 500) {
      vi.advanceTimersByTime(500);
      await sleep(5);
    }
  };
}

test('a client plays however its WebSocket fails, and falls back to polling only once', async () => {
  const server = await startServer(emptyStore());
  const after = (sign, verdict, ways = 'up down') => {
    let isPast = false;
    return ({ way, text }) => {
      const result = isPast && ways.includes(way) ? verdict : 'pass';
      isPast = !text.startsWith('GET') && (isPast || text.includes(sign));
      return result;
    };
  };
  const failures = {
    'is never answered': () => 'drop',
    'is refused': () => 'cut',
    'opens and carries nothing': ({ text }) => (/^(GET|HTTP)/.test(text) && !text.includes('"sid"') ? 'pass' : 'drop'),
    'carries nothing up': after('HTTP/1.1 101', 'drop', 'up'),
    'is cut once it is open': after('HTTP/1.1 101', 'cut'),
    'goes silent after the greeting': ({ way, text }) => (way === 'down' && text.includes('"ok"') ? 'drop' : 'pass'),
    'is cut at the first answer': ({ text }) => (text.includes('"ok"') ? 'cut' : 'pass'),
  };
  async function playThrough([failure, judge]) {
    let tries = 0;
    const filter = await startNetworkFilter(server, (chunk) => {
      if (chunk.text.includes('transport=websocket HTTP')) tries++;
      return chunk.isWebSocket ? judge(chunk) : 'pass';
    });
    const ada = connectPlayer(filter.url);
    const { step } = await enterMaze(ada);
    const moved = await ada.send('maze.move', { maze: 'classic', direction: 'E' });
    expect([moved.step, ada.status, tries], failure).toEqual([step + 1, 'online', 1]);
  }
  await Promise.all(Object.entries(failures).map(playThrough));
});

describe.each(['websocket', 'polling'])('over %s', (transport) => {
  async function setUpClient() {
    const tick = controlTicks();
    const server = await startServer(emptyStore());
    const open = ({ isWebSocket }) => (isWebSocket && transport === 'polling' ? 'cut' : 'pass');
    const filter = await startNetworkFilter(server, open);
    const ada = connectPlayer(filter.url);
    await enterMaze(ada);
    await expect.poll(() => ada.picture('classic')?.players).toHaveLength(1);
    return { tick, server, filter, open, ada };
  }

  test('both ends detect dropped packets within 8 s, and the client reports a network outage', async () => {
    const { tick, server, filter, open, ada } = await setUpClient();
    filter.intercept = () => 'drop';
    await tick(IDLE_TIMEOUT_MS);
    expect([ada.status, ada.outage, server.gauges().connections]).toEqual(['reconnecting', 'network', 0]);
    filter.intercept = open;
    await expect.poll(() => tick(500).then(() => [ada.status, ada.outage])).toEqual(['online', undefined]);
  });

  test('an idle client stays connected', async () => {
    const { tick, filter, open, ada } = await setUpClient();
    const statuses = [];
    ada.on('status', (status) => statuses.push(status));
    let chunksUp = 0;
    filter.intercept = (chunk) => {
      if (chunk.way === 'up') chunksUp++;
      return open(chunk);
    };
    for (let ping = 0; ping < 6; ping++) {
      const before = chunksUp;
      await tick(PING_AFTER_MS);
      await expect.poll(() => chunksUp).toBeGreaterThan(before);
      await sleep(20);
    }
    expect(statuses).toEqual([]);
  });
});

test('a client that takes 4.5 s to answer a ping stays connected', async () => {
  const tick = controlTicks();
  const server = await startServer(emptyStore());
  const link = await connectRawSocket(server.url);
  link.socket.pause();
  await tick(PING_AFTER_MS + 4500);
  link.socket.resume();
  await expect.poll(() => link.texts.at(-1)).toBe('2');
  await link.request('unsubscribe', { maze: 'classic' });
  await tick(IDLE_TIMEOUT_MS - 500);
  expect(server.gauges().connections).toBe(1);
  await link.close();
});

describe('a client says which side is away', () => {
  test('the server, if it refuses connections, and the network, if the device is offline', async () => {
    const relay = await startRelay(await startServer(emptyStore()));
    const ada = connectPlayer(relay.url);
    await enterMaze(ada);
    relay.close();
    await expect.poll(() => ada.outage).toBe('server');
    expect(ada.isClockStopped).toBe(false);
    vi.stubGlobal('navigator', { onLine: false });
    await expect.poll(() => ada.outage).toBe('network');
  });

  test('the server, if its store is unavailable', async () => {
    const server = await startServer(emptyStore());
    const ada = server.player();
    const commit = vi.spyOn(server.store, 'commit').mockRejectedValue(new StoreUnavailable('It is away.'));
    const entering = enterMaze(ada);
    await expect.poll(() => [ada.status, ada.outage]).toEqual(['reconnecting', 'server']);
    expect(ada.isClockStopped).toBe(true);
    commit.mockRestore();
    await entering;
    await expect.poll(() => [ada.status, ada.outage, ada.isClockStopped]).toEqual(['online', undefined, false]);
  });
});

test('commands are listed while they wait, and one that has not been sent can be cancelled', async () => {
  const server = await startServer(emptyStore());
  const relay = await startRelay(server);
  const ada = connectPlayer(relay.url);
  await enterMaze(ada);
  relay.targets = [];
  relay.cut();
  await expect.poll(() => ada.status).toBe('reconnecting');
  const lists = [];
  ada.on('connection', () => lists.push(ada.waiting.map(({ name }) => name).join()));
  const leaving = ada.send('maze.leave', { maze: 'classic' });
  const moving = ada.send('maze.move', { maze: 'classic', direction: 'E' });
  ada.waiting[0].cancel();
  await expect(leaving).rejects.toThrow('cancelled');
  relay.targets.push(server);
  expect(await moving).toMatchObject({ kind: 'room', step: 2 });
  expect([...new Set(lists)]).toEqual(['maze.leave', 'maze.leave,maze.move', 'maze.move', '']);
});
