import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { EXECUTABLE } from '../support/executable.ts';
import { startProgram } from '../support/program.ts';
import { startRedis } from '../support/redis.ts';
import { createTempDirectory, findFreePort } from '../support/scratch.ts';
import { createColyseusDriver, createMatchDriver, createMazeDriver } from './drivers.ts';
import { getSum } from './statistics.ts';

const MAZEMIND = [EXECUTABLE, 'serve', '--host', '127.0.0.1'];
const MATCH_SERVER = [fileURLToPath(new URL('match-server.mjs', import.meta.url))];
const COLYSEUS = [fileURLToPath(new URL('peers/colyseus.mjs', import.meta.url))];

const CONTENDERS = {
  redis: { args: MAZEMIND, driver: createMazeDriver, usesRedis: true },
  embedded: { args: MAZEMIND, driver: createMazeDriver },
  match: { args: MATCH_SERVER, driver: createMatchDriver, usesRedis: true },
  colyseus: { args: COLYSEUS, driver: createColyseusDriver, usesRedis: true },
};

/** The server and Redis share one core, and the generator has the other. */
export const CORES = { server: '0', generator: '1' };

export function pinProcess(pid, cores) {
  execFileSync('taskset', ['--all-tasks', '--cpu-list', '--pid', cores, String(pid)]);
}

/** Runs `measure` against fresh processes of one contender, and stops them afterwards. `prepare` may fill the store. */
export async function withContender(name, { largestMaze = 1, profile, prepare, env: extraEnv }, measure) {
  const { args, driver, usesRedis } = CONTENDERS[name];
  const dataDirectory = createTempDirectory();
  const redis = usesRedis ? await startRedis(['--appendfsync', 'always']) : undefined;
  let server;
  try {
    if (redis) pinProcess(redis.program.pid, CORES.server);
    await prepare?.({ redis: redis?.url, data: dataDirectory.path });
    const port = await findFreePort();
    const env = {
      NODE_ENV: 'production',
      PORT: port,
      REDIS_URL: redis?.url ?? '',
      MAZEMIND_SENTINELS: '',
      MAZEMIND_DATA: dataDirectory.path,
      MAZE_SIZE: largestMaze,
      ...extraEnv,
    };
    const flags = profile ? ['--cpu-prof', `--cpu-prof-dir=${profile}`] : [];
    const command = ['--cpu-list', CORES.server, process.execPath, ...flags, ...args];
    server = await startProgram('taskset', command, /is listening/, { env });
    const url = `http://127.0.0.1:${port}`;
    const programs = redis ? [server, redis.program] : [server];
    return await measure({
      url,
      driver: driver([url]),
      cpu: () => getSum(programs.map(({ pid }) => getCpuMicroseconds(pid))),
    });
  } finally {
    await server?.stop(profile ? 'SIGINT' : 'SIGKILL');
    await redis?.stop();
    dataDirectory.remove();
  }
}

/** User and kernel time of all threads, in microseconds. Linux counts it in hundredths of a second. */
function getCpuMicroseconds(pid) {
  const [user, kernel] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  return (Number(user) + Number(kernel)) * 10_000;
}
