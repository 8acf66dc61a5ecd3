// Anonymous clients that abort HTTP requests, upgrades and polls at every stage must not end the server's process.
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { nanoid } from 'nanoid';
import { expect, onTestFinished, test } from 'vitest';
import { RATES } from '../../../../server/engine/limits/limits.ts';
import { connectBareSocket } from '../../../support/clients.ts';
import { startServerProcess, toStoreArgs } from '../../../support/executable.ts';
import { useEmbedded } from '../../../support/stores.ts';

const SEED = Number(process.env.MAZEMIND_FUZZ_SEED ?? 5);
const POLLING_PATH = '/socket.io/?EIO=4&transport=polling';
const WEBSOCKET_PATH = '/socket.io/?EIO=4&transport=websocket';
const UPGRADE = 'Connection: Upgrade\r\nUpgrade: websocket\r\n';
const WEBSOCKET_HEADERS = `${UPGRADE}Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${'A'.repeat(22)}==\r\n`;

const createStore = useEmbedded();

async function startServer() {
  const server = await startServerProcess(toStoreArgs(createStore()));
  onTestFinished(async () => void (await server.kill()));
  return server;
}

/** Opens a polling session and returns its `sid`. A `throttled` one has sent more than its byte budget. */
async function openSession({ url }, state) {
  if (state === 'unknown') return 'unknown';
  const { sid } = JSON.parse((await (await fetch(url + POLLING_PATH)).text()).slice(1));
  const post = async (body) => (await fetch(`${url}${POLLING_PATH}&sid=${sid}`, { method: 'POST', body })).text();
  if (state !== 'anonymous') await post(`40${JSON.stringify({ token: nanoid() })}`);
  // Packet type 3 is a pong, whose payload is ignored.
  if (state === 'throttled') for (let count = 0; count < 2; count++) await post('3'.padEnd(0.55 * RATES.bytes.burst));
  return sid;
}

/** A client's text frame with a zero mask, for `text` of under 126 bytes. */
function encodeFrame(text) {
  return `\x81${String.fromCharCode(0x80 + text.length)}\0\0\0\0${text}`;
}

async function sendAndAbort({ port }, chunks, delayMs, abortMethod) {
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  await once(socket, 'connect');
  for (const chunk of chunks) {
    socket.write(chunk, 'latin1');
    await sleep(delayMs);
  }
  if (!socket.destroyed) socket[abortMethod]();
  return socket;
}

async function expectServing(server) {
  const player = await connectBareSocket(server.url);
  expect(await player.send('maze.enter', { maze: 'classic', name: 'Ada' })).toMatchObject({ kind: 'room' });
  expect(server.program.stderr).not.toMatch(/"level":"(error|fatal)"|Error/);
}

test('a reset while a throttled POST with an Upgrade header waits does not end the process', async () => {
  const server = await startServer();
  const sid = await openSession(server, 'throttled');
  const request = `POST ${POLLING_PATH}&sid=${sid} HTTP/1.1\r\nHost: test\r\n${UPGRADE}\r\n`;
  await sendAndAbort(server, [request], 30, 'resetAndDestroy');
  await expectServing(server);
});

const anyRequest = fc.record({
  method: fc.constantFrom('GET', 'GET', 'GET', 'POST', 'POST', 'HEAD', 'OPTIONS', 'CONNECT'),
  path: fc.constantFrom(
    `${POLLING_PATH}&sid=SID`,
    `${POLLING_PATH}&sid=SID&browser=a`,
    `${WEBSOCKET_PATH}&sid=SID`,
    WEBSOCKET_PATH,
    POLLING_PATH,
    `${POLLING_PATH}&j=0`,
    '/socket.io/?EIO=3&transport=__proto__',
    '/',
    '/%',
    '/healthz',
    '/api/mazes/classic/board',
    '/api/mazes/classic/board.csv',
  ),
  upgrade: fc.constantFrom('', '', WEBSOCKET_HEADERS, WEBSOCKET_HEADERS, UPGRADE, UPGRADE.replace('websocket', 'h2c')),
  header: fc.constantFrom(
    '',
    '',
    'Origin: null\r\n',
    'Expect: 100-continue\r\n',
    'Accept-Encoding: gzip\r\n',
    'Content-Type: application/octet-stream\r\n',
    'Transfer-Encoding: chunked\r\n',
  ),
  body: fc.constantFrom('', '', '421["player.look",{}]', '1', '451-["a",{"_placeholder":true,"num":0}]', '\xff'),
});

const anyFrame = fc.constantFrom(
  ...['2probe', '5', `40{"token":"${'a'.repeat(21)}"}`, '421["maze.look",{"maze":"classic"}]', '1', ''].map(
    encodeFrame,
  ),
  '\x88\x80\0\0\0\0',
  '\xff\xff\xff',
);

const anyConnection = fc.record({
  requests: fc.array(anyRequest, { minLength: 1, maxLength: 2 }),
  frames: fc.array(anyFrame, { maxLength: 4 }),
  /** The fraction of the last chunk that is sent. */
  cutFraction: fc.constantFrom(1, 1, 1, 0.95, 0.5, 0),
  isPipelined: fc.boolean(),
  delayMs: fc.constantFrom(0, 2, 20),
  abortMethod: fc.constantFrom('resetAndDestroy', 'resetAndDestroy', 'destroy', 'end'),
});

const anySession = fc.record({
  state: fc.constantFrom('unknown', 'anonymous', 'authenticated', 'throttled'),
  connections: fc.array(anyConnection, { minLength: 4, maxLength: 4 }),
});

function encodeChunks({ requests, frames, cutFraction, isPipelined }, sid) {
  const texts = requests.map(({ method, path, upgrade, header, body }) => {
    const length = body && `Content-Length: ${body.length}\r\n`;
    return `${method} ${path.replace('SID', sid)} HTTP/1.1\r\nHost: test\r\n${upgrade}${header}${length}\r\n${body}`;
  });
  const chunks = [...(isPipelined ? [texts.join('')] : texts), ...(requests.at(-1).upgrade ? frames : [])];
  return chunks.with(-1, chunks.at(-1).slice(0, chunks.at(-1).length * cutFraction));
}

test('generated requests, upgrades and polls that are aborted at any stage do not end the process', async () => {
  const server = await startServer();
  const numRuns = Number(process.env.MAZEMIND_FUZZ_RUNS ?? 200);
  const sessions = fc.sample(anySession, { seed: SEED, numRuns });
  async function runSessions() {
    for (let session = sessions.pop(); session; session = sessions.pop()) {
      const sid = await openSession(server, session.state);
      const sockets = await Promise.all(
        session.connections.map((each) =>
          sendAndAbort(server, encodeChunks(each, sid), each.delayMs, each.abortMethod),
        ),
      );
      onTestFinished(() => sockets.forEach((socket) => void socket.destroy()));
    }
  }
  await Promise.all(Array.from({ length: 10 }, runSessions)).catch((error) => {
    expect.fail(`${error}\n${server.program.stderr}`);
  });
  await expectServing(server);
});
