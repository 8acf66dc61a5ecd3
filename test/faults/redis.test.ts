import { expect, onTestFinished, test, vi } from 'vitest';
import { OUTAGE_MS } from '../../server/engine/transactions/heartbeat.ts';
import { createSeededRandom } from '../../shared/engine/random.ts';
import { connectBareSocket, connectPlayer } from '../support/clients.ts';
import { startInspectedServer } from '../support/inspected-server.ts';
import { startRelay } from '../support/relay.ts';
import { CONSISTENT_REPORT, checkConsistency } from './checker/checker.ts';
import { waitUntil } from './players.ts';
import { sendRedisCommand } from './redis-command.ts';
import {
  ALL_ROLES,
  getHealthStatus,
  MAZE_ROLES,
  startPlayers,
  startTestRedis,
  startTestServer,
  waitUntilOutageReported,
} from './setup.ts';

test('kill -9 of Redis, and connections cut before it confirms a commit, lose nothing and double nothing', async () => {
  const redis = await startTestRedis();
  const relay = await startRelay(redis);
  const server = await startTestServer(['--redis', `127.0.0.1:${relay.port}`]);
  const pool = await startPlayers(server, ALL_ROLES, 100);
  const random = createSeededRandom('cuts');
  let disconnectCount = 0;
  const isCommitReply = (text) => /^\*\d+\r\n:\d/.test(text);
  relay.intercept = (text) => (isCommitReply(text) && random() < 0.05 && ++disconnectCount ? 'cut' : 'pass');
  for (const kind of ['steps', 'guesses']) {
    await pool.waitForAcknowledgements(3, kind);
    await redis.kill();
    await waitUntilOutageReported(server, pool);
    await redis.start();
    await pool.waitUntilResumed();
  }
  await waitUntil('enough disconnections', () => disconnectCount >= 4);
  relay.intercept = undefined;
  expect(await checkConsistency(pool, { redis: redis.url })).toEqual(CONSISTENT_REPORT);
});

test('while Redis is frozen everyone is told and no command is retained, and afterwards clocks get the time back', async () => {
  const redis = await startTestRedis();
  const server = await startInspectedServer(['--redis', redis.url]);
  const pool = await startPlayers(server, MAZE_ROLES);
  const host = connectPlayer(server.url);
  const { party } = await host.send('party.create', { difficulty: 'easy' });
  const { endsAt } = await host.send('party.start', { party, round: 1 });
  const bareSocket = await connectBareSocket(server.url);

  redis.program.signal('SIGSTOP');
  const frozenAt = performance.now();
  expect((await bareSocket.request('maze.enter', { maze: 'classic', name: 'Ada', step: 7 })).error.code).toBe(
    'unavailable',
  );
  expect(performance.now() - frozenAt).toBeLessThan(2000);
  await waitUntilOutageReported(server, pool);

  async function sendBurst() {
    const sockets = await Promise.all(Array.from({ length: 10 }, () => connectBareSocket(server.url)));
    const move = { maze: 'classic', direction: 'E', step: 1 };
    const answers = await Promise.all(
      sockets.flatMap(({ request }) => Array.from({ length: 100 }, () => request('maze.move', move))),
    );
    expect(new Set(answers.map(({ error }) => error.code))).toEqual(new Set(['unavailable']));
    for (const { socket, events } of sockets) {
      expect(events('store')).toEqual([{ available: false }]);
      socket.disconnect();
    }
  }
  await sendBurst();
  const before = await server.measure();
  for (let batch = 0; batch < 10; batch++) await sendBurst();
  // Ten thousand commands that were kept would take several times this.
  const after = await server.measure();
  expect(after.heap + after.external - before.heap - before.external).toBeLessThan(2_000_000);

  await waitUntil('a real outage', () => performance.now() - frozenAt > OUTAGE_MS + 200);
  const outage = performance.now() - frozenAt;
  redis.program.signal('SIGCONT');
  await pool.waitUntilResumed();
  await expect.poll(() => getHealthStatus(server)).toBe(200);
  await expect.poll(() => host.view('party', party).endsAt - endsAt).toBeGreaterThan(outage - 50);
  expect(host.view('party', party).endsAt - endsAt).toBeLessThan(performance.now() - frozenAt + 2000);
  expect(await checkConsistency(pool, { redis: redis.url })).toEqual(CONSISTENT_REPORT);
});

test('a subscription that goes silent is recreated, and every client catches up', async () => {
  const redis = await startTestRedis();
  const relay = await startRelay(redis);
  const pool = await startPlayers(await startTestServer(['--redis', `127.0.0.1:${relay.port}`]), MAZE_ROLES);
  // A server that is alone does not receive its own commits through Redis.
  await connectPlayer((await startTestServer(['--redis', redis.url])).url).send('maze.look', { maze: 'classic' });
  let halfOpenConnection;
  relay.intercept = (text, connection) => {
    if (text.includes('\r\nmessage\r\n')) halfOpenConnection ??= connection;
    return connection === halfOpenConnection ? 'drop' : 'pass';
  };
  await pool.waitForAcknowledgements(50);
  expect(halfOpenConnection).toBeDefined();
  expect(await checkConsistency(pool, { redis: redis.url })).toEqual(CONSISTENT_REPORT);
});

test('a client leaves a server that stays cut off from Redis for one that is not', async () => {
  const redis = await startTestRedis();
  const relay = await startRelay(redis);
  const servers = await Promise.all(
    [relay, redis].map(({ port }) => startTestServer(['--redis', `127.0.0.1:${port}`])),
  );
  const client = connectPlayer((await startRelay(...servers)).url);
  await client.send('maze.enter', { maze: 'classic', name: 'Ada' });
  // A client gives its server 5 to 10 s, scaled by a random number. This one makes that 1 s.
  const random = vi.spyOn(Math, 'random').mockReturnValue(-0.8);
  onTestFinished(() => random.mockRestore());
  relay.close();
  expect((await client.send('maze.leave', { maze: 'classic' })).step).toBe(2);
  expect([client.status, await getHealthStatus(servers[0])]).toEqual(['online', 503]);
});

test('a client resumes from the stored step, if Redis has restarted without its last writes', async () => {
  const redis = await startTestRedis(['--appendonly', 'no']);
  const server = await startTestServer(['--redis', redis.url, '--skip-redis-check']);
  const client = connectPlayer(server.url);
  const maze = 'classic';
  await client.send('maze.enter', { maze, name: 'Ada' });
  await sendRedisCommand(redis, 'save');
  for (const command of ['maze.leave', 'maze.enter', 'maze.leave']) await client.send(command, { maze, name: 'Ada' });
  await redis.kill();
  await redis.start();
  await client.send('maze.leave', { maze }).catch((refusal) => expect(refusal.code).toBe('stale'));
  expect(client.view('maze', maze).step).toBeLessThan(3);
});
