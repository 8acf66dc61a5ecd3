import { once } from 'node:events';
import { nanoid } from 'nanoid';
import { WebSocket } from 'ws';

/** A minimal socket.io client, for malformed packets and for tests with many connections. */
export async function connectRawSocket(url, { token = nanoid(), ...options } = {}) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/socket.io/?EIO=4&transport=websocket`, options);
  const pendingRequests = new Map();
  const texts = [];
  const closed = new Promise((resolve) => socket.once('close', resolve));
  let requestCount = 0;
  const handshake = await new Promise((resolve, reject) => {
    socket.on('error', reject).on('message', (data) => {
      const text = String(data);
      const [, id, answer] = /^43(\d+)(.*)/s.exec(text) ?? [];
      texts.push(text);
      if (text[0] === '0') socket.send(`40${JSON.stringify({ token })}`);
      else if (text === '2') socket.send('3');
      else if (text.startsWith('42["hello"')) resolve({ playerId: JSON.parse(text.slice(2))[1].playerId });
      else if (text.startsWith('44')) resolve({ refusal: JSON.parse(text.slice(2)).data });
      else pendingRequests.get(Number(id))?.(JSON.parse(answer)[0]);
    });
  });

  /** Sends the text of a command's arguments as it is. */
  function requestText(text) {
    socket.send(`42${++requestCount}${text}`);
    return new Promise((resolve) => pendingRequests.set(requestCount, resolve));
  }

  return {
    ...handshake,
    socket,
    texts,
    closed,
    requestText,
    request: (name, payload = {}) => requestText(JSON.stringify([name, payload])),
    async close() {
      socket.terminate();
      if (socket.readyState !== WebSocket.CLOSED) await once(socket, 'close');
    },
  };
}

/** Options for a link that comes from this address, to a server that trusts its proxy. */
export const forwardedFrom = (address) => ({ headers: { 'x-forwarded-for': address } });

/** The same over long polling, which reads only when told to. */
export async function connectRawPoller(url) {
  const base = `${url}/socket.io/?EIO=4&transport=polling`;
  const { sid } = JSON.parse((await (await fetch(base)).text()).slice(1));
  const poller = {
    post: (packets, init) => fetch(`${base}&sid=${sid}`, { method: 'POST', body: packets.join('\x1e'), ...init }),
    poll: async () => (await (await fetch(`${base}&sid=${sid}`)).text()).split('\x1e'),
  };
  await poller.post([`40${JSON.stringify({ token: nanoid() })}`]);
  for (let received = []; !received.some((text) => text.startsWith('42["hello"')); ) received = await poller.poll();
  return poller;
}
