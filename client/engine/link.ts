import { io, type Socket } from 'socket.io-client';
import type { EventBody } from '../../shared/engine/events.ts';
import { IDLE_TIMEOUT_MS } from '../../shared/engine/heartbeat.ts';
import { fromWireError, type Refusal, type WireError } from '../../shared/engine/refusal.ts';
import { EventEmitter } from './event-emitter.ts';
import { Outbox } from './outbox.ts';
import { Transports } from './transports.ts';

/** How long to stay with a server that has lost its store, before trying for another that may still have it. */
const STORE_TIMEOUT_MS = 5000;

/** How long a new WebSocket may be idle before polling is tried. Some proxies neither forward nor refuse one. */
const WEBSOCKET_TIMEOUT_MS = 4000;

/** Idle time is counted in checks and not by the clock, so a tab that was frozen first reads what has arrived. */
const IDLE_CHECK_MS = 500;

/** The delay before reconnecting doubles from the minimum to the maximum. */
const MIN_BACKOFF_MS = 100;
const MAX_BACKOFF_MS = 750;

/** `reconnecting` also covers a server that is up while its store is unavailable. */
export type Status = 'connecting' | 'online' | 'reconnecting' | 'closed';

/**
 * Why a client is not online. With `server`, the server refuses connections or has lost its store. With `network`,
 * the device is offline or receives nothing, so games may be continuing without it.
 */
export type Outage = 'network' | 'server';

interface LinkEvents {
  status: [status: Status];
  /** The status, the outage or the waiting commands have changed. */
  change: [];
  hello: [hello: EventBody<'hello'>];
  /** A server can be reached again, and anything may have happened meanwhile. */
  resume: [];
}

/** One connection, from its first packet to its last. */
interface Attempt {
  idleMs: number;
  idleTimer: ReturnType<typeof setInterval>;
  /** The last stage that it has reached. */
  stage: 'opening' | 'connected' | 'answered';
}

/** What a browser has and Node may not. */
const device = globalThis as {
  navigator?: { onLine?: boolean };
  addEventListener?(event: string, listener: () => void): void;
  removeEventListener?(event: string, listener: () => void): void;
};

/** After these events a connection is likely to succeed, so they cut the backoff short. */
const RECONNECT_EVENTS = ['online', 'visibilitychange'];

/** Keeps a socket connected to a server that can serve, and reports its status. */
export class Link extends EventEmitter<LinkEvents> {
  readonly socket: Socket;
  readonly outbox: Outbox;
  readonly #transports = new Transports();
  #status: Status = 'connecting';
  #outage: Outage | undefined;
  #isClockStopped = false;
  #isStoreUnavailable = false;
  #attempt: Attempt | undefined;
  #backoffMs = MIN_BACKOFF_MS;
  #retryTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(url: string, auth: { token: string; bot?: boolean }, extraHeaders?: Record<string, string>) {
    super();
    // socket.io would take the URL's path for a namespace.
    const [, origin, path] = /^((?:\w*:?\/\/)?[^/?#]*)([^?#]*?)\/*(?:[?#]|$)/.exec(url) ?? [];
    const options = {
      auth,
      extraHeaders,
      path: `${path}/socket.io`,
      forceNew: true,
      autoConnect: false,
      reconnection: false,
    };
    this.socket = io(origin || undefined, options);
    this.socket.io.timeout(false);
    this.outbox = new Outbox(this.socket, {
      onAnswer: (serving) => this.#handleAnswer(serving),
      onTimeout: () => this.#handleTimeout(),
      onChange: () => this.emit('change'),
    });
    this.socket
      .on('hello', (hello: EventBody<'hello'>) => this.#handleHello(hello))
      .on('store', ({ available }: EventBody<'store'>) =>
        available ? this.#handleResume() : this.#handleStoreUnavailable(),
      )
      .on('connect_error', (error: Error & { data?: WireError }) => error.data && this.#handleRefusal(error.data));
    for (const event of RECONNECT_EVENTS) device.addEventListener?.(event, this.#reconnectIfDisconnected);
    this.reconnect();
  }

  get status(): Status {
    return this.#status;
  }

  /** Undefined while online, and for the moment after a connection ends in which the cause is not yet known. */
  get outage(): Outage | undefined {
    return this.#outage;
  }

  /** True while the connected server reports that its store is unavailable. A failed connection proves no outage. */
  get isClockStopped(): boolean {
    return this.#isClockStopped;
  }

  close(reason?: Refusal): void {
    for (const event of RECONNECT_EVENTS) device.removeEventListener?.(event, this.#reconnectIfDisconnected);
    clearTimeout(this.#retryTimer);
    this.outbox.close(reason);
    this.#disconnect();
    this.#setStatus('closed');
  }

  readonly #reconnectIfDisconnected = (): void => {
    if (!this.#attempt) this.reconnect();
  };

  /** Opens a new connection at once, in place of any that there is. */
  reconnect(): void {
    clearTimeout(this.#retryTimer);
    this.#disconnect();
    Object.assign(this.socket.io.opts, this.#transports.options);
    const { engine } = this.socket.connect().io;
    const checkIdleTime = (): void => {
      attempt.idleMs += IDLE_CHECK_MS;
      const isNewWebSocket = attempt.stage === 'opening' && engine.transport.name === 'websocket';
      if (attempt.idleMs >= (isNewWebSocket ? WEBSOCKET_TIMEOUT_MS : IDLE_TIMEOUT_MS)) this.#handleTimeout();
    };
    const attempt: Attempt = { idleMs: 0, idleTimer: setInterval(checkIdleTime, IDLE_CHECK_MS), stage: 'opening' };
    this.#attempt = attempt;
    engine
      .on('packet', ({ type }) => {
        // A ping in place of `hello` shows that the server receives nothing.
        if (type !== 'ping' || attempt.stage !== 'opening') attempt.idleMs = 0;
      })
      .on('upgrade', (transport) => this.#transports.recordTransport(transport))
      .on(
        'close',
        (_reason, error) =>
          attempt === this.#attempt && this.#handleClose(attempt, this.#getOutageCause(attempt, error)),
      );
  }

  #disconnect(): void {
    clearInterval(this.#attempt?.idleTimer);
    this.#attempt = undefined;
    // socket.io leaves a transport that is still opening as it is, and a proxy may keep it open indefinitely.
    this.socket.disconnect().io.engine?.transport.close();
  }

  /** Reconnects after `ms` to twice `ms`, so that clients do not all reconnect at once. */
  #scheduleReconnect(ms: number): void {
    clearTimeout(this.#retryTimer);
    if (this.#status !== 'closed') this.#retryTimer = setTimeout(() => this.reconnect(), ms * (1 + Math.random()));
  }

  /** Closes a connection that has timed out. */
  #handleTimeout(): void {
    const attempt = this.#attempt;
    if (!attempt) return;
    // A WebSocket that never opens may be blocked by a proxy, which does not imply a network outage.
    const isFiltered = attempt.stage === 'opening' && this.#transports.strategy === 'websocket';
    this.#handleClose(attempt, isFiltered ? this.#outage : 'network');
    this.#disconnect();
  }

  #handleClose({ stage, idleTimer }: Attempt, outage: Outage | undefined): void {
    clearInterval(idleTimer);
    this.#attempt = undefined;
    const wasWebSocket = this.socket.io.engine.transport.name === 'websocket';
    if (stage === 'opening') this.#transports.strategy = wasWebSocket ? 'upgrade' : 'websocket';
    // A proxy that forwards `hello` and then drops packets would pass an upgrade's probe too.
    else if (stage === 'connected' && wasWebSocket && this.outbox.awaitsAnswer) this.#transports.strategy = 'polling';
    this.#scheduleReconnect(this.#backoffMs);
    this.#backoffMs = Math.min(2 * this.#backoffMs, MAX_BACKOFF_MS);
    this.#setStatus(this.#status === 'connecting' ? 'connecting' : 'reconnecting', outage);
  }

  /** A failing network can also produce connection errors, so only an HTTP status overrides an earlier cause. */
  #getOutageCause({ stage }: Attempt, error: unknown): Outage | undefined {
    if (device.navigator?.onLine === false) return 'network';
    if (Number((error as { description?: unknown } | undefined)?.description) >= 400) return 'server';
    return this.#outage ?? (stage === 'opening' ? 'server' : undefined);
  }

  #handleHello(hello: EventBody<'hello'>): void {
    if (!this.#attempt) return;
    this.#attempt.stage = 'connected';
    this.#backoffMs = MIN_BACKOFF_MS;
    this.#transports.recordTransport(this.socket.io.engine.transport);
    this.emit('hello', hello);
    this.#handleResume();
  }

  #handleAnswer(isServing: boolean): void {
    if (!this.#attempt) return;
    this.#attempt.stage = 'answered';
    if (isServing && !this.#isStoreUnavailable) this.#setStatus('online');
    else this.#setStatus('reconnecting', 'server', true);
  }

  #handleResume(): void {
    if (!this.#attempt) return;
    clearTimeout(this.#retryTimer);
    this.#isStoreUnavailable = false;
    this.emit('resume');
    this.#setStatus('online');
  }

  #handleStoreUnavailable(): void {
    this.#isStoreUnavailable = true;
    this.#scheduleReconnect(STORE_TIMEOUT_MS);
    this.#setStatus('reconnecting', 'server', true);
  }

  /** The server has refused the handshake, permanently or until `retryAfterMs`. */
  #handleRefusal(error: WireError): void {
    this.#disconnect();
    if (error.retryAfterMs === undefined) this.close(fromWireError(error));
    else this.#scheduleReconnect(error.retryAfterMs);
  }

  #setStatus(status: Status, outage?: Outage, isClockStopped = false): void {
    const before = this.#status;
    const isUnchanged = before === status && this.#outage === outage && this.#isClockStopped === isClockStopped;
    if (before === 'closed' || isUnchanged) return;
    this.#status = status;
    this.#outage = outage;
    this.#isClockStopped = isClockStopped;
    if (before !== status) this.emit('status', status);
    this.emit('change');
  }
}
