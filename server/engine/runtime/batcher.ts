const MAX_BATCH = 500;

interface Waiting<Job, Result> {
  job: Job;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Lets jobs that arrive together travel together, one batch at a time. If a batch fails, so do all of its jobs. */
export class Batcher<Job, Result> {
  readonly #run: (jobs: Job[]) => Promise<Result[]>;
  readonly #waiting: Waiting<Job, Result>[] = [];
  #isBusy = false;

  constructor(run: (jobs: Job[]) => Promise<Result[]>) {
    this.#run = run;
  }

  add(job: Job): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ job, resolve, reject });
      if (this.#isBusy) return;
      this.#isBusy = true;
      setImmediate(() => this.#send());
    });
  }

  async #send(): Promise<void> {
    const batch = this.#waiting.splice(0, MAX_BATCH);
    try {
      const results = await this.#run(batch.map(({ job }) => job));
      batch.forEach(({ resolve }, index) => void resolve(results[index] as Result));
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
    // The next batch leaves at once, so that the store works on it while this one's players are answered.
    this.#isBusy = this.#waiting.length > 0;
    if (this.#isBusy) void this.#send();
  }
}
