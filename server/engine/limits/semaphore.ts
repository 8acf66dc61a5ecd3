/**
 * Runs up to `capacity` tasks concurrently and queues the rest. A task's cost is known only after it has run, so
 * without this a sender could start any number of expensive ones before the first is charged.
 */
export class Semaphore {
  readonly #capacity: number;
  readonly #waiting: (() => void)[] = [];
  #taskCount = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** The number of running and queued tasks. */
  get taskCount(): number {
    return this.#taskCount;
  }

  /** Returns a promise only if the task must wait. In both cases it must call `release` when it ends. */
  acquire(): Promise<void> | undefined {
    return ++this.#taskCount > this.#capacity ? new Promise((resolve) => this.#waiting.push(resolve)) : undefined;
  }

  release(): void {
    const next = this.#taskCount-- > this.#capacity && this.#waiting.shift();
    // Yields to the event loop between tasks, even if they are synchronous.
    if (next) setImmediate(next);
  }
}
