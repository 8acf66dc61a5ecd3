import { pino } from 'pino';
import { describe, expect, test } from 'vitest';
import { connectRawSocket } from '../../../support/raw-socket.ts';
import { startServer } from '../../../support/server.ts';
import { useEmbedded } from '../../../support/stores.ts';

const createStore = useEmbedded();

test('a token is 21 to 64 safe characters, and anything else is told so and shown out', async () => {
  const server = await startServer(createStore());
  for (const token of [
    null,
    '',
    'x'.repeat(20),
    'x'.repeat(65),
    `${'x'.repeat(21)}\n`,
    'é'.repeat(21),
    ['x'.repeat(21)],
  ]) {
    const connection = await connectRawSocket(server.url, { token });
    expect(connection.refusal).toMatchObject({ code: 'invalid', message: expect.stringContaining('21 to 64') });
    await connection.closed;
  }
  await expect(server.socket({ bot: 'yes' })).rejects.toThrow('"bot" is missing or invalid.');
  const token = 'aZ0_-'.repeat(13).slice(1);
  const [first, second] = [await server.socket({ token }), await server.socket({ token })];
  expect(first.playerId).toBe(second.playerId);
  expect(JSON.stringify(first.received)).not.toContain(token);
});

test('one connection is one player', async () => {
  const connection = await connectRawSocket((await startServer(createStore())).url);
  connection.socket.send('41');
  connection.socket.ping();
  connection.socket.once('pong', () => connection.socket.send(`40{"token":"${'y'.repeat(21)}"}`));
  await connection.closed;
  expect(connection.texts.filter((text) => text.includes('"hello"'))).toHaveLength(1);
});

describe.each(['websocket', 'polling'])('over %s', (transport) => {
  const gets = (server, extraHeaders) =>
    server.socket({ transports: [transport], extraHeaders }).then(
      () => 'in',
      () => 'refused',
    );

  test('a player can play, and receives updates of others', async () => {
    const server = await startServer(createStore());
    const [watcher, other] = [await server.socket({ transports: [transport] }), await server.socket()];
    expect(await watcher.send('maze.enter', { maze: 'classic', name: 'Ada' })).toMatchObject({ kind: 'room' });
    await other.send('maze.enter', { maze: 'classic', name: 'Zoë 🦊' });
    await expect.poll(() => JSON.stringify(watcher.events('maze.frame'))).toContain('Zoë 🦊');
  });

  test('another site’s page is refused, whatever proxy header comes with it', async () => {
    const server = await startServer(createStore());
    expect(await gets(server, { origin: server.url })).toBe('in');
    for (const origin of ['https://other.example', 'null', 'http://127.0.0.1:1', `${server.url}.other.example`]) {
      expect(await gets(server, { origin, 'x-forwarded-host': 'other.example' }), origin).toBe('refused');
    }
  });

  test('unless it is allowed, is the public address, or is what a trusted proxy serves', async () => {
    const settings = { allowOrigin: ['https://a.example'], publicUrl: 'https://b.example', trustProxy: 1 };
    const server = await startServer(createStore(), settings);
    expect([
      await gets(server, { origin: 'https://a.example' }),
      await gets(server, { origin: 'https://b.example' }),
      await gets(server, { origin: 'https://c.example', 'x-forwarded-host': 'c.example, inner.example' }),
      await gets(server, { origin: 'https://c.example' }),
    ]).toEqual(['in', 'in', 'in', 'refused']);
  });
});

test('only an allowed page may read what long polling answers', async () => {
  const server = await startServer(createStore(), { allowOrigin: ['https://a.example'] });
  const readableBy = async (origin) => {
    const { headers } = await server.get('/socket.io/?EIO=4&transport=polling', { headers: { origin } });
    return headers.get('access-control-allow-origin');
  };
  expect([await readableBy('https://a.example'), await readableBy('https://b.example')]).toEqual([
    'https://a.example',
    null,
  ]);
});

test('a refused origin is logged with the host that it was compared with, but not without end', async () => {
  const lines = [];
  const log = pino({ level: 'warn' }, { write: (line) => lines.push(JSON.parse(line)) });
  const server = await startServer(createStore(), { log });
  const headers = { origin: 'https://games.example.org' };
  for (let tries = 0; tries < 30; tries++) await server.get('/socket.io/?EIO=4&transport=polling', { headers });
  const refusals = lines.filter(({ msg }) => msg === 'origin refused');
  expect(refusals[0]).toMatchObject({ ...headers, host: new URL(server.url).host });
  expect(refusals.length).toBeLessThan(15);
});
