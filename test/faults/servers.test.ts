import { expect, test } from 'vitest';
import { createSeededRandom } from '../../shared/engine/random.ts';
import { connectBareSocket } from '../support/clients.ts';
import { startRelay } from '../support/relay.ts';
import { useEmbedded } from '../support/stores.ts';
import { CONSISTENT_REPORT, checkConsistency } from './checker/checker.ts';
import { waitUntil } from './players.ts';
import { ALL_ROLES, MAZE_ROLES, startPlayers, startTestRedis, startTestServer } from './setup.ts';

const createDirectoryStore = useEmbedded();

test('kill -9 of the embedded server loses nothing and doubles nothing', async () => {
  const settings = createDirectoryStore();
  const server = await startTestServer(['--data', settings.data]);
  const pool = await startPlayers(server, ALL_ROLES, 100);
  for (const kind of ['steps', 'marks', 'guesses', 'guesses']) {
    await pool.waitForAcknowledgements(3, kind);
    await server.kill();
    await server.start();
    await pool.waitUntilResumed();
  }
  expect(await checkConsistency(pool, settings)).toEqual(CONSISTENT_REPORT);
});

test('killed or stopped servers on Redis, and connections cut before the acknowledgement, lose and double nothing', {
  timeout: 180_000,
}, async () => {
  const { url: redis } = await startTestRedis();
  const servers = await Promise.all([startTestServer(['--redis', redis]), startTestServer(['--redis', redis])]);
  const relay = await startRelay(...servers);
  const pool = await startPlayers(relay, ALL_ROLES, 100);
  const random = createSeededRandom('cuts');
  const disconnectCount = { maze: 0, race: 0 };
  relay.intercept = (text) => {
    const game = text.includes('"race"') ? 'race' : 'maze';
    if (!text.includes('[{"ok":true') || random() > (game === 'race' ? 0.2 : 0.05)) return 'pass';
    disconnectCount[game]++;
    return 'cut';
  };
  for (const [turn, signal] of ['SIGKILL', 'SIGTERM', 'SIGKILL', 'SIGKILL'].entries()) {
    await pool.waitForAcknowledgements(3, ['steps', 'teamSteps', 'guesses', 'guesses'][turn]);
    await servers[turn % 2].kill(signal);
    await servers[turn % 2].start();
  }
  await waitUntil('enough disconnections', () => disconnectCount.maze >= 5 && disconnectCount.race >= 5);
  relay.intercept = undefined;
  await pool.waitUntilResumed();
  expect(await checkConsistency(pool, { redis })).toEqual(CONSISTENT_REPORT);
});

test('on SIGTERM a server answers what it has accepted, disconnects its clients and exits within 5 s', async () => {
  const redis = await startTestRedis();
  const server = await startTestServer(['--redis', redis.url]);
  const { socket, send, request } = await connectBareSocket(server.url);
  await send('maze.look', { maze: 'classic' });
  const disconnected = new Promise((resolve) => socket.once('disconnect', resolve));

  redis.program.signal('SIGSTOP');
  const accepted = request('maze.enter', { maze: 'classic', name: 'Ada' });
  // A connection's commands are received in order, and this one needs no store.
  await send('unsubscribe', { race: 'R' });
  const stoppedAt = performance.now();
  const exit = server.kill('SIGTERM');
  await waitUntil('the signal', () => server.program.stderr.includes('stopping'));
  redis.program.signal('SIGCONT');

  expect(await accepted).toMatchObject({ ok: true, view: { step: 1 } });
  expect(await disconnected).toBe('transport close');
  expect(await exit).toEqual([0, null]);
  expect(performance.now() - stoppedAt).toBeLessThan(5000);
});

test('it exits within 5 s even if its store never answers', async () => {
  const redis = await startTestRedis();
  const server = await startTestServer(['--redis', redis.url]);
  await startPlayers(server, MAZE_ROLES);
  redis.program.signal('SIGSTOP');
  const stoppedAt = performance.now();
  expect(await server.kill('SIGTERM')).toEqual([0, null]);
  expect(performance.now() - stoppedAt).toBeLessThan(5000);
});

const getFaultOptions = (fault) => ({ nodeArgs: ['--import', new URL(`planted/${fault}.mjs`, import.meta.url).href] });

test('the checker finds a server that acknowledges before it commits', async () => {
  const { url: redis } = await startTestRedis();
  const server = await startTestServer(['--redis', redis], getFaultOptions('early-acknowledgement'));
  const pool = await startPlayers(server, { mazePlayerCount: 8 });
  await pool.waitForAcknowledgements(50);
  await server.kill();
  await server.start();
  expect((await checkConsistency(pool, { redis }, 1000)).lost).toBeGreaterThan(0);
});

test('the checker finds a server that skips the version check', async () => {
  const { url: redis } = await startTestRedis();
  // One server orders a match's commands by itself, so only opponents on different servers need the check.
  const startFaultyServer = () => startTestServer(['--redis', redis], getFaultOptions('no-version-check'));
  const relay = await startRelay(...(await Promise.all([startFaultyServer(), startFaultyServer()])));
  const pool = await startPlayers(relay, { mazePlayerCount: 1, friendRaceCount: 10 }, 1);
  await pool.waitForAcknowledgements(40, 'guesses');
  expect((await checkConsistency(pool, { redis }, 1000)).lost).toBeGreaterThan(0);
});

test('the checker finds a team’s lost mark, lost step and doubled step', async () => {
  const settings = createDirectoryStore();
  const pool = await startPlayers(
    await startTestServer(['--data', settings.data]),
    { mazePlayerCount: 1, teamCount: 1 },
    1,
  );
  await pool.waitForAcknowledgements(5, 'teamSteps');
  expect(await checkConsistency(pool, settings)).toEqual(CONSISTENT_REPORT);
  const logs = pool.actors.flatMap(({ teams }) => [...teams.values()]);
  const { directions, marks } = logs.find((log) => log.directions.length > 0);
  const lastDirection = directions.pop();
  expect(await checkConsistency(pool, settings, 0)).toMatchObject({ lost: 0, doubled: 1 });
  directions.push(lastDirection, lastDirection);
  expect(await checkConsistency(pool, settings, 0)).toMatchObject({ lost: 1, doubled: 0 });
  directions.pop();
  // No maze has a room at this position, so the mark is neither stored nor removed by an opening.
  marks.push({ position: 31, mark: 'trap' });
  expect(await checkConsistency(pool, settings, 0)).toMatchObject({ lost: 1, doubled: 0 });
});
