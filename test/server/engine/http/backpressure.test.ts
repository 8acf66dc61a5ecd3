import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { ServerResponse } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MAX_PIPELINED_REQUESTS, MAX_UNREAD_RESPONSE_BYTES } from '../../../../server/engine/limits/limits.ts';
import { createBlobGame } from '../../../support/blob-game.ts';
import { startServer } from '../../../support/server.ts';
import { useEmbedded } from '../../../support/stores.ts';

const createStore = useEmbedded();

/** More than the kernel's buffers take. */
const LARGE = 9_000_000;

/** Sends the requests in one write, and reads nothing unless asked to. */
async function pipeline({ url }, paths) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
  onTestFinished(() => void socket.destroy());
  const last = (index) => (index === paths.length - 1 ? 'Connection: close\r\n' : '');
  const requests = paths.map((path, index) => `GET ${path} HTTP/1.1\r\nHost: test\r\n${last(index)}\r\n`);
  await new Promise((resolve) => socket.write(requests.join(''), resolve));
  return socket;
}

test('pipelined requests are answered in their order', async () => {
  const server = await startServer(createStore(), { games: createBlobGame().games });
  const socket = await pipeline(server, ['/api/blob?bytes=3', '/healthz', '/', '/api/blob?bytes=1']);
  expect(await text(socket)).toMatch(/"xxx".*"ok":true.*<base .*"x"}$/s);
});

test.runIf(process.platform === 'linux').each([MAX_PIPELINED_REQUESTS, 800])(
  'pipelining %i requests for a script and hanging up leaves nothing open',
  async (count) => {
    const server = await startServer(createStore());
    const [, script] = /src="\.(\/assets\/index[^"]+)"/.exec(await (await server.get('/')).text());
    const countDescriptors = () => readdirSync('/proc/self/fd').length;
    const before = countDescriptors();
    for (let round = 0; round < 5; round++) {
      const socket = await pipeline(server, Array(count).fill(script));
      await once(socket, 'readable').catch(() => {});
      socket.destroy();
    }
    await expect.poll(countDescriptors).toBeLessThanOrEqual(before);
  },
);

test.each([MAX_PIPELINED_REQUESTS, 300])(
  'of %i pipelined requests that are never read, one is begun at most',
  async (count) => {
    const { games, calls } = createBlobGame();
    const server = await startServer(createStore(), { games });
    const socket = await pipeline(server, Array(count).fill(`/api/blob?bytes=${LARGE}`));
    await once(socket, 'readable').catch(() => {});
    for (let turn = 0; turn < 5; turn++) expect((await server.get('/healthz')).status).toBe(200);
    expect(calls.requests).toBe(count > MAX_PIPELINED_REQUESTS ? 0 : 1);
  },
);

test('of what an address leaves unread on many connections, the oldest is cut off', async () => {
  const server = await startServer(createStore(), { games: createBlobGame().games });
  const sockets = [];
  while (sockets.length < 5) {
    sockets.push(await pipeline(server, [`/api/blob?bytes=${LARGE}`]));
    await once(sockets.at(-1), 'readable');
  }
  const isWhole = await Promise.all(
    sockets.map((socket) =>
      text(socket).then(
        (body) => body.endsWith('"}'),
        () => false,
      ),
    ),
  );
  const kept = Math.floor(MAX_UNREAD_RESPONSE_BYTES / LARGE);
  expect(isWhole).toEqual(sockets.map((_, index) => index >= sockets.length - kept));
});

test('a response that makes no progress is cut off', async () => {
  const server = await startServer(createStore(), { games: createBlobGame().games });
  const { setTimeout } = ServerResponse.prototype;
  const hurried = vi.spyOn(ServerResponse.prototype, 'setTimeout').mockImplementation(function (_ms, onTimeout) {
    return setTimeout.call(this, 200, onTimeout);
  });
  onTestFinished(() => hurried.mockRestore());
  await pipeline(server, [`/api/blob?bytes=${LARGE}`]);
  await expect.poll(() => hurried.mock.contexts[0]?.destroyed).toBe(true);
});
