// A partition's named timers, which are one record in it.
import type { Key } from './records.ts';

export interface Timer {
  /** When it is due, by the timers' clock. While a server runs it, when another may try again. */
  at: number;
  /** The number of runs started since it was set. */
  attempts?: number;
  /** Identifies the run that holds the lease. */
  leaseId?: string;
}

export type Timers = Record<string, Timer>;

export const TIMERS: Key<Timers> = 'timers';

/** Returns `stored` with `delays` applied: undefined if no timer is left, and `stored` itself if nothing changes. */
export function applyTimerChanges(
  stored: Timers | undefined,
  delays: Iterable<[name: string, delayMs: number | undefined]>,
  time: number,
): Timers | undefined {
  const timers = { ...stored };
  for (const [name, delayMs] of delays) {
    if (delayMs === undefined) delete timers[name];
    else timers[name] = { at: Math.ceil(time + delayMs) };
  }
  if (Object.keys(timers).length === 0) return undefined;
  return JSON.stringify(timers) === JSON.stringify(stored) ? stored : timers;
}

export function getEarliestDeadline(timers: Timers | undefined): number | null {
  return timers ? Math.min(...Object.values(timers).map(({ at }) => at)) : null;
}
