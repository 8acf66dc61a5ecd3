// Schedules a tick's socket writes. Answers have priority, and frames use the remaining time.
import { availableParallelism } from 'node:os';
import { performance } from 'node:perf_hooks';
import { setImmediate } from 'node:timers/promises';
import type { Workload } from '../runtime/workload.ts';
import type { Output } from './viewers.ts';

/** A command that arrives during a slice waits for its end, so a slice usually takes under a tenth of a millisecond. */
const SLICE_WRITES = 8;

/** With a distant store some command is always in progress, so a pause ends after this long even then. */
const MAX_PAUSE_MS = 2;

/**
 * A tick is late if a pause timed out, or if at its present speed it would take longer than this. Its next slice then
 * takes about as long as the process was idle in the pause. On a single core that time is likely to be the store's,
 * so there only a pause that timed out counts.
 */
const LATE_MS = availableParallelism() > 1 ? 125 : Infinity;
const WRITES_PER_MS = 100;

/** With no idle time, a tick's writes are spread over this long, so that frames are at most 250 ms apart. */
const MAX_TICK_MS = 240;

/** A tick's progress at the end of a pause. */
interface Progress {
  sent: number;
  total: number;
  elapsedMs: number;
  /** The event loop's idle time during the pause. */
  idleMs: number;
  hasCommands: boolean;
}

/**
 * Flushes the outputs in slices, and pauses between them while commands are in progress. Those that await an answer come
 * last, since their packet is likely to share the answer's write.
 */
export async function flushBetweenCommands(outputs: Output[], workload: Workload): Promise<void> {
  const startedAt = performance.now();
  const total = outputs.length;
  const deferredOutputs: Output[] = [];
  for (let sent = flushSlice(outputs, 0, SLICE_WRITES, deferredOutputs); sent < total; ) {
    const idleBefore = performance.nodeTiming.idleTime;
    await setImmediate();
    if (!workload.isIdle) await workload.waitUntilIdle(MAX_PAUSE_MS);
    const elapsedMs = performance.now() - startedAt;
    const idleMs = performance.nodeTiming.idleTime - idleBefore;
    const endIndex = getNextSliceEnd({ sent, total, elapsedMs, idleMs, hasCommands: !workload.isIdle });
    sent = flushSlice(outputs, sent, endIndex, deferredOutputs);
  }
  for (const output of deferredOutputs) output.flush();
}

/** How many of the tick's writes should be done by the end of the next slice. */
export function getNextSliceEnd({ sent, total, elapsedMs, idleMs, hasCommands }: Progress): number {
  const isLate = hasCommands || sent < (total * elapsedMs) / LATE_MS;
  const extraWrites = Math.max(hasCommands ? 0 : SLICE_WRITES, isLate ? idleMs * WRITES_PER_MS : 0);
  return Math.ceil(Math.max(sent + extraWrites, (total * elapsedMs) / MAX_TICK_MS));
}

/** Returns the index of the next unprocessed entry in `outputs`. Those that await an answer go to `deferredOutputs`. */
function flushSlice(outputs: Output[], startIndex: number, endIndex: number, deferredOutputs: Output[]): number {
  const slice = outputs.slice(startIndex, endIndex);
  for (const output of slice) {
    if (output.awaitsAnswer) deferredOutputs.push(output);
    else output.flush();
  }
  return startIndex + slice.length;
}
