import { afterAll, beforeAll, describe, onTestFinished } from 'vitest';
import { startRedis } from './redis.ts';
import { createTempDirectory } from './scratch.ts';

/** Returns a function that makes the settings of an empty store, for one test. */
export function useEmbedded() {
  return () => {
    const directory = createTempDirectory();
    onTestFinished(directory.remove);
    return { data: directory.path };
  };
}

/** The same, in a Redis that runs for as long as the enclosing suite. */
export function useRedis() {
  let redis;
  beforeAll(async () => {
    redis = await startRedis();
  });
  afterAll(() => redis.stop());
  return () => ({ redis: redis.freshUrl() });
}

export function describeOnBothStores(suite) {
  describe('on the embedded store', () => suite(useEmbedded()));
  describe('on Redis', () => suite(useRedis()));
}
