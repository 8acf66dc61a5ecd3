import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/**
 * A TCP relay on loopback that assigns links to `targets` round-robin, or rejects them if there is none.
 * `intercept` is called with each response chunk and its link, and may return `cut` to end the link or `drop` to
 * lose the chunk.
 */
export async function startRelay(...targets) {
  const links = new Set();
  let linkCount = 0;
  const server = createServer({ noDelay: true }, (clientSocket) => {
    const target = relay.targets[linkCount++ % relay.targets.length];
    if (!target) return clientSocket.destroy();
    const serverSocket = connect({ port: Number(new URL(target.url).port), host: '127.0.0.1', noDelay: true });
    const link = { cut: () => [clientSocket, serverSocket].map((end) => end.destroy()) };
    links.add(link);
    for (const end of [clientSocket, serverSocket]) end.on('error', link.cut);
    clientSocket.on('close', () => links.delete(link) && link.cut()).pipe(serverSocket);
    serverSocket.on('end', () => clientSocket.end());
    serverSocket.on('data', (chunk) => {
      const verdict = relay.intercept?.(chunk.toString('latin1'), link);
      if (verdict === 'cut') link.cut();
      else if (verdict !== 'drop') clientSocket.write(chunk);
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  const relay = {
    port,
    url: `http://127.0.0.1:${port}`,
    targets,
    intercept: undefined,
    cut() {
      for (const link of links) link.cut();
    },
    close() {
      server.close();
      relay.cut();
    },
  };
  onTestFinished(relay.close);
  return relay;
}
