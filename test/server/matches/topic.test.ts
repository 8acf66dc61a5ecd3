import { describe, expect, test, vi } from 'vitest';
import { connectSockets, getLastUpdate } from '../../support/games.ts';
import { useRedis } from '../../support/stores.ts';
import { STICKS, serveGame, startSticks } from './serve-game.ts';

const waitForUpdates = (sockets, game, code, expected) =>
  expect
    .poll(() => sockets.map((socket) => getLastUpdate(socket, game, code)))
    .toMatchObject(sockets.map(() => expected));

describe('on Redis', () => {
  const emptyStore = useRedis();

  test('a move builds one view for each seat, and one for all spectators', async () => {
    const view = vi.fn(STICKS.view);
    const server = await serveGame(emptyStore(), { ...STICKS, view });
    const { ada, bo, sticks } = await startSticks(server);
    const spectators = await connectSockets(server, 60);
    for (const spectator of spectators) await spectator.send('sticks.look', { sticks });
    await ada.send('sticks.take', { sticks, count: 1 });
    await bo.send('sticks.take', { sticks, count: 2 });
    await waitForUpdates(spectators, 'sticks', sticks, { count: 2 });
    // A change of presence may build them again, but never one for each spectator.
    expect(view.mock.calls.filter(([{ count }]) => count === 2).length).toBeLessThan(spectators.length);
  });

  test('players on two servers get each other’s moves', async () => {
    const [store, time] = [emptyStore(), { ahead: 0 }];
    const [ada, bo] = [
      (await serveGame(store, STICKS, { time })).player(),
      (await serveGame(store, STICKS, { time })).player(),
    ];
    const { sticks } = await ada.send('sticks.create', { name: 'Ada' });
    await bo.send('sticks.join', { sticks, name: 'Bo' });
    for (let count = 5; count > 0; count--) {
      const mover = count % 2 === 1 ? ada : bo;
      await mover.until('sticks', sticks, (view) => view.count === count);
      await mover.send('sticks.take', { sticks, count: 1 });
    }
    expect((await bo.until('sticks', sticks, ({ match }) => match.scores)).match.scores).toEqual([1, 0]);
  });

  test('slow views of a game without seats are spread over several turns of the event loop', async () => {
    let turnCount = 0;
    const turnsWithViews = new Set();
    const counter = setInterval(() => turnCount++, 1);
    function view({ total }) {
      if (total > 0) turnsWithViews.add(turnCount);
      for (const endTime = performance.now() + 6; performance.now() < endTime; );
      return { total };
    }
    const moves = { add: { run: (state) => void state.total++ } };
    const server = await serveGame(emptyStore(), { name: 'tally', setup: () => ({ total: 0 }), moves, view });
    const [mover, ...viewers] = await connectSockets(server, 9);
    const { tally } = await mover.send('tally.create');
    for (const viewer of viewers) await viewer.send('tally.look', { tally });
    await mover.send('tally.add', { tally, turn: 0 });
    await waitForUpdates(viewers, 'tally', tally, { total: 1 }).finally(() => clearInterval(counter));
    expect(turnsWithViews.size).toBeGreaterThanOrEqual(viewers.length / 2);
  });
});
