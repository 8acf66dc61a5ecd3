/** Counts the commands in progress, so that other work can be done between them. */
export class Workload {
  #runningCount = 0;
  readonly #waiting = new Set<() => void>();

  get isIdle(): boolean {
    return this.#runningCount === 0;
  }

  begin(): void {
    this.#runningCount++;
  }

  end(): void {
    if (--this.#runningCount === 0) for (const wake of this.#waiting) wake();
  }

  /** Resolves once no command is in progress, or after `timeoutMs`. */
  waitUntilIdle(timeoutMs?: number): Promise<void> {
    return new Promise((resolve) => {
      if (this.isIdle) return resolve();
      const wake = (): void => {
        clearTimeout(timeout);
        this.#waiting.delete(wake);
        resolve();
      };
      const timeout = timeoutMs === undefined ? undefined : setTimeout(wake, timeoutMs);
      this.#waiting.add(wake);
    });
  }
}
