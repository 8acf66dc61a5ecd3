import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that lives outside components. */
export interface Observable<Value> {
  get(): Value;
  set(value: Value): void;
  /** A hook that returns the value, and re-renders the component when it changes. */
  use(): Value;
}

export function createObservable<Value>(initial: Value): Observable<Value> {
  let value = initial;
  const listeners = new Set<(value: Value) => void>();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of listeners) listener(next);
    },
    use() {
      const [, listener] = useState(value);
      useLayoutEffect(() => {
        listeners.add(listener);
        listener(value);
        return () => void listeners.delete(listener);
      }, []);
      return value;
    },
  };
}
