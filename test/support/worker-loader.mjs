// Preloaded by vitest, and inherited by worker threads, which load the TypeScript sources without vitest's help.
import { isMainThread } from 'node:worker_threads';

if (!isMainThread) (await import('tsx/esm/api')).register();
