import { findProgram } from '../../scripts/find-program.mjs';
import { startProgram } from './program.ts';
import { createTempDirectory, findFreePort } from './scratch.ts';

/** A real Redis on a free port, which flushes every write to its append-only file unless `settings` say otherwise. */
export async function startRedis(settings = []) {
  const port = await findFreePort();
  const directory = createTempDirectory();
  const args = ['--port', port, '--bind', '127.0.0.1', '--dir', directory.path, '--save', '', '--appendonly', 'yes'];
  let databaseCount = 0;
  const redis = {
    port,
    url: `redis://127.0.0.1:${port}`,
    program: undefined,
    /** An empty store. */
    freshUrl: () => `${redis.url}/${++databaseCount}`,
    /** Also after `kill`, on the same port and data. */
    async start() {
      const allArgs = [...args, '--appendfsync', 'always', '--databases', 256, ...settings];
      redis.program = await startProgram(findProgram('redis-server'), allArgs, /Ready to accept/);
    },
    kill: () => redis.program.stop(),
    async stop() {
      await redis.kill();
      directory.remove();
    },
  };
  await redis.start();
  return redis;
}
