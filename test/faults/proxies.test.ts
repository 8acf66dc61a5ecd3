import { readdirSync, readFileSync } from 'node:fs';
import { nanoid } from 'nanoid';
import { io } from 'socket.io-client';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../../scripts/find-program.mjs';
import { connectPlayer } from '../support/clients.ts';
import { findFreePort } from '../support/scratch.ts';
import { startServer } from '../support/server.ts';
import { expectText, OUTAGE, useVisitors } from '../support/visitors.ts';
import { startCaddy, startNginx } from './proxies.ts';
import { getHealthStatus, startTestRedis } from './setup.ts';

const visit = useVisitors();

// `npm test` does not install these, since their packages start web servers on port 80. `.ci/run` does.
const [withNginx, withCaddy] = ['nginx', 'caddy'].map((program) => test.runIf(findProgram(program)));

test.each(readdirSync(new URL('../../deploy', import.meta.url)))('the deployment page links to %s', (name) => {
  expect(readFileSync(new URL('../../docs/deploying.md', import.meta.url), 'utf8')).toContain(`(../deploy/${name})`);
});

async function startTwoServers(settings) {
  const redis = await startTestRedis();
  const servers = await Promise.all(
    [1, 2].map(() => startServer({ redis: redis.url }, { trustProxy: 1, ...settings })),
  );
  return { redis, servers: servers.map((server) => ({ ...server, port: new URL(server.url).port })) };
}

/** Asks as a page of that site would, with no other transport to fall back on. */
async function canConnectOver(transport, { url }, path = '') {
  const options = { path: `${path}/socket.io`, transports: [transport], extraHeaders: { Origin: url } };
  const socket = io(url, { ...options, auth: { token: nanoid() }, reconnection: false });
  onTestFinished(() => void socket.disconnect());
  await new Promise((resolve, reject) => socket.once('connect', resolve).once('connect_error', reject));
  const answers = [];
  for (let requestCount = 0; requestCount < 4; requestCount++)
    answers.push((await socket.emitWithAck('player.look', {})).ok);
  return answers.every(Boolean);
}

withNginx.each(['', '/games'])(
  'behind the documented nginx at "%s/", pages, WebSocket and polling all work',
  async (path) => {
    const port = await findFreePort();
    // The public address is another, so that only the Host header can show that the page is the server's own.
    const { servers } = await startTwoServers({ publicUrl: `https://games.example.org${path}` });
    const nginx = await startNginx(servers, port, { 'location / ': `location ${path}/ ` });
    onTestFinished(nginx.stop);
    expect([await canConnectOver('websocket', nginx, path), await canConnectOver('polling', nginx, path)]).toEqual([
      true,
      true,
    ]);

    const frames = [];
    const listen = (page) =>
      page.on('websocket', (socket) => socket.on('framereceived', (f) => frames.push(f.payload)));
    await visit(nginx, `${path}/m/classic`, { prepare: (device) => device.on('page', listen), tolerate: OUTAGE });
    await expect.poll(() => frames.join()).toContain('"maze":"classic"');

    await servers[0].stop();
    const view = await connectPlayer(nginx.url + path).send('maze.enter', { maze: 'classic', name: 'Ada' });
    expect(view.step).toBe(1);
  },
);

withNginx('with $host in place of $http_host, the same nginx would have its WebSockets refused', async () => {
  const nginx = await startNginx((await startTwoServers()).servers, await findFreePort(), {
    'Host $http_host': 'Host $host',
  });
  onTestFinished(nginx.stop);
  await expect(canConnectOver('websocket', nginx)).rejects.toThrow('websocket error');
});

withCaddy('behind the Caddyfile with Redis unavailable, the page still loads, says so, and recovers', async () => {
  const { redis, servers } = await startTwoServers();
  const caddy = await startCaddy(servers);
  onTestFinished(caddy.stop);
  expect([await canConnectOver('websocket', caddy), await canConnectOver('polling', caddy)]).toEqual([true, true]);
  await redis.kill();
  for (const server of servers) await expect.poll(() => getHealthStatus(server)).toBe(503);
  await expect.poll(() => servers.every(({ port }) => caddy.hasFoundUnhealthy(port))).toBe(true);

  const page = await visit(caddy, '/', { tolerate: /WebSocket|50[23]/ });
  await expectText(page, 'body').toMatch(/server is not answering/);
  await redis.start();
  await expectText(page, 'body').not.toMatch(/not answering/);
});
