import { threadId } from 'node:worker_threads';
import { defineTask } from '../../../../server/engine/compute/worker-pool.ts';

/** Blocks its thread until `flag[0]` is nonzero. */
export function waitForFlag(flag) {
  Atomics.wait(flag, 0, 0, 30_000);
  return threadId;
}

export function throwError(message) {
  throw new RangeError(message);
}

export const waitForFlagInPool = defineTask(import.meta.url, waitForFlag);
export const throwErrorInPool = defineTask(import.meta.url, throwError);
