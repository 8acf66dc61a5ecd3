import { expect, test } from 'vitest';
import { SETTLE_MS } from '../../../server/engine/transactions/heartbeat.ts';
import { connectSockets, DAY, getOutcome, HALL, HOUR, walkMaze } from '../../support/games.ts';
import { startServer } from '../../support/server.ts';
import { describeOnBothStores } from '../../support/stores.ts';

describeOnBothStores((emptyStore) => {
  test('a round does not notice the system clock going back an hour', async () => {
    const server = await startServer(emptyStore());
    const [host, ada, bo] = await connectSockets(server, 3);
    const { party } = await host.send('party.create', { roundSeconds: 60 });
    for (const [socket, name] of [
      [ada, 'Ada'],
      [bo, 'Bo'],
    ])
      await socket.send('party.join', { party, name });
    const { maze, endsAt } = await host.send('party.start', { party, round: 1, definition: HALL });
    await server.advanceTime(5000);
    await walkMaze(ada, maze, 'EE');
    server.time.wrongBy = -HOUR;
    await server.advanceTime(2000);
    expect((await host.send('party.look', { party })).endsAt).toBe(endsAt);
    expect(endsAt - server.now()).toBeLessThan(60_000);
    await walkMaze(bo, maze);
    await server.advanceTime(1000);
    await walkMaze(bo, maze, 'EE');
    const { standings } = await host.send('party.look', { party });
    expect(standings.every(({ ms }) => ms > 0)).toBe(true);
    expect(standings.map(({ name }) => name)).toEqual(['Ada', 'Bo']);
  });

  test.each(['a running server', 'a restart'])(
    'a clock that is days ahead closes nothing at first, in %s',
    async (when) => {
      const [store, time] = [emptyStore(), { ahead: 0 }];
      let server = await startServer(store, { time });
      let socket = await server.socket();
      const { party } = await socket.send('party.create', {});
      const { maze } = await socket.send('maze.look', { maze: 'daily' });
      if (when === 'a restart') await server.stop();
      time.wrongBy = 2 * DAY;
      if (when === 'a restart') server = await startServer(store, { time });
      await server.advanceTime(10_000);

      socket = await server.socket();
      expect(await server.store.listDuePartitions(server.now() - (when === 'a restart' ? 2 * DAY : 0), 10)).toEqual([]);
      expect((await socket.send('maze.look', { maze })).closed).toBe(false);
      expect(await getOutcome(socket, 'party.look', { party })).toBe('ok');

      await server.advanceTime(SETTLE_MS);
      socket = await server.socket();
      await expect.poll(() => getOutcome(socket, 'party.look', { party }), { interval: 200 }).toBe('not_found');
      await expect.poll(async () => (await socket.send('maze.look', { maze })).closed).toBe(true);
    },
  );
});
