// The entry point of the worker pool's threads.

/** This module's URL, which ends in `.js` once it is compiled. */
export const WORKER_URL = import.meta.url;

export interface TaskCall {
  moduleUrl: string;
  exportName: string;
  args: unknown[];
}

export default async function runTask({ moduleUrl, exportName, args }: TaskCall): Promise<unknown> {
  const task = (await import(moduleUrl))[exportName];
  if (typeof task !== 'function') throw new TypeError(`${moduleUrl} must export the task "${exportName}".`);
  return task(...args);
}
