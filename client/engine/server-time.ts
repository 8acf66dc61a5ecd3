/** The device's clock may differ from its monotonic one by this much without having jumped. */
const MAX_DRIFT_MS = 1000;

/**
 * The server's time, extrapolated from its last `hello` by the monotonic clock, which nobody can set. That clock stops
 * on a device that sleeps, and only the server can tell a sleep from a correction of the device's clock.
 */
export class ServerTime {
  #offset = Date.now() - performance.now();
  #deviceOffset = this.#offset;

  now(): number {
    return Math.round(performance.now() + this.#offset);
  }

  set(serverTime: number): void {
    this.#offset = serverTime - performance.now();
    this.#deviceOffset = Date.now() - performance.now();
  }

  /** Whether the device may have slept since the server last sent the time. */
  get mayHaveDrifted(): boolean {
    return Date.now() - performance.now() - this.#deviceOffset > MAX_DRIFT_MS;
  }
}
