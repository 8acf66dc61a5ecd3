/**
 * Wraps `work` so that it has one run at a time per key. Calls during a run share the next run, so each gets the result
 * of a run that started after it, and any number of concurrent calls cost two runs. A run gets the arguments of the
 * first call that it serves.
 */
export function coalesceCalls<Result, Rest extends unknown[]>(
  work: (key: string, ...rest: Rest) => Promise<Result>,
): (key: string, ...rest: Rest) => Promise<Result> {
  const runs = new Map<string, { current: Promise<Result>; next?: Promise<Result> }>();

  function startRun(key: string, rest: Rest): Promise<Result> {
    const current = work(key, ...rest).finally(() => {
      if (!runs.get(key)?.next) runs.delete(key);
    });
    runs.set(key, { current });
    return current;
  }

  return (key, ...rest) => {
    const run = runs.get(key);
    if (!run) return startRun(key, rest);
    const startNextRun = (): Promise<Result> => startRun(key, rest);
    run.next ??= run.current.then(startNextRun, startNextRun);
    return run.next;
  };
}
