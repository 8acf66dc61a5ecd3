import { once } from 'node:events';
import { createServer } from 'node:http';
import express from 'express';
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createMazemind, defineGame } from '../../../dist/server/library/index.js';
import { connectPlayer } from '../../support/clients.ts';
import { useEmbedded } from '../../support/stores.ts';
import { STICKS } from '../matches/serve-game.ts';

const emptyStore = useEmbedded();

const defineCounter = (name) =>
  defineGame({ name, setup: () => 0, moves: { add: { run: (total) => total + 1 } }, view: (total) => ({ total }) });

async function startApplication() {
  const server = createServer((_request, response) => response.end('the app'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}/games` };
}

async function startMazemind(options) {
  const { server, url } = await startApplication();
  const log = pino({ level: 'silent' });
  const mazemind = await createMazemind({
    server,
    basePath: '/games',
    games: [STICKS],
    log,
    ...emptyStore(),
    ...options,
  });
  onTestFinished(() => mazemind.close());
  return url;
}

const authenticateRequest = async ({ headers }) => headers['x-user'];
const connectUser = (url, userId) => connectPlayer(url, { headers: { 'x-user': userId } });

test('`builtIns: false` serves the application’s games and the client library, and nothing else', async () => {
  const url = await startMazemind({ builtIns: false });
  const client = connectPlayer(url);
  for (const command of ['maze.look', 'race.create', 'party.create', 'puzzle.look']) {
    await expect(client.send(command, {})).rejects.toMatchObject({ reason: 'unknown_command' });
  }
  const paths = ['/', '/index.html', '/games', '/m/classic', '/api/mazes/classic/board', '/client.js', '/healthz'];
  const statuses = await Promise.all(paths.map(async (path) => (await fetch(url + path)).status));
  expect(statuses).toEqual([404, 404, 404, 404, 404, 200, 200]);
  await client.send('sticks.find', { name: 'Ada' });
  expect((await client.send('ladder.look', {})).rows).toEqual([]);
  expect((await client.send('player.forget', {})).name).toBeUndefined();
});

test('with `authenticateRequest`, only users connect, and each is one player on any device', async () => {
  const url = await startMazemind({ authenticateRequest });
  await expect(connectPlayer(url).send('sticks.list', {})).rejects.toMatchObject({ reason: 'not_authenticated' });
  const getStatus = async (headers) => (await fetch(`${url}/api/mazes/classic/board`, { headers })).status;
  expect([await getStatus({}), await getStatus({ 'x-user': 'ada' })]).toEqual([403, 200]);

  const [phone, laptop] = [connectUser(url, 'ada'), connectUser(url, 'ada')];
  const { sticks } = await phone.send('sticks.create', { name: 'Ada' });
  expect((await laptop.send('sticks.look', { sticks })).match.seat).toBe(0);
  const other = connectPlayer(url, { token: phone.token, headers: { 'x-user': 'bo' } });
  expect((await other.send('sticks.look', { sticks })).match.seat).toBeUndefined();
});

test('with `authenticateRequest`, a login card makes the user that member', async () => {
  const url = await startMazemind({ authenticateRequest });
  const teacher = connectUser(url, 'teacher');
  const { group } = await teacher.send('group.create', { title: 'Class' });
  const [{ memberId, loginCode }] = (await teacher.send('group.addMembers', { group, names: ['Ana'] })).members;
  await connectUser(url, 'ana').send('login.redeem', { loginCode });
  expect((await connectUser(url, 'ana').send('group.look', { group })).memberId).toBe(memberId);
});

test('a client tries again after `authenticateRequest` has thrown', async () => {
  const authenticate = vi.fn().mockRejectedValueOnce(new Error('No session store.')).mockResolvedValue(7);
  const client = connectPlayer(await startMazemind({ authenticateRequest: authenticate }));
  expect((await client.send('sticks.list', {})).matches).toEqual([]);
  expect(authenticate).toHaveBeenCalledTimes(2);
});

test('`onResult` gets the users’ ids, and the same `resultId` until it resolves', async () => {
  const onResult = vi.fn().mockRejectedValueOnce(new Error('No database.')).mockResolvedValue();
  const url = await startMazemind({ authenticateRequest, onResult });
  const ada = connectUser(url, 'ada:1');
  const { sticks } = await ada.send('sticks.create', { name: 'Ada', bots: ['greedy'] });
  await ada.send('sticks.resign', { sticks });
  await expect.poll(() => onResult.mock.calls.length).toBe(2);
  const [[first], [second]] = onResult.mock.calls;
  expect(second).toEqual(first);
  expect(first).toMatchObject({
    resultId: expect.any(String),
    game: 'sticks',
    code: sticks,
    scores: [0, 1],
    seats: [
      { playerId: ada.playerId, name: 'Ada', userId: 'ada:1' },
      { bot: true, userId: undefined },
    ],
  });
});

test('closing gives the path and the store back, and a client plays on with the next one', async () => {
  const { server, url } = await startApplication();
  const options = { server, basePath: '/games', games: [defineCounter('tally')], ...emptyStore() };

  const first = await createMazemind(options);
  const client = connectPlayer(url);
  const { tally } = await client.send('tally.create', {});
  await client.send('tally.add', { tally });
  await Promise.all([first.close(), first.close()]);
  expect(await (await fetch(`${url}/healthz`)).text()).toBe('the app');

  const second = await createMazemind(options);
  onTestFinished(() => second.close());
  expect(await client.send('tally.add', { tally })).toMatchObject({ total: 2, turn: 2 });
  expect(await connectPlayer(url).send('tally.add', { tally })).toMatchObject({ total: 3, turn: 1 });
});

test.each([
  [{ server: express() }, /must come from createServer/],
  [{ data: undefined }, /give "data" a directory/],
  [{ basePath: 'a b' }, /cannot be a base path/],
  [{ games: [defineCounter('maze')] }, /Two games are called "maze"/],
])('invalid options are refused by name, and leave the store free: %#', async (invalid, message) => {
  const options = { server: createServer(), ...emptyStore() };
  await expect(createMazemind({ ...options, ...invalid })).rejects.toThrow(message);
  await (await createMazemind(options)).close();
});
