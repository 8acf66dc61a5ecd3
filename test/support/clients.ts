import { nanoid } from 'nanoid';
import { io } from 'socket.io-client';
import { onTestFinished } from 'vitest';
import { connect } from '../../client/index.ts';

/** The real client, closed when the test ends. */
export function connectPlayer(url, options) {
  const client = connect(url, options);
  onTestFinished(() => client.close());
  return client;
}

/** A bare socket.io client that retries nothing. `received` is every event and answer, in order. */
export async function connectBareSocket(url, { token = nanoid(), bot, ...options } = {}) {
  const socket = io(url, {
    auth: { token, bot },
    transports: ['websocket'],
    forceNew: true,
    reconnection: false,
    ...options,
  });
  onTestFinished(() => void socket.disconnect());
  const received = [];
  socket.onAny((event, body) => received.push({ event, body }));
  const hello = await new Promise((resolve, reject) => socket.once('hello', resolve).once('connect_error', reject));

  async function request(name, payload = {}) {
    const answer = await socket.emitWithAck(name, payload);
    received.push({ event: 'answer', body: answer });
    return answer;
  }

  return {
    socket,
    token,
    playerId: hello.playerId,
    received,
    events: (name) => received.filter(({ event }) => event === name).map(({ body }) => body),
    request,
    /** The view of a command that must succeed. */
    async send(name, payload) {
      const answer = await request(name, payload);
      if (!answer.ok) throw new Error(`${name}: ${answer.error.code}: ${answer.error.message}`);
      return answer.view;
    },
  };
}
