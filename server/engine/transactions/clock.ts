import { uptime } from 'node:os';
import { nanoid } from 'nanoid';
import type { Store } from '../store/core/contract.ts';
import { SYSTEM } from '../store/open.ts';
import { computeNextHeartbeat, HEARTBEAT, type Heartbeat, OUTAGE_MS, TOLERANCE_MS } from './heartbeat.ts';
import { Transaction } from './transaction.ts';

export const HEARTBEAT_INTERVAL_MS = 500;

/** No outage is recorded within `OUTAGE_MS` of a heartbeat, so the last heartbeat is valid for almost that long. */
const HEARTBEAT_VALIDITY_MS = OUTAGE_MS - 200;

/** One instant, in milliseconds, on each of the engine's clocks. None follows a brief change of the system clock. */
export interface Timestamps {
  /** The date and time, as shown to players. */
  wall: number;
  /** For time limits in games. It never jumps, and it pauses during an outage. */
  game: number;
  /**
   * The date and time, for irreversible actions, such as deleting an old game or closing a day. It is `wall`, except
   * that after a long heartbeat gap it lags until the system clock has been stable for some minutes.
   */
  settled: number;
  /** The timers' clock, which advances with `settled` and never decreases. */
  timers: number;
}

export interface ClockChange {
  /** How long no server served. */
  outageMs: number;
  /** How far wall time has moved, beyond the time that has passed. */
  jumpMs: number;
}

/** Converts `gameTime` to wall time, assuming no further outage. */
export function toWallTime(gameTime: number, now: Timestamps): number {
  return gameTime + now.wall - now.game;
}

/** The time that all servers on a store agree on. Between heartbeats it runs on the process's monotonic clock. */
export class Clock {
  readonly serverId = nanoid(8);
  onChange: ((change: ClockChange) => void) | undefined;
  /** Called when the set of live servers changes, or the others had expired this server. */
  onServersChange: (() => void) | undefined;

  readonly #store: Store;
  readonly #monotonic: () => number;
  readonly #isServing: boolean;
  #heartbeat: Required<Heartbeat> = computeNextHeartbeat(undefined, {
    serverId: '',
    systemTime: Date.now(),
    countedTime: undefined,
  });
  /** The monotonic time of that heartbeat. */
  #heartbeatAt: number | undefined;
  #suspendedMs = 0;
  #pendingHeartbeat: Promise<void> | undefined;

  /** A clock that is not serving only reads the heartbeat, so it ends no outage. */
  constructor(store: Store, monotonic: () => number = () => performance.now(), isServing = true) {
    this.#isServing = isServing;
    this.#store = store;
    this.#monotonic = monotonic;
  }

  /** If false, there may have been an outage, and no transaction may run before `sendHeartbeat`. */
  get isCurrent(): boolean {
    return this.#heartbeatAt !== undefined && this.#monotonic() - this.#heartbeatAt < HEARTBEAT_VALIDITY_MS;
  }

  now(): Timestamps {
    return this.#getTimestamps(this.#monotonic());
  }

  isAlive(serverId: string): boolean {
    return serverId in this.#heartbeat.servers;
  }

  /** Returns the time once any earlier outage is recorded. A heartbeat in flight may itself predate an outage. */
  async waitUntilCurrent(): Promise<Timestamps> {
    while (!this.isCurrent) await this.sendHeartbeat();
    return this.now();
  }

  /** Records in the store that this server is live, and detects any outage. */
  sendHeartbeat(): Promise<void> {
    this.#pendingHeartbeat ??= this.#writeHeartbeat().finally(() => {
      this.#pendingHeartbeat = undefined;
    });
    return this.#pendingHeartbeat;
  }

  #getTimestamps(monotonic: number): Timestamps {
    const { at, lost, rewound, unsettled } = this.#heartbeat;
    const settled = at + Math.floor(monotonic) - Math.floor(this.#heartbeatAt ?? monotonic);
    return { wall: settled + unsettled, game: settled - lost, settled, timers: settled + rewound };
  }

  /** It retries by itself, not through `transact`, whose queue may be headed by a transaction that waits for this heartbeat. */
  async #writeHeartbeat(): Promise<void> {
    const tx = new Transaction(this.#store, SYSTEM);
    const [last] = await tx.get(HEARTBEAT);
    // Read after the heartbeat: a server that stalled would otherwise set the heartbeat back, and record a false outage.
    const systemTime = await this.#store.getTime();
    const heartbeatAt = this.#monotonic();
    // System uptime advances during suspend, and the monotonic clock does not.
    const suspendedMs = uptime() * 1000 - performance.now();
    const hasCounted = this.#heartbeatAt !== undefined && suspendedMs - this.#suspendedMs < OUTAGE_MS;
    const countedTime = hasCounted ? this.#getTimestamps(heartbeatAt).timers : undefined;
    const heartbeat = computeNextHeartbeat(last, { serverId: this.serverId, systemTime, countedTime });
    tx.put(HEARTBEAT, heartbeat);
    if (this.#isServing && (await tx.commit()) === 'conflict') return this.#writeHeartbeat();

    const wasListed = this.serverId in (last?.servers ?? {});
    const isFirst = this.#heartbeatAt === undefined;
    const [before, servers] = [this.#getTimestamps(heartbeatAt), formatServerIds(this.#heartbeat)];
    this.#heartbeat = heartbeat;
    this.#heartbeatAt = heartbeatAt;
    this.#suspendedMs = suspendedMs;
    if (isFirst) return;
    if (!wasListed || servers !== formatServerIds(heartbeat)) this.onServersChange?.();
    const after = this.#getTimestamps(heartbeatAt);
    const shiftMs = after.wall - after.game - (before.wall - before.game);
    const jumpMs = Math.abs(after.wall - before.wall) > TOLERANCE_MS ? after.wall - before.wall : 0;
    if (Math.abs(shiftMs) > TOLERANCE_MS) this.onChange?.({ outageMs: jumpMs === 0 ? shiftMs : 0, jumpMs });
  }
}

function formatServerIds({ servers }: Required<Heartbeat>): string {
  return Object.keys(servers).sort().join();
}
