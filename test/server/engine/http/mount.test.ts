import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import http2 from 'node:http2';
import https from 'node:https';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import express from 'express';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { findProgram } from '../../../../scripts/find-program.mjs';
import { attachServer } from '../../../../server/app/server.ts';
import { BasePath } from '../../../../server/engine/http/base-path.ts';
import { openStore } from '../../../../server/engine/store/open.ts';
import { createBuiltInGames } from '../../../../server/games/list.ts';
import { connectBareSocket, connectPlayer } from '../../../support/clients.ts';
import { useEmbedded } from '../../../support/stores.ts';

const createStore = useEmbedded();
const pages = fileURLToPath(new URL('../../../../dist/web', import.meta.url));

async function attach(host, basePath = '/games') {
  const store = await openStore(createStore(), 'serve');
  onTestFinished(() => store.close());
  const attached = await attachServer(host, store, {
    basePath,
    pages,
    games: createBuiltInGames,
    log: pino({ level: 'error' }),
  });
  onTestFinished(() => attached.stop());
  return attached;
}

async function listen(host) {
  await once(host.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => host.close().closeAllConnections());
  return `${host instanceof https.Server ? 'https' : 'http'}://127.0.0.1:${host.address().port}`;
}

const createEchoApp = () =>
  express().use(async (request, response) => response.send(`${request.url} ${await text(request)}`));
const fetchText = async (url) => (await fetch(url)).text();

test.each(['before', 'after'])(
  'listeners added %s hear everything outside the base path, and no more',
  async (when) => {
    const host = createServer();
    const upgrades = [];
    function addListeners() {
      host.on('request', createEchoApp());
      new WebSocketServer({ server: host }).on('connection', (_socket, { url }) => upgrades.push(url));
    }
    if (when === 'before') addListeners();
    await attach(host);
    if (when === 'after') addListeners();
    const url = await listen(host);

    for (const path of ['/', '/healthz', '/gamesx', '/socket.io/'])
      expect(await fetchText(url + path)).toBe(`${path} `);
    for (const path of ['', '/', '?a', '/m/classic'])
      expect(await fetchText(`${url}/games${path}`)).toContain('href="/games/"');
    expect(await fetchText(`${url}/games/healthz`)).toBe('{"ok":true}');
    expect((await fetch(`${url}/games/api/mazes/classic/board`)).status).toBe(200);
    for (const ending of ['', '/']) {
      const ada = connectPlayer(`${url}/games${ending}`);
      expect(await ada.send('maze.enter', { maze: 'classic', name: 'Ada' })).toMatchObject({ kind: 'room' });
    }
    const own = new WebSocket(`${url.replace('http', 'ws')}/chat`);
    await once(own, 'open');
    own.terminate();
    expect(upgrades).toEqual(['/chat']);
  },
);

test('stopping gives the base path back and leaves the server, and another Mazemind on it, running', async () => {
  const host = createServer(createEchoApp());
  const [first, second] = [await attach(host, '/one'), await attach(host, '/two/')];
  const url = await listen(host);
  const { socket } = await connectBareSocket(url, { path: '/one/socket.io' });
  await Promise.all([once(socket, 'disconnect'), first.stop()]);
  expect(await fetchText(`${url}/one/healthz`)).toBe('/one/healthz ');
  await connectBareSocket(url, { path: '/two/socket.io' });
  await second.stop();
  expect([await fetchText(`${url}/two/healthz`), host.listenerCount('upgrade')]).toEqual(['/two/healthz ', 0]);
});

test.each(['createServer', 'createSecureServer'])('a server from http2.%s is rejected at start', async (create) => {
  await expect(attach(http2[create]())).rejects.toThrow(/node:http or node:https.*HTTP\/2/);
});

function createSecureServer(listener) {
  const args = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -keyout -'.split(' ');
  const pem = execFileSync(findProgram('openssl'), args, { stdio: 'pipe' });
  return https.createServer({ key: pem, cert: pem }, listener);
}

test.each([
  ['HTTP', createServer, request],
  ['HTTPS', createSecureServer, https.request],
])('over %s, a request that offers an upgrade that nobody takes is served as usual', async (_name, create, send) => {
  const host = create(createEchoApp());
  await attach(host);
  const url = await listen(host);
  async function offer(path, method, body) {
    const options = { method, headers: { connection: 'Upgrade', upgrade: 'h2c' }, rejectUnauthorized: false };
    return text((await once(send(url + path, options).end(body), 'response'))[0]);
  }
  const body = 'x'.repeat(200_000);
  expect(await offer('/form', 'POST', body)).toBe(`/form ${body}`);
  expect(await offer('/games/healthz', 'GET')).toBe('{"ok":true}');
});

test.each([[['websocket']], [['polling']], [['polling', 'websocket']]])('HTTPS carries %j', async (transports) => {
  const host = createSecureServer();
  await attach(host);
  const options = { path: '/games/socket.io', transports, rejectUnauthorized: false };
  const ada = await connectBareSocket(await listen(host), options);
  await expect.poll(() => ada.socket.io.engine.transport.name).toBe(transports.at(-1));
  const { step } = await ada.send('maze.enter', { maze: 'classic', name: 'Ada' });
  expect(await ada.send('maze.move', { maze: 'classic', direction: 'E', step })).toMatchObject({ step: step + 1 });
  await expect.poll(() => JSON.stringify(ada.events('maze.frame'))).toContain('Ada');
});

test.each([
  [{}, '', undefined],
  [{ basePath: '/' }, '', undefined],
  [{ basePath: '/games', publicUrl: 'https://example.org' }, '/games', 'https://example.org/games'],
  [{ basePath: '/games', publicUrl: 'https://example.org/fun/games/' }, '/fun/games', 'https://example.org/fun/games'],
])('with %o, browsers see the path "%s"', (settings, publicPath, publicUrl) => {
  expect({ ...new BasePath(settings) }).toEqual({ publicPath, publicUrl });
});

test.each(['games', '/a b', '/a"', '/a/../b', '//a', '/a?b'])('"%s" is refused as a base path', (basePath) => {
  expect(() => new BasePath({ basePath })).toThrow('Give one like /games');
});

test('one connection can offer upgrades again and again, but not behind a request that is still unanswered', async () => {
  const slow = [];
  const host = createServer(({ url }, response) => (url === '/slow' ? slow.push(response) : response.end('done')));
  await attach(host);
  const socket = connect(Number(new URL(await listen(host)).port), '127.0.0.1').on('error', () => {});
  const [accepted] = await once(host, 'connection');
  const offer = 'GET / HTTP/1.1\r\nHost: test\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n\r\n';
  const listeners = [];
  for (let offers = 0; offers < 5; offers++) {
    socket.write(offer);
    expect(String(await once(socket, 'data'))).toMatch(/done$/);
    listeners.push(accepted.eventNames().flatMap((event) => accepted.listeners(event)).length);
  }
  expect(listeners.at(-1)).toBe(listeners[1]);
  socket.write(`GET /slow HTTP/1.1\r\nHost: test\r\n\r\n${offer}`);
  await expect.poll(() => [slow.length, accepted.destroyed]).toEqual([1, true]);
});
