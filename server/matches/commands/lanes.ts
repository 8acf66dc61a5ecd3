import { StoreUnavailable } from '../../engine/store/core/contract.ts';

/**
 * Runs this server's moves and deadlines of one match in order. Otherwise they would conflict and read the record again,
 * and a frequent deadline could starve a slow move.
 */
export class MatchLanes {
  readonly #tails = new Map<string, Promise<unknown>>();

  run<Result>(code: string, task: () => Promise<Result>): Promise<Result> {
    const result =
      this.#tails.get(code)?.then(task, (error) => {
        // Each waiting task would otherwise wait for a timeout of its own.
        if (error instanceof StoreUnavailable) throw error;
        return task();
      }) ?? task();
    const release = (): boolean => this.#tails.get(code) === result && this.#tails.delete(code);
    this.#tails.set(code, result);
    result.then(release, release);
    return result;
  }
}
