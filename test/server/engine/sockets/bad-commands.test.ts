import { expect, test } from 'vitest';
import { MAX_MESSAGE_BYTES } from '../../../../server/engine/limits/limits.ts';
import { MAX_PAYLOAD_LENGTH } from '../../../../shared/engine/bounds.ts';
import { dumpGames } from '../../../support/contents.ts';
import { connectRawPoller, connectRawSocket } from '../../../support/raw-socket.ts';
import { startServer } from '../../../support/server.ts';
import { useEmbedded } from '../../../support/stores.ts';

const createStore = useEmbedded();
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

test('a bad command gets a message that names the fault, changes nothing, and leaves the connection usable', async () => {
  const server = await startServer(createStore());
  const connection = await connectRawSocket(server.url);
  const faults = [
    ['["maze.fly",{}]', /^There is no such command\. There are: maze\.create/, 'unknown_command'],
    ['["constructor",{}]', /no such command/, 'unknown_command'],
    ['["error",{}]', /no such command/, 'unknown_command'],
    ['[7]', /no such command/, 'unknown_command'],
    ['["maze.enter",null]', /^The payload must be an object\.$/, 'payload_not_object'],
    ['["maze.enter","classic"]', /must be an object/, 'payload_not_object'],
    ['["maze.enter"]', /^"maze" is missing\. "name" is missing\.$/, 'invalid_field'],
    ['["maze.enter",{"__proto__":{"maze":"classic","name":"Ada"}}]', /"maze" is missing/, 'invalid_field'],
    [
      '["maze.enter",{"maze":"classic","name":"\\u200b"}]',
      /^A name needs at least one visible character\.$/,
      'text_empty',
    ],
    [
      '["maze.move",{"maze":"classic","direction":"N","step":-1.5}]',
      /^"step" must be a whole number from 0\.$/,
      'invalid_field',
    ],
    ['["maze.move",{"maze":"classic","direction":"N","step":1e999}]', /"step" must be a whole number/, 'invalid_field'],
    [`["maze.create",{"definition":${nested(50_000)}}]`, /nested at most 8 deep/, 'payload_too_deep'],
    [
      `["maze.create",{"definition":"${'x'.repeat(MAX_PAYLOAD_LENGTH)}"}]`,
      /at most 64000 characters/,
      'payload_too_long',
    ],
  ];
  for (const [text, message, reason] of faults) {
    const error = { code: 'invalid', reason, parameters: expect.any(Object), message: expect.stringMatching(message) };
    expect(await connection.requestText(text), text.slice(0, 60)).toEqual({ ok: false, error });
  }
  expect(await dumpGames(server.store)).toEqual([]);
  expect(await connection.request('player.look')).toMatchObject({ ok: true });
});

test('a command with binary parts, or with no acknowledgement, is refused and not run', async () => {
  const server = await startServer(createStore());
  const player = await server.socket();
  const { error } = await player.request('maze.create', { definition: Buffer.from('{}') });
  expect(error.message).toContain('no binary parts');
  player.socket.emit('maze.enter', { maze: 'classic', name: 'Ada' });
  await expect.poll(() => player.events('refused')[0]?.error.message).toContain('needs an acknowledgement');
  expect(await dumpGames(server.store)).toEqual([]);
});

test('what is not socket.io, or is too large to read, ends that connection alone', async () => {
  const server = await startServer(createStore());
  const bystander = await server.socket();
  const huge = `421["maze.look","${'x'.repeat(MAX_MESSAGE_BYTES)}"]`;
  for (const message of ['hello', '49', '42{', '42["disconnect"]', '4511-["maze.look"]', Buffer.from([1, 2]), huge]) {
    const connection = await connectRawSocket(server.url);
    connection.socket.send(message);
    await connection.closed;
  }
  await (await connectRawPoller(server.url))
    .post([huge])
    .catch(() => 'The server may hang up before it has all been sent.');
  await expect.poll(() => server.gauges().connections).toBe(1);
  expect(await bystander.request('player.look')).toMatchObject({ ok: true });
});
