import { createServer, type IncomingMessage } from 'node:http';
import type { Logger } from 'pino';
import { Server, type Socket } from 'socket.io';
import { TOKEN_PATTERN } from '../../../shared/engine/bounds.ts';
import { COMMAND_REASONS } from '../../../shared/engine/reasons.ts';
import { createRefusal, Refusal, toWireError } from '../../../shared/engine/refusal.ts';
import type { Origins } from '../http/origins.ts';
import type { Sender } from '../limits/account.ts';
import { type Limits, MAX_MESSAGE_BYTES } from '../limits/limits.ts';
import { Bucket } from '../limits/token-bucket.ts';
import { type ErrorReporter, toRefusal } from '../registry/errors.ts';
import type { Identity } from './connection.ts';
import { checkHeartbeats, HEARTBEAT_CHECK_MS } from './pings.ts';
import { createShortPollMiddleware } from './short-polls.ts';
import { installThrottle } from './throttle.ts';
import type { EngineSocket, Wire } from './wire.ts';

/** A connection that has not authenticated is closed after this long. */
const CONNECT_TIMEOUT_MS = 10_000;

/** Anyone can send a refused origin, so its log messages are rate-limited. */
const ORIGIN_LOG_RATE = { burst: 5, perSecond: 0.1 };

const AUTHENTICATION_RETRY_MS = 2000;

export type ConnectionHandler = (socket: Socket, wire: Wire, identity: Identity) => void;

/** Returns the token of the request's player in place of the client's own, or throws. */
type Authenticate = (request: IncomingMessage) => Promise<string>;

interface Parts {
  origins: Origins;
  limits: Limits;
  onConnection: ConnectionHandler;
  authenticate: Authenticate | undefined;
  log: Logger;
  report: ErrorReporter;
  isStopping(): boolean;
}

export interface SocketServer {
  /** It is attached to no HTTP server: requests are passed to `io.engine`. */
  io: Server;
  /** Every open connection, by its engine.io id. */
  wires: ReadonlyMap<string, Wire>;
  /** Destroys the connections that are still open. */
  close(): Promise<void>;
}

/** Creates the socket.io server. It accepts only clients with a token and an allowed origin, within the limits. */
export function createSocketServer(parts: Parts): SocketServer {
  const { origins, limits, onConnection, authenticate, log, report, isStopping } = parts;
  const originLogBucket = new Bucket(ORIGIN_LOG_RATE);

  function isAllowed(request: IncomingMessage): boolean {
    if (origins.isAllowed(request)) return true;
    if (originLogBucket.getWaitMs(performance.now()) === 0) {
      originLogBucket.spend(performance.now(), 1);
      const hint =
        'If that is this site, have its proxy pass Host on, or give --public-url. If not, see --allow-origin.';
      const [origin, host] = [request.headers.origin, origins.getRequestHost(request)].map((text) =>
        text?.slice(0, 200),
      );
      log.warn({ origin, host, hint }, 'origin refused');
    }
    return false;
  }

  const io = new Server(createServer(), {
    connectTimeout: CONNECT_TIMEOUT_MS,
    serveClient: false,
    maxHttpBufferSize: MAX_MESSAGE_BYTES,
    // CORS does not cover WebSocket, so the origin is checked here. CORS applies the same check to polling.
    allowRequest: (request, callback) =>
      isStopping()
        ? callback('This server is stopping.', false)
        : callback('Pages of that site may not connect: see --allow-origin.', isAllowed(request)),
    cors: (request, callback) => callback(null, { origin: origins.isAllowed(request as IncomingMessage) }),
  });

  const wires = new Map<string, Wire>();
  const heartbeat = setInterval(() => checkHeartbeats(wires.values()), HEARTBEAT_CHECK_MS).unref();
  io.engine.use(createShortPollMiddleware(wires));
  const createWire = installThrottle(io.engine);

  // Connections are counted before authentication, since an idle one uses as much memory.
  const pendingConnections = new WeakMap<EngineSocket, { wire: Wire; sender: Sender; refusal?: Refusal }>();
  io.engine.on('connection', (engineSocket: EngineSocket) => {
    const sender = limits.getSender(origins.getClientAddress(engineSocket.request));
    const refusal = limits.connect(sender);
    const wire = createWire(engineSocket);
    pendingConnections.set(engineSocket, { wire, sender, refusal });
    wires.set(wire.id, wire);
    engineSocket.once('close', () => {
      wires.delete(wire.id);
      if (!refusal) limits.disconnect(sender);
    });
  });

  async function identifyPlayer({ conn, handshake, request }: Socket): Promise<string> {
    const { token, bot } = handshake.auth;
    const refusal = pendingConnections.get(conn)?.refusal;
    if (refusal) throw refusal;
    if (typeof (bot ?? false) !== 'boolean') throw createRefusal(COMMAND_REASONS, 'invalid_field', { field: 'bot' });
    if (authenticate) return authenticate(request);
    if (typeof token === 'string' && TOKEN_PATTERN.test(token)) return token;
    throw createRefusal(COMMAND_REASONS, 'invalid_token');
  }

  io.use((socket, next) =>
    identifyPlayer(socket).then(
      (token) => {
        socket.data.token = token;
        next();
      },
      (error) => {
        const refusal = toWireError(toRefusal(error, report));
        // An authentication that failed, rather than refused, may succeed later.
        const data = error instanceof Refusal ? refusal : { ...refusal, retryAfterMs: AUTHENTICATION_RETRY_MS };
        next(Object.assign(new Error(data.message), { data }));
        setImmediate(() => socket.conn.close());
      },
    ),
  );

  io.on('connection', (socket) => {
    const pending = pendingConnections.get(socket.conn);
    // Each connection authenticates once. Otherwise it could create identities without limit.
    pendingConnections.delete(socket.conn);
    if (!pending) return void socket.conn.close(true);
    const bot = socket.handshake.auth.bot === true;
    onConnection(socket, pending.wire, {
      token: socket.data.token,
      bot,
      addressAccount: pending.sender.addressAccount,
    });
  });

  function close(): Promise<void> {
    clearInterval(heartbeat);
    for (const wire of wires.values()) wire.drop();
    return io.close();
  }
  return { io, wires, close };
}
