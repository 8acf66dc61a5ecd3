/** The work that a server repeats for as long as it runs. A task never overlaps itself. */
export class PeriodicTasks {
  readonly #report: (error: unknown) => void;
  readonly #timers = new Set<NodeJS.Timeout>();
  readonly #running = new Set<Promise<unknown>>();
  readonly #abortController = new AbortController();
  /** Aborted by `stop`, so that a long task can end early. */
  readonly stopping: AbortSignal = this.#abortController.signal;

  constructor(report: (error: unknown) => void) {
    this.#report = report;
  }

  /** Starts `task` every `intervalMs`, or immediately after a run that took longer. */
  schedule(intervalMs: number, task: () => unknown, delayMs = intervalMs): void {
    if (this.stopping.aborted) return;
    const timer = setTimeout(
      async () => {
        this.#timers.delete(timer);
        const startedAt = performance.now();
        const run = Promise.resolve().then(task).catch(this.#report);
        this.#running.add(run);
        await run;
        this.#running.delete(run);
        this.schedule(intervalMs, task, Math.ceil(startedAt + intervalMs - performance.now()));
      },
      Math.max(1, delayMs),
    );
    this.#timers.add(timer);
  }

  async stop(): Promise<void> {
    this.#abortController.abort();
    for (const timer of this.#timers) clearTimeout(timer);
    await Promise.all(this.#running);
  }
}
