// Loaded into a server with --import. It steps the machine's clock as that server sees it, both its own and Redis's,
// by the milliseconds in the file that CLOCK_STEP_FILE names.
import { readFileSync, watch } from 'node:fs';
import { dirname } from 'node:path';
import { RedisStore } from '../../dist/server/engine/store/redis/redis-store.js';

const file = process.env.CLOCK_STEP_FILE;
const readOffsetMs = () => Number(readFileSync(file, 'utf8'));
let stepMs = readOffsetMs();
watch(dirname(file), { persistent: false }, () => {
  stepMs = readOffsetMs();
});

const { now } = Date;
Date.now = () => now() + stepMs;

const { time } = RedisStore.prototype;
RedisStore.prototype.time = async function () {
  // Read on every call, since all servers see a step of Redis's clock at the same instant.
  return (await time.call(this)) + readOffsetMs();
};
