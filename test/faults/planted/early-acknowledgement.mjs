// A fault for the checker to find, loaded into a server with --import: a step is acknowledged before it is stored.
import { RedisStore } from '../../../dist/server/engine/store/redis/redis-store.js';

const { commit } = RedisStore.prototype;

RedisStore.prototype.commit = async function (change) {
  if (change.event?.type !== 'step') return commit.call(this, change);
  setTimeout(() => commit.call(this, change).catch(() => {}), 300);
  return Date.now();
};
