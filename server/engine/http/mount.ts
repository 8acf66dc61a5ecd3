import { Server as HttpServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { Server as HttpsServer } from 'node:https';
import type { Duplex } from 'node:stream';
import type { BasePath } from './base-path.ts';

export type WebServer = HttpServer | HttpsServer;

/** Each handler receives the request with the base path removed from its `url`. */
export interface Handlers {
  handleRequest(request: IncomingMessage, response: ServerResponse): void;
  /** Returns false to decline the upgrade. The request is then served as an ordinary one. */
  handleUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer): boolean;
}

/** Throws unless `server` is an HTTP/1 server. socket.io's transports cannot use HTTP/2 requests. */
export function checkWebServer(server: unknown): void {
  if (server instanceof HttpServer || server instanceof HttpsServer) return;
  throw new TypeError(
    '"server" must come from createServer of node:http or node:https. For HTTP/2, put a proxy such as Caddy in front.',
  );
}

/**
 * Handles the requests of `server` under `basePath`, and returns a function that stops doing so. Node passes every
 * request to every listener, so this wraps `emit`: the server's own listeners receive only the other requests.
 */
export function mountHandlers(server: WebServer, basePath: BasePath, handlers: Handlers): () => void {
  const emit = server.emit as (event: string | symbol, ...args: unknown[]) => boolean;
  let isMounted = true;

  function intercept(event: string | symbol, ...args: unknown[]): boolean {
    const isRequest = isMounted && (event === 'request' || event === 'upgrade');
    const [request, ...rest] = args as [IncomingMessage, ...unknown[]];
    const url = isRequest ? basePath.strip(request.url ?? '') : undefined;
    if (url === undefined) return emit.call(server, event, ...args);
    handleErrors(request.socket);
    const originalUrl = request.url;
    request.url = url;
    if (event === 'request') handlers.handleRequest(request, rest[0] as ServerResponse);
    else if (!handlers.handleUpgrade(request, ...(rest as [Duplex, Buffer]))) {
      request.url = originalUrl;
      serveWithoutUpgrade(server, request, ...(rest as [Duplex, Buffer]));
    }
    return true;
  }

  server.emit = intercept as WebServer['emit'];
  server.on('upgrade', declineUnhandledUpgrade);
  return () => {
    if (!isMounted) return;
    isMounted = false;
    server.off('upgrade', declineUnhandledUpgrade);
    // If other code has wrapped `emit` since, this wrapper stays and forwards every event.
    if (server.emit === intercept) server.emit = emit as WebServer['emit'];
  };
}

/**
 * Node removes its own `error` listener from a socket at an upgrade or CONNECT request, even with a response pending.
 * Without another listener, a reset by the client would then end the process.
 */
function handleErrors(socket: Duplex): void {
  if (socket.listenerCount('error', destroySocket) === 0) socket.on('error', destroySocket);
}

function destroySocket(this: Duplex): void {
  this.destroy();
}

/**
 * Node emits `upgrade` only if it has a listener, and otherwise serves the request as an ordinary one. Java's HTTP
 * client, for example, offers an upgrade with every request. This listener restores that default.
 */
function declineUnhandledUpgrade(this: WebServer, request: IncomingMessage, socket: Duplex, head: Buffer): void {
  const isUnhandled = this.listeners('upgrade').every((listener) => listener === declineUnhandledUpgrade);
  if (isUnhandled && request.headers.upgrade) serveWithoutUpgrade(this, request, socket, head);
}

/** Node has detached its parser, so the socket is emitted as a new connection that starts with the request minus `Upgrade`. */
function serveWithoutUpgrade(server: WebServer, request: IncomingMessage, socket: Duplex, head: Buffer): void {
  handleErrors(socket);
  // Behind a pending response this would corrupt Node's response queue, which ends the process.
  if (Reflect.get(socket, '_httpMessage')) return void socket.destroy();
  const { method, url, httpVersion, rawHeaders } = request;
  request.headers.upgrade = undefined;
  const headers = rawHeaders.flatMap((name, index) =>
    index % 2 === 0 && name.toLowerCase() !== 'upgrade' ? `${name}: ${rawHeaders[index + 1]}\r\n` : [],
  );
  const requestText = `${method} ${url} HTTP/${httpVersion}\r\n${headers.join('')}\r\n`;
  socket.unshift(Buffer.concat([Buffer.from(requestText, 'latin1'), head]));
  server.emit(server instanceof HttpsServer ? 'secureConnection' : 'connection', socket);
}
