// A fault for the checker to find, loaded into a server with --import: every guess is stored, whatever has changed.
import { RedisStore } from '../../../dist/server/engine/store/redis/redis-store.js';

const { commit } = RedisStore.prototype;

RedisStore.prototype.commit = function (change) {
  const hasGuess = change.writes.some(([, record]) => record?.includes('"guess":'));
  return commit.call(this, hasGuess ? { ...change, checks: [] } : change);
};
