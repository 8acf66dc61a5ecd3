const MAX_STARTS_PER_ITERATION = 200;

/**
 * Limits the commands started per iteration of the event loop, and defers the rest. A command that has
 * started takes several times the memory of one that has not. If a whole backlog started at once, collecting that
 * garbage would slow the server so much that it never caught up.
 */
export class AdmissionQueue {
  readonly #waiting: (() => void)[] = [];
  #startedCount = 0;

  /** Returns a promise only if the command has to wait. */
  enter(): Promise<void> | undefined {
    if (this.#startedCount === MAX_STARTS_PER_ITERATION) return new Promise((resolve) => this.#waiting.push(resolve));
    if (++this.#startedCount === MAX_STARTS_PER_ITERATION) setImmediate(() => this.#startNextBatch());
    return undefined;
  }

  #startNextBatch(): void {
    const next = this.#waiting.splice(0, MAX_STARTS_PER_ITERATION);
    this.#startedCount = next.length;
    for (const start of next) start();
    if (next.length === MAX_STARTS_PER_ITERATION) setImmediate(() => this.#startNextBatch());
  }
}
