import { threadId } from 'node:worker_threads';
import { expect, test } from 'vitest';
import {
  defineTask,
  MAX_PENDING_TASKS,
  runBackgroundJob,
  THREAD_COUNT,
} from '../../../../server/engine/compute/worker-pool.ts';
import { throwErrorInPool, waitForFlagInPool } from './tasks.ts';

test('tasks run on other threads, and one beyond the queue limit is refused until there is room', async () => {
  const flag = new Int32Array(new SharedArrayBuffer(4));
  const pendingTasks = Array.from({ length: MAX_PENDING_TASKS, runBackgroundJob, THREAD_COUNT }, () =>
    waitForFlagInPool(flag),
  );
  await expect(waitForFlagInPool(flag)).rejects.toMatchObject({ reason: 'server_busy', retryAfterMs: 1000 });
  Atomics.store(flag, 0, 1);
  Atomics.notify(flag, 0);
  expect(await Promise.all(pendingTasks)).not.toContain(threadId);
  expect(await waitForFlagInPool(flag)).not.toBe(threadId);
});

test('a task that throws, or that its module does not export, rejects with the cause', async () => {
  await expect(throwErrorInPool('out of range')).rejects.toThrow('out of range');
  const runUnexported = defineTask(new URL('tasks.ts', import.meta.url).href, function unexported() {});
  await expect(runUnexported()).rejects.toThrow('must export the task "unexported"');
});

test('background jobs start in order, one per thread, and a rejected one frees its slot', async () => {
  const rejecters = [];
  const blockingJobs = Array.from({ length: THREAD_COUNT }, () =>
    runBackgroundJob(() => new Promise((_, reject) => rejecters.push(reject))),
  );
  const startedIndexes = [];
  const indexes = [...Array(MAX_PENDING_TASKS - THREAD_COUNT).keys()];
  const queuedJobs = indexes.map((index) => runBackgroundJob(async () => startedIndexes.push(index)));
  await expect(runBackgroundJob(async () => {})).rejects.toMatchObject({ reason: 'server_busy' });
  expect(startedIndexes).toEqual([]);
  for (const reject of rejecters) reject(new Error('failed'));
  await Promise.allSettled([...blockingJobs, ...queuedJobs]);
  expect(startedIndexes).toEqual(indexes);
});
