import { setImmediate } from 'node:timers/promises';

/** Long-running work that yields at least every millisecond or so. */
export type Steps<Result> = Generator<void, Result, void>;

const SLICE_MS = 2;

/** Runs `steps` to completion, yielding to the event loop every `SLICE_MS`. */
export async function runInSlices<Result>(steps: Steps<Result>): Promise<Result> {
  for (;;) {
    await setImmediate();
    const deadline = performance.now() + SLICE_MS;
    do {
      const step = steps.next();
      if (step.done) return step.value;
    } while (performance.now() < deadline);
  }
}
