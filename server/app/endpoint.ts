import type { IncomingMessage } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { EventBody, EventName } from '../../shared/engine/events.ts';
import { type AddressSettings, createAddressRoute } from '../engine/http/addresses.ts';
import { withBackpressure } from '../engine/http/backpressure.ts';
import { BasePath } from '../engine/http/base-path.ts';
import { mountHandlers, type WebServer } from '../engine/http/mount.ts';
import { type OriginSettings, Origins } from '../engine/http/origins.ts';
import { Pages } from '../engine/http/pages.ts';
import { createRouter } from '../engine/http/router.ts';
import type { Limits } from '../engine/limits/limits.ts';
import type { Registry } from '../engine/registry/registry.ts';
import { type ConnectionHandler, createSocketServer } from '../engine/sockets/socket-server.ts';
import type { Database } from '../engine/transactions/database.ts';

const SOCKET_PATH = '/socket.io/';

/** How long a stopping server waits for its last answers to be delivered before it destroys the connections. */
const SHUTDOWN_GRACE_MS = 1000;

export interface EndpointSettings extends OriginSettings, AddressSettings {
  /** The directory of built web pages. */
  pages: string;
  /** False serves only `client.js` from `pages`. */
  servesPages?: boolean;
  /** Returns the token of the request's player, or throws. */
  authenticate?(request: IncomingMessage, db: Database): Promise<string>;
  log: Logger;
}

interface Dependencies {
  db: Database;
  registry: Registry;
  limits: Limits;
  onConnection: ConnectionHandler;
  report(error: unknown): void;
  isServing(): boolean;
}

export interface Endpoint {
  /** The identifier of the pages' build. */
  release: string;
  getConnectionCount(): number;
  /** Sends an event to every socket. */
  emit<Name extends EventName>(event: Name, body: EventBody<Name>): void;
  /** Closes every socket so that its client reconnects. */
  disconnectAll(): void;
  /** Closes every socket and unmounts the base path. The HTTP server keeps running. */
  close(): Promise<void>;
}

/** Serves the pages, the HTTP routes, `/healthz` and socket.io under the base path of an HTTP or HTTPS server. */
export function openEndpoint(server: WebServer, settings: EndpointSettings, dependencies: Dependencies): Endpoint {
  const { db, registry, limits, onConnection } = dependencies;
  const { authenticate } = settings;
  const basePath = new BasePath(settings);
  const origins = new Origins(settings);
  const pages = new Pages(
    settings.pages,
    settings.servesPages === false ? undefined : registry.pages,
    basePath.publicPath,
  );
  const routes = [...registry.routes, createAddressRoute(settings, () => server.address())];
  const route = createRouter({ ...dependencies, routes, pages, origins });
  let isClosing = false;
  const { io, wires, close } = createSocketServer({
    origins,
    limits,
    onConnection,
    authenticate: authenticate && ((request) => authenticate(request, db)),
    log: settings.log,
    report: dependencies.report,
    isStopping: () => isClosing,
  });
  const unmount = mountHandlers(server, basePath, {
    handleRequest: withBackpressure(origins, (request, response) =>
      request.url?.startsWith(SOCKET_PATH) ? io.engine.handleRequest(request, response) : route(request, response),
    ),
    handleUpgrade(request, socket, head) {
      const { method, url = '', headers } = request;
      const isOurs = method === 'GET' && url.startsWith(SOCKET_PATH) && /^websocket$/i.test(headers.upgrade ?? '');
      if (isOurs) io.engine.handleUpgrade(request, socket, head);
      return isOurs;
    },
  });

  function disconnectAll(): void {
    // A socket.io client reconnects only if the transport is closed, not the socket.
    for (const socket of io.sockets.sockets.values()) socket.conn.close();
  }

  return {
    release: pages.release,
    getConnectionCount: () => wires.size,
    emit: (event, body) => void io.emit(event, body),
    disconnectAll,
    async close() {
      isClosing = true;
      disconnectAll();
      for (
        const deadline = performance.now() + SHUTDOWN_GRACE_MS;
        io.sockets.sockets.size > 0 && performance.now() < deadline;
      ) {
        await setTimeout(10);
      }
      unmount();
      await close();
    },
  };
}
