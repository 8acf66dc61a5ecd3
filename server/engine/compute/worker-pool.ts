// The one queue for CPU-heavy work. Cores belong to the process, so all servers in a process share it.
import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { createRateLimitRefusal } from '../limits/limit.ts';
import { type TaskCall, WORKER_URL } from './worker.ts';

export const MAX_PENDING_TASKS = 1000;
/** One core is left to the event loop. Threads keep the normal priority: at a lower one, a busy machine starves them. */
export const THREAD_COUNT = Math.max(1, Math.min(4, availableParallelism() - 1));
const IDLE_TIMEOUT_MS = 60_000;
const RETRY_AFTER_MS = 1000;

let pool: Piscina<TaskCall> | undefined;
let pendingCount = 0;
let referenceCount = 0;
let backgroundJobCount = 0;
const backgroundWaiters: (() => void)[] = [];

/**
 * Returns a function that runs `task` on a worker thread. `task` must be exported under its own name by the module at
 * `moduleUrl`, which is usually `import.meta.url`. Arguments, results and errors are copied by structured cloning.
 * The returned function rejects with `rate_limited` while the queue is full.
 */
export function defineTask<Args extends unknown[], Result>(
  moduleUrl: string,
  task: (...args: Args) => Result,
): (...args: Args) => Promise<Awaited<Result>> {
  return async (...args): Promise<Awaited<Result>> => {
    if (pendingCount >= MAX_PENDING_TASKS) throw createRateLimitRefusal('server_busy', RETRY_AFTER_MS);
    pool ??= createPool();
    pendingCount++;
    try {
      return await pool.run({ moduleUrl, exportName: task.name, args });
    } finally {
      pendingCount--;
    }
  };
}

/**
 * Runs `job`, which submits a long task, once fewer than `THREAD_COUNT` such jobs are running. A burst of them therefore
 * delays any other task by one job at most, and `job` can first check that its result is still needed.
 * Rejects with `rate_limited` while `MAX_PENDING_TASKS` jobs are pending.
 */
export async function runBackgroundJob<Result>(job: () => Promise<Result>): Promise<Result> {
  if (backgroundJobCount >= MAX_PENDING_TASKS) throw createRateLimitRefusal('server_busy', RETRY_AFTER_MS);
  if (++backgroundJobCount > THREAD_COUNT) await new Promise<void>((resolve) => backgroundWaiters.push(resolve));
  try {
    return await job();
  } finally {
    backgroundJobCount--;
    backgroundWaiters.shift()?.();
  }
}

/** Returns a function that releases the reference. Releasing the last one terminates the threads. */
export function retainWorkerPool(): () => Promise<void> {
  referenceCount++;
  return async () => {
    if (--referenceCount > 0) return;
    const releasedPool = pool;
    pool = undefined;
    await releasedPool?.destroy();
  };
}

function createPool(): Piscina<TaskCall> {
  return new Piscina({
    filename: WORKER_URL,
    minThreads: 0,
    maxThreads: THREAD_COUNT,
    idleTimeout: IDLE_TIMEOUT_MS,
  });
}
