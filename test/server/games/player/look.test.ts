import { expect, test, vi } from 'vitest';
import { addDays } from '../../../../shared/engine/days.ts';
import { dumpGames } from '../../../support/contents.ts';
import { connectSockets, createMaze, DAY, getOutcome, HALL, HOUR, walkMaze } from '../../../support/games.ts';
import { advanceToNoon, solveCode, solveMaze } from '../../../support/players.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores, useEmbedded } from '../../../support/stores.ts';
import { createParty } from '../party/setup.ts';

const emptyEmbeddedStore = useEmbedded();
const lookAtPlayer = (socket, payload) => socket.send('player.look', payload);

/** Counts the store's reads or commits in one kind of partition from now on. */
function countCalls({ store }, method, kind) {
  const calls = { count: 0 };
  const original = store[method].bind(store);
  store[method] = (request) => {
    if (request.partition.startsWith(`${kind}:`)) calls.count++;
    return original(request);
  };
  return calls;
}

test('connecting, looking and being forgotten write nothing', async () => {
  const server = await startServer(emptyEmbeddedStore());
  const ada = await server.socket();
  expect(await lookAtPlayer(ada)).toMatchObject({ streak: { current: 0, best: 0, total: 0 }, days: [], mazes: [] });
  await ada.send('player.forget');
  expect(await dumpGames(server.store)).toEqual([]);
});

test('the last name given anywhere is the player’s name on every device', async () => {
  const server = await startServer(emptyEmbeddedStore());
  const phone = await server.socket();
  const laptop = await server.socket({ token: phone.token });
  await walkMaze(phone, 'classic', '', 'Ada', 'Afraid of bats');
  expect(await lookAtPlayer(laptop)).toMatchObject({ name: 'Ada', description: 'Afraid of bats' });
  await phone.send('race.create', { name: 'Countess', opponent: 'none' });
  expect(await lookAtPlayer(laptop)).toMatchObject({ name: 'Countess', description: 'Afraid of bats' });
  await laptop.send('player.rename', { name: 'Lovelace', description: '' });
  expect(await lookAtPlayer(phone)).toMatchObject({ name: 'Lovelace', description: '' });
});

test('moves and further lives neither read nor write the player’s record', async () => {
  const server = await startServer(emptyEmbeddedStore());
  const ada = await server.socket();
  const maze = await createMaze(ada);
  await walkMaze(ada, maze);
  const calls = ['read', 'commit'].map((method) => countCalls(server, method, 'player'));
  await walkMaze(ada, maze, 'EE');
  await walkMaze(ada, maze, 'EE');
  expect(calls).toEqual([{ count: 0 }, { count: 0 }]);
});

describeOnBothStores((emptyStore) => {
  test('history has both puzzles with their ranks, and a streak lasts until a day is missed', async () => {
    const server = await startServer(emptyStore());
    const [ada, bo] = await connectSockets(server, 2);
    await advanceToNoon(server);
    const first = (await lookAtPlayer(ada)).today;
    await solveMaze(server, bo, 'Bo');
    await walkMaze(ada, 'daily').then(({ maze, step }) => ada.send('maze.leave', { maze, step }));
    expect(await lookAtPlayer(ada)).toMatchObject({
      streak: { current: 0 },
      days: [{ date: first, maze: { lives: 1 } }],
    });
    await solveMaze(server, ada);
    await solveCode(server, ada);
    await advanceToNoon(server);
    await expect
      .poll(() => lookAtPlayer(ada))
      .toMatchObject({
        streak: { current: 1 },
        days: [{ date: first, maze: { lives: 2, rank: 2, of: 2 }, code: { solved: true, rank: 1, of: 1 } }],
      });

    await solveCode(server, ada);
    expect((await lookAtPlayer(ada)).streak).toEqual({ current: 2, best: 2, total: 2 });
    await advanceToNoon(server, 2);
    expect((await lookAtPlayer(ada)).streak).toEqual({ current: 0, best: 2, total: 2 });
    await solveMaze(server, ada);
    expect((await lookAtPlayer(ada)).streak).toEqual({ current: 1, best: 2, total: 3 });

    const listDates = async (payload) => (await lookAtPlayer(ada, payload)).days.map(({ date }) => date);
    expect(await listDates({})).toEqual([3, 1, 0].map((days) => addDays(first, days)));
    expect(await listDates({ days: 2 })).toEqual([addDays(first, 3)]);
    expect(await listDates({ days: 1, until: first })).toEqual([first]);
    expect(await listDates({ until: addDays(first, -1) })).toEqual([]);
  });
});

test('a day without a solved puzzle counts as played, also after it has become final', async () => {
  const server = await startServer(emptyEmbeddedStore());
  const ada = await server.socket();
  await advanceToNoon(server);
  await walkMaze(ada, 'daily');
  await ada.send('race.resign', { race: (await ada.send('race.daily', { name: 'Ada' })).race });
  for (const dayCount of [0, 3, 1]) {
    await server.advanceTime(dayCount * DAY);
    expect(await lookAtPlayer(ada)).toMatchObject({ daysPlayed: 1, streak: { total: 0 } });
  }
});

test('a long history costs a look no more than the days asked for', async () => {
  const server = await startServer(emptyEmbeddedStore());
  const ada = await server.socket();
  const readCounts = [];
  const reads = countCalls(server, 'read', 'maze');
  for (let day = 1; day <= 12; day++) {
    await advanceToNoon(server);
    await ada.send('unsubscribe', { maze: (await solveMaze(server, ada)).maze });
    await lookAtPlayer(ada);
    const before = reads.count;
    expect((await lookAtPlayer(ada, { days: 2 })).streak.current).toBe(day);
    readCounts.push(reads.count - before);
  }
  // The least of several, since yesterday's maze may be closing meanwhile.
  expect(Math.min(...readCounts.slice(-4))).toBeLessThanOrEqual(4);
});

test('a player’s mazes and parties are listed, newest first, for as long as they exist', async () => {
  const server = await startServer(emptyEmbeddedStore());
  const [ada, bo] = await connectSockets(server, 2);
  const older = await createMaze(ada, { ...HALL, title: 'Older' });
  await server.advanceTime(1000);
  const newer = await createMaze(ada, { ...HALL, title: 'Newer' });
  await ada.send('maze.create', { difficulty: 'easy' });
  await walkMaze(bo, older, '', 'Bo');
  const { party } = await ada.send('party.create', {});
  await bo.send('party.join', { party, name: 'Bo' });
  expect(await lookAtPlayer(ada)).toMatchObject({
    mazes: [
      { maze: newer, title: 'Newer', players: 0 },
      { maze: older, title: 'Older', players: 1 },
    ],
    parties: [{ party, host: true, players: 1 }],
  });
  expect(await lookAtPlayer(bo)).toMatchObject({ mazes: [], parties: [{ party, host: false }] });

  await ada.send('maze.delete', { maze: newer });
  await server.advanceTime(DAY + HOUR);
  await expect.poll(() => lookAtPlayer(ada)).toMatchObject({ mazes: [{ maze: older }], parties: [] });
});

test.each([{ days: 0 }, { days: 61 }, { until: '2026-02-30' }, { until: 'yesterday' }, { until: '0000-01-01' }])(
  'a look at %o is invalid',
  async (payload) => {
    const server = await startServer(emptyEmbeddedStore());
    expect(await getOutcome(await server.socket(), 'player.look', payload)).toBe('invalid');
  },
);

test('a party is listed with its seated members counted, and none of them read', async () => {
  const settings = emptyEmbeddedStore();
  const first = await startServer(settings);
  const { host, members, sendAsHost } = await createParty(first, ['Ada', 'Bo', 'Cy']);
  await sendAsHost('remove', { playerId: members[0].playerId });
  await first.stop();
  const server = await startServer(settings);
  const read = vi.spyOn(server.store, 'read');
  expect((await lookAtPlayer(await server.socket({ token: host.token }))).parties).toMatchObject([{ players: 2 }]);
  expect(JSON.stringify(read.mock.calls)).not.toContain('member/');
});
