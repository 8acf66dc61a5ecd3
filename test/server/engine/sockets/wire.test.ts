// server/engine/sockets/wire.ts depends on internals of socket.io, engine.io, ws and Node. Each test here pins one such thing.
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Server } from 'socket.io';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Packet } from '../../../../server/engine/broadcast/packet.ts';
import { MAX_BACKLOG_BYTES } from '../../../../server/engine/limits/limits.ts';
import { MESSAGE_BYTES, Wire } from '../../../../server/engine/sockets/wire.ts';
import { connectBareSocket } from '../../../support/clients.ts';
import { connectRawPoller, connectRawSocket } from '../../../support/raw-socket.ts';
import { createTempDirectory } from '../../../support/scratch.ts';

async function startWire(connect) {
  const http = createServer().listen(0, '127.0.0.1');
  const io = new Server(http);
  onTestFinished(() => {
    void io.close();
    http.closeAllConnections();
  });
  await once(http, 'listening');
  const received = [];
  let wire;
  io.engine.on('connection', (connection) => {
    wire = new Wire(connection, { spend: (_now, cost) => received.push(cost - MESSAGE_BYTES), getWaitMs: () => 0 });
  });
  io.on('connection', (socket) => socket.emit('hello', {}));
  const [[socket], client] = await Promise.all([
    once(io, 'connection'),
    connect(`http://127.0.0.1:${http.address().port}`),
  ]);
  return { socket, client, received, wire };
}

const buildPacket = (text) => Packet.event('maze.frame', { text });

test('a packet goes straight to the stream, as the very text that socket.io would send, at any length', async () => {
  const { socket, client, wire } = await startWire(connectRawSocket);
  const overhead = buildPacket('').text.length + 1;
  const texts = [125, 126, 65_535, 65_536].map((bytes) => `é${'x'.repeat(bytes - overhead - 2)}`);
  const throughEngine = vi.spyOn(socket.conn, 'write');
  const throughStream = vi.spyOn(socket.request.socket, 'write');
  client.texts.length = 0;
  wire.send(buildPacket(texts[0]));
  if (process.platform !== 'win32') expect(throughStream).not.toHaveBeenCalled();
  for (const text of texts.slice(1)) wire.send(buildPacket(text));
  expect(throughEngine).not.toHaveBeenCalled();
  for (const text of texts) socket.emit('maze.frame', { text });
  await expect.poll(() => client.texts.length).toBe(8);
  expect(client.texts.slice(0, 4)).toEqual(client.texts.slice(4));
});

test.each([[['websocket']], [['polling']], [['polling', 'websocket']]])(
  'over %j packets keep their order, through an upgrade too',
  async (transports) => {
    const { client, wire } = await startWire((url) => connectBareSocket(url, { transports }));
    const order = Array.from({ length: 300 }, (_, index) => index);
    for (const text of order) {
      wire.send(buildPacket(text));
      if (text % 10 === 0) await new Promise(setImmediate);
    }
    await expect.poll(() => client.events('maze.frame').map(({ text }) => text)).toEqual(order);
  },
);

test('a packet does not overtake those that engine.io still holds', async () => {
  const { socket, client, wire } = await startWire((url) => connectBareSocket(url, { transports: ['websocket'] }));
  for (const text of [0, 1, 2]) socket.emit('maze.frame', { text });
  wire.send(buildPacket(3));
  await expect.poll(() => client.events('maze.frame').map(({ text }) => text)).toEqual([0, 1, 2, 3]);
});

test.each([[['websocket']], [['polling']]])(
  'over %j a deferred packet goes once, before the next',
  async (transports) => {
    const { client, wire } = await startWire((url) => connectBareSocket(url, { transports }));
    wire.defer(buildPacket(0));
    wire.send(buildPacket(1));
    wire.flush();
    wire.defer(buildPacket(2));
    wire.defer(buildPacket(3));
    wire.flush();
    wire.send(buildPacket(4));
    await expect.poll(() => client.events('maze.frame').map(({ text }) => text)).toEqual([0, 1, 2, 3, 4]);
  },
);

test.each([['short'], ['x'.repeat(200)]])(
  'a deferred packet goes before the answer to a command (%#)',
  async (text) => {
    const { socket, client, wire } = await startWire(connectRawSocket);
    const awaited = [];
    wire.listen(socket, (_name, _payload, acknowledge) => {
      wire.defer(buildPacket('due'));
      awaited.push(wire.awaitsAnswer);
      acknowledge({});
      awaited.push(wire.awaitsAnswer);
    });
    client.texts.length = 0;
    await client.request('say', { text });
    expect(client.texts).toEqual([`4${buildPacket('due').text}`, '431[{}]']);
    expect(awaited).toEqual([true, false]);
  },
);

test('connections share the buffer that they are read into, and never each other’s bytes', async () => {
  const connections = [await startWire(connectRawSocket), await startWire(connectRawSocket)];
  const texts = ['a', 'b'].map((letter) => letter.repeat(300_000));
  const received = connections.map(({ socket, wire }) => new Promise((resolve) => wire.listen(socket, resolve)));
  for (const [index, { client }] of connections.entries()) client.socket.send(`421["${texts[index]}"]`);
  expect((await Promise.all(received)).every((name, index) => name === texts[index])).toBe(true);
});

test('a paused connection’s commands wait in their order, short ones too', async () => {
  const { socket, client, wire } = await startWire(connectRawSocket);
  const received = [];
  wire.listen(socket, (name) => received.push(name));
  const stream = socket.request.socket;
  wire.pause(60_000);
  // Node starts reading again by itself when it finds room in a paused stream.
  stream.read(0);
  for (const name of ['first', 'é', 'last']) {
    const before = stream.bytesRead;
    client.socket.send(`421["${name}"]`);
    await expect.poll(() => stream.bytesRead).toBeGreaterThan(before);
  }
  expect(received).toEqual([]);
  socket.conn.transport.socket.resume();
  await expect.poll(() => received).toEqual(['first', 'é', 'last']);
});

test('what a WebSocket does not read is its backlog, and too much drops it without waiting for the reader', async () => {
  const { socket, client, wire } = await startWire(connectRawSocket);
  client.socket.pause();
  const stream = socket.request.socket;
  const packet = buildPacket('x'.repeat(100_000));
  const backlogs = [];
  while (socket.connected && backlogs.push(wire.backlog) < 1000) wire.send(packet);
  expect([socket.connected, stream.destroyed]).toEqual([false, true]);
  expect(backlogs.at(-1)).toBeGreaterThan(MAX_BACKLOG_BYTES - 100_100);
  expect(backlogs.at(-1)).toBeLessThanOrEqual(MAX_BACKLOG_BYTES);
  client.socket.terminate();
});

test('what long polling has not fetched is its backlog', async () => {
  const { socket, client, wire } = await startWire(connectRawPoller);
  const packet = buildPacket('x');
  const backlogs = [wire.backlog];
  for (let sent = 0; sent < 2; sent++) {
    wire.send(packet);
    backlogs.push(wire.backlog);
  }
  expect(new URL((await client.post(['6'])).url).searchParams.get('sid')).toBe(wire.id);
  await client.poll();
  wire.send(packet);
  expect([...backlogs, wire.backlog]).toEqual([0, 1, 2, 1].map((packets) => packets * packet.text.length));
  wire.drop();
  expect(socket.connected).toBe(false);
});

test('messages, pings and pongs are all received, and a paused connection is read again afterwards', async () => {
  const { socket, client, received, wire } = await startWire(connectRawSocket);
  received.length = 0;
  wire.pause(50);
  expect(socket.request.socket.isPaused()).toBe(true);
  client.socket.send('42["abc"]');
  client.socket.ping('12');
  client.socket.pong('123');
  await expect.poll(() => received).toEqual([8, 2, 3]);
});

test('pings are received after an upgrade from long polling too', async () => {
  const { socket, client, received } = await startWire((url) =>
    connectBareSocket(url, { transports: ['polling', 'websocket'] }),
  );
  await expect.poll(() => socket.conn.transport.name).toBe('websocket');
  client.socket.io.engine.transport.ws.ping('1234567');
  await expect.poll(() => received.at(-1)).toBe(7);
});

test('what the kernel could not take at once arrives whole and in order', async () => {
  const { client, wire } = await startWire(connectRawSocket);
  client.texts.length = 0;
  client.socket.pause();
  const packets = [];
  while (wire.backlog < MAX_BACKLOG_BYTES / 2) {
    packets.push(buildPacket(`${packets.length}${'x'.repeat(100_000)}`));
    wire.send(packets.at(-1));
  }
  client.socket.resume();
  await expect.poll(() => client.texts.length).toBe(packets.length);
  expect(packets.every(({ text }, index) => client.texts[index] === `4${text}`)).toBe(true);
});

test('nothing is written to a closed connection’s descriptor, which may be someone else’s by then', async () => {
  const { socket, wire } = await startWire(connectRawSocket);
  wire.send(buildPacket('first'));
  const { fd } = socket.request.socket._handle;
  const directory = createTempDirectory();
  onTestFinished(directory.remove);
  const file = join(directory.path, 'other');
  socket.request.socket.destroy();
  const openTestStore = [];
  while ((openTestStore.at(-1) ?? -1) < fd) openTestStore.push(openSync(file, 'a'));
  wire.send(buildPacket('second'));
  for (const descriptor of openTestStore) closeSync(descriptor);
  expect(readFileSync(file, 'utf8')).toBe('');
});

test('a short command skips the libraries, and any other is received through them just the same', async () => {
  const { socket, client, wire } = await startWire(connectRawSocket);
  const throughEngine = vi.fn();
  socket.conn.on('packet', throughEngine);
  wire.listen(socket, (name, payload, acknowledge) => acknowledge({ name, payload }));

  async function getAnswer(send) {
    client.texts.length = 0;
    throughEngine.mockClear();
    send();
    await expect.poll(() => client.texts).toHaveLength(1);
    return [client.texts[0], throughEngine.mock.calls.length];
  }

  const echo = (text) => `437[{"name":"say","payload":"${text}"}]`;
  const say = (text) => `427["say","${text}"]`;
  expect(await getAnswer(() => client.socket.send(say('short')))).toEqual([echo('short'), 0]);
  for (const text of ['é', 'x'.repeat(120)]) {
    expect(await getAnswer(() => client.socket.send(say(text)))).toEqual([echo(text), 1]);
  }
  const sendInChunks = () => {
    client.socket.send('427["say",', { fin: false });
    client.socket.send('"pieces"]');
  };
  expect(await getAnswer(sendInChunks)).toEqual([echo('pieces'), 1]);
});

test('the end of a stream is noticed right after a short command', async () => {
  const { socket, client, wire } = await startWire(connectRawSocket);
  const received = [];
  wire.listen(socket, (name, _payload, acknowledge) => acknowledge({ count: received.push(name) }));
  await client.request('say', {});
  client.socket._socket.end();
  await once(socket, 'disconnect');
  expect(received).toEqual(['say']);
});

test('bytes inside a longer frame are never taken for a command', async () => {
  const { socket, client, wire, received } = await startWire(connectRawSocket);
  const commands = [];
  wire.listen(socket, (name) => commands.push(name));
  const maskFrame = (opcode, payload) =>
    Buffer.concat([Buffer.of(0x80 | opcode, 0x80 | payload.length, 0, 0, 0, 0), payload]);
  const inner = maskFrame(1, Buffer.from('421["say"]'));
  const pong = maskFrame(10, inner);
  const stream = socket.request.socket;
  received.length = 0;
  // Cut after the header, and again inside it.
  for (const cut of [6, 2]) {
    for (const piece of [pong.subarray(0, cut), pong.subarray(cut, 6), inner].filter(({ length }) => length)) {
      const before = stream.bytesRead;
      client.socket._socket.write(piece);
      await expect.poll(() => stream.bytesRead).toBe(before + piece.length);
    }
  }
  expect([commands, received]).toEqual([[], [inner.length, inner.length]]);
});
