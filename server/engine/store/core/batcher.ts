import { Batcher } from '../../runtime/batcher.ts';
import { getErrorMessage } from '../../runtime/operator-error.ts';
import { STORE_TIMEOUT_MS, StoreUnavailable } from './contract.ts';

const TIMEOUT_MESSAGE = 'The store is not answering.';

/**
 * Creates a `Batcher` of store operations. A batch that fails or exceeds `STORE_TIMEOUT_MS` throws `StoreUnavailable`.
 */
export function createStoreBatcher<Job, Result>(sendBatch: (jobs: Job[]) => Promise<Result[]>): Batcher<Job, Result> {
  let isTimedOut = false;
  return new Batcher(
    (jobs) =>
      new Promise((resolve, reject) => {
        const fail = (error: unknown): void => reject(new StoreUnavailable(getErrorMessage(error)));
        // Queueing behind a batch that has timed out would only grow memory and delay the error.
        if (isTimedOut) return fail(TIMEOUT_MESSAGE);
        const timeout = setTimeout(() => {
          isTimedOut = true;
          fail(TIMEOUT_MESSAGE);
        }, STORE_TIMEOUT_MS);
        function clearTimedOut(): void {
          clearTimeout(timeout);
          isTimedOut = false;
        }
        const pending = sendBatch(jobs);
        pending.then(clearTimedOut, clearTimedOut);
        pending.then(resolve, fail);
      }),
  );
}
