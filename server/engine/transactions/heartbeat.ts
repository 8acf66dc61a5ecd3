// The record by which all servers on a store agree on the time, and the rules that advance it.
import type { Key } from './records.ts';

/** A longer gap between heartbeats is an outage, during which game time does not advance. */
export const OUTAGE_MS = 2000;

/** A change of the system clock is accepted once it has lasted this long. */
export const SETTLE_MS = 3 * 60_000;

/** A smaller difference between the system clock and the heartbeat is not a clock change. */
export const TOLERANCE_MS = 1000;

/** After a start, only the system clock measures the gap. A gap up to this long is accepted at once. */
const TRUSTED_GAP_MS = 60_000;

/** Heartbeat timeout in game-time milliseconds. Expired servers are removed from `servers`. */
const SERVER_TIMEOUT_MS = 3000;

export interface Heartbeat {
  /** The settled time of the heartbeat. */
  at: number;
  /** Settled time minus game time: all outages and accepted changes of the clock so far. */
  lost: number;
  /** Timer time minus settled time: the sum of backward clock changes. */
  rewound?: number;
  /** The system clock minus settled time, while a change of it is not yet accepted. */
  skew?: number;
  /** The game time since which that skew has lasted. */
  skewSince?: number;
  /** Wall time minus settled time: a long gap before a start, which is shown at once and accepted later. */
  unsettled?: number;
  /** By server, the game time of its last heartbeat. */
  servers?: Record<string, number>;
}

export const HEARTBEAT: Key<Heartbeat> = 'heartbeat';

export interface Observation {
  serverId: string;
  /** The system clock of the store's host, which may have been changed. */
  systemTime: number;
  /** The timer time as this server has measured it since its last heartbeat. Undefined after a start or a suspend. */
  countedTime: number | undefined;
}

export function computeNextHeartbeat(last: Heartbeat | undefined, observation: Observation): Required<Heartbeat> {
  const { serverId, systemTime, countedTime } = observation;
  let {
    at,
    lost,
    rewound = 0,
    skew = 0,
    skewSince = 0,
    unsettled = 0,
    servers = {},
  } = last ?? { at: systemTime, lost: 0 };

  const gapMs = Math.max(0, countedTime === undefined ? systemTime - skew - at : countedTime - rewound - at);
  if (countedTime === undefined && gapMs > TRUSTED_GAP_MS) {
    unsettled += gapMs;
  } else {
    at += gapMs;
    if (gapMs > OUTAGE_MS) lost += gapMs;
  }

  const game = at - lost;
  if (Math.abs(systemTime - at - skew) > TOLERANCE_MS) skewSince = game;
  skew = systemTime - at;
  if (Math.abs(skew) > TOLERANCE_MS && game - skewSince >= SETTLE_MS) {
    at += skew;
    lost += skew;
    rewound += Math.max(0, -skew);
    skew = 0;
  }
  if (unsettled > skew + TOLERANCE_MS) unsettled = skew > TOLERANCE_MS ? skew : 0;

  const liveServers = Object.entries(servers).filter(([, heartbeatAt]) => game - heartbeatAt < SERVER_TIMEOUT_MS);
  servers = { ...Object.fromEntries(liveServers), [serverId]: game };
  return { at, lost, rewound, skew, skewSince, unsettled, servers };
}
