type Listener<Arguments extends unknown[]> = (...values: Arguments) => void;

/** A typed event emitter that is the same in Node and in browsers. */
export class EventEmitter<Events extends { [Name in keyof Events]: unknown[] }> {
  readonly #byName: { [Name in keyof Events]?: Set<Listener<Events[Name]>> } = {};

  /** Returns a function that removes the listener. */
  on<Name extends keyof Events>(name: Name, listener: Listener<Events[Name]>): () => void {
    const listeners = this.#byName[name] ?? new Set();
    this.#byName[name] = listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  protected emit<Name extends keyof Events>(name: Name, ...values: Events[Name]): void {
    for (const listener of this.#byName[name] ?? []) listener(...values);
  }
}
