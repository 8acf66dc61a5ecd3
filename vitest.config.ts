import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    execArgv: ['--import', new URL('test/support/worker-loader.mjs', import.meta.url).href],
    // Generous, because tests wait for conditions: only a failing one ever takes this long.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000, interval: 20 }, requireAssertions: true },
    // Tests wait about as much as they compute.
    maxWorkers: 2 * Math.min(availableParallelism(), 4),
    // A worker loads the server once for all its files, so what a test has replaced is put back after it.
    isolate: false,
    restoreMocks: true,
    unstubGlobals: true,
  },
});
