import { IDLE_TIMEOUT_MS, PING_AFTER_MS } from '../../../shared/engine/heartbeat.ts';
import type { Wire } from './wire.ts';

/** Short, so that pings are spread over time. The silence timeouts are multiples of it. */
export const HEARTBEAT_CHECK_MS = 250;

const PROBE_TIMEOUT_MS = 2000;

/**
 * Pings idle connections and drops those that do not reply. Unlike engine.io's heartbeat, it sends nothing on an active
 * connection. It counts checks instead of time, so a stalled server does not drop its clients.
 */
export function checkHeartbeats(wires: Iterable<Wire>): void {
  for (const wire of wires) {
    const silentMs = ++wire.silentChecks * HEARTBEAT_CHECK_MS;
    if (silentMs === PING_AFTER_MS) wire.sendControl('ping');
    else if (silentMs === IDLE_TIMEOUT_MS) wire.drop();
  }
}

/** Pings a connection now. It is dropped unless it sends something within `PROBE_TIMEOUT_MS`. */
export function probeConnection(wire: Wire): void {
  wire.silentChecks = Math.max(wire.silentChecks, (IDLE_TIMEOUT_MS - PROBE_TIMEOUT_MS) / HEARTBEAT_CHECK_MS);
  wire.sendControl('ping');
}
