// A client that asks for more than its limits allow, of every server whose port is given, until its input closes.
// Then it prints how often each kind of request met each outcome. It plays only in games of its own.
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { nanoid } from 'nanoid';
import { io } from 'socket.io-client';
import { MAX_MESSAGE_BYTES, RATES } from '../../server/engine/limits/limits.ts';

const HOST = '127.0.0.1';
const PAUSE_MS = 250;

/** What a proxy would add. It gives this client an address of its own, apart from the honest players'. */
const HEADERS = { 'X-Forwarded-For': '192.0.2.66' };
const PROFILE = { name: '𝔪'.repeat(20), description: '𝔪'.repeat(100) };

const outcomeCounts = {};
const countOutcome = (label) => {
  outcomeCounts[label] = (outcomeCounts[label] ?? 0) + 1;
};
const repeatConcurrently = (length, make) => Promise.all(Array.from({ length }, make));

async function withSocket(port, work) {
  const options = { auth: { token: nanoid() }, transports: ['websocket'], extraHeaders: HEADERS };
  const socket = io(`http://${HOST}:${port}`, { ...options, forceNew: true, reconnection: false });
  async function request(name, payload) {
    const { view, error } = await socket.timeout(5000).emitWithAck(name, payload);
    countOutcome(`${name}: ${error?.code ?? 'ok'}`);
    return view;
  }
  try {
    await new Promise((resolve, reject) => socket.once('hello', resolve).once('connect_error', reject));
    return await work(request, socket);
  } finally {
    socket.disconnect();
  }
}

/** Sends them all at once, reads nothing, and disconnects. */
async function pipelineRequests(port, path, requests, waitMs) {
  const connection = connect(port, HOST).on('error', () => {});
  const request = `GET ${path} HTTP/1.1\r\nHost: ${HOST}\r\nX-Forwarded-For: ${HEADERS['X-Forwarded-For']}\r\n\r\n`;
  connection.write(request.repeat(requests));
  await sleep(waitMs);
  connection.destroy();
  countOutcome(`${requests} pipelined requests`);
}

const ports = process.argv.slice(2).map(Number);
const [, script] = /src="\.?\/?(assets\/.+?\.js)"/.exec(await (await fetch(`http://${HOST}:${ports[0]}`)).text());
const [{ maze }, { party }] = await withSocket(ports[0], (request) =>
  Promise.all([request('maze.create', { difficulty: 'easy' }), request('party.create', {})]),
);

const WORKLOADS = [
  // Its whole allowance at once, and then twice its rate, of the command with the largest answer.
  (port) =>
    withSocket(port, async (request, socket) => {
      await request('party.join', { party, ...PROFILE });
      for (let length = RATES.commands.burst; socket.connected; length = RATES.commands.perSecond / 2) {
        await Promise.all([repeatConcurrently(length, () => request('party.look', { party })), sleep(PAUSE_MS)]);
      }
    }),
  // New players who store all that they can.
  (port) =>
    repeatConcurrently(2, () =>
      withSocket(port, (request) =>
        Promise.all([request('maze.enter', { maze, ...PROFILE }), request('party.join', { party, ...PROFILE })]),
      ),
    ),
  async (port) => {
    await pipelineRequests(port, `/${script}`, 800, 500);
    await pipelineRequests(port, `/api/parties/${party}/results.csv`, 30, 1000);
    await pipelineRequests(port, '/api/mazes/classic/board.csv', 30, 1000);
  },
  async (port) => {
    await withSocket(port, (request) => request('maze.create', { file: 'x'.repeat(MAX_MESSAGE_BYTES) })).catch(
      () => {},
    );
    await sleep(2000);
  },
];

process.stdin.resume().on('end', () => process.stdout.write(JSON.stringify(outcomeCounts), () => process.exit()));
console.error('Ready.');
for (const port of ports) {
  for (const workload of WORKLOADS) {
    void (async () => {
      // Servers come and go, and cut this client off.
      for (;;) await Promise.allSettled([workload(port), sleep(PAUSE_MS)]);
    })();
  }
}
