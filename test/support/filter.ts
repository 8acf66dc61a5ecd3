import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/**
 * A network filter on loopback. `intercept` is called for each chunk, with its direction as `way` (`up` or `down`), whether
 * its connection has requested a WebSocket, and its text. It may return `drop` to lose the chunk, `cut` to end the
 * connection, or a number of milliseconds to delay the chunk by. A close is a chunk with no text.
 */
export async function startNetworkFilter(server, intercept) {
  const sockets = new Set();
  const listener = createServer({ noDelay: true }, (clientSocket) => {
    const serverSocket = connect({ port: Number(new URL(server.url).port), host: '127.0.0.1', noDelay: true });
    let isWebSocket = false;
    for (const [way, from, to] of [
      ['up', clientSocket, serverSocket],
      ['down', serverSocket, clientSocket],
    ]) {
      sockets.add(from);
      from.on('error', () => {});
      from.on('close', () => filter.intercept({ way, isWebSocket, text: '' }) !== 'drop' && to.end());
      from.on('data', (chunk) => {
        const text = chunk.toString('latin1');
        isWebSocket ||= /^upgrade: websocket/im.test(text);
        const verdict = filter.intercept({ way, isWebSocket, text });
        if (verdict === 'cut') for (const end of [clientSocket, serverSocket]) end.destroy();
        else if (typeof verdict === 'number') setTimeout(() => to.write(chunk), verdict);
        else if (verdict !== 'drop') to.write(chunk);
      });
    }
  }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const filter = { url: `http://127.0.0.1:${listener.address().port}`, intercept };
  onTestFinished(() => {
    listener.close();
    for (const socket of sockets) socket.destroy();
  });
  return filter;
}
