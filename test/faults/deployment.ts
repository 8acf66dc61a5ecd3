// The documented deployment, and each fault that the long run injects.
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startServerProcess } from '../support/executable.ts';
import { createTempDirectory } from '../support/scratch.ts';
import { startClassroom } from './classroom.ts';
import { waitUntil } from './players.ts';
import { startCaddy } from './proxies.ts';
import { sendRedisCommand } from './redis-command.ts';
import { getReplicationInfo, startFailoverGroup } from './sentinels.ts';

const HOUR_MS = 3_600_000;
const LAG_MS = 2000;
const ELECTION_MS = 2500;
const STEPPED_CLOCK = new URL('stepped-clock.mjs', import.meta.url).href;

/** Three servers behind Caddy, on a primary with two replicas and three Sentinels. */
export async function startDeployment() {
  const directory = createTempDirectory();
  const clockFile = join(directory.path, 'step');
  function stepClock(ms) {
    writeFileSync(`${clockFile}.new`, String(ms));
    renameSync(`${clockFile}.new`, clockFile);
  }
  stepClock(0);

  const group = await startFailoverGroup();
  const args = ['--redis', group.store.redis, '--sentinels', group.store.sentinels, '--trust-proxy'];
  const options = { nodeArgs: ['--import', STEPPED_CLOCK], env: { CLOCK_STEP_FILE: clockFile } };
  const servers = await Promise.all([1, 2, 3].map(() => startServerProcess(args, options)));
  const caddy = await startCaddy(servers);
  const pastErrors = [];
  const bystanderLatencies = [];

  const stopServer = (signal) => async () => {
    // The one that has run longest has the most players. A newly started one may have none.
    const server = servers.shift();
    servers.push(server);
    await server.kill(signal);
    pastErrors.push(...listErrors(server));
    return server.start;
  };

  /** The step stays through the kills that follow, until the next. */
  const setClock = (ms) => async () => {
    stepClock(ms);
    await sleep(1000);
  };

  const withPrimary = (fault) => async () => fault(await group.findPrimary());

  const createTimedFault = (ms, begin, end) =>
    withPrimary(async (primary) => {
      await begin(primary);
      await sleep(ms);
      await end(primary);
    });

  const limitMemory = (bytes) => (primary) => sendRedisCommand(primary, 'config', 'set', 'maxmemory', bytes);
  const signal = (name) => (primary) => primary.program.signal(name);

  return {
    url: caddy.url,
    store: group.store,
    ports: servers.map(({ port }) => port),
    waitUntilHealthy: group.waitUntilHealthy,
    bystanderLatencies,
    listErrors: () => [...pastErrors, ...servers.flatMap(listErrors)],
    /** Each resolves at the fault's end. It may give a function that replaces what it killed: play must resume before that. */
    faults: {
      'kill -9 of a server': stopServer('SIGKILL'),
      'SENTINEL FAILOVER': withPrimary(async (primary) => {
        await sendRedisCommand(group.sentinels[0], 'sentinel', 'failover', 'games');
        await group.waitForFailover(primary);
      }),
      'clock an hour back': setClock(-HOUR_MS),
      'SIGTERM to a server': stopServer('SIGTERM'),
      'clock a day ahead': setClock(24 * HOUR_MS),
      'Redis restarted': createTimedFault(1000, (primary) => primary.kill(), restartPrimary),
      'clock corrected': setClock(0),
      'Redis out of memory': createTimedFault(2000, limitMemory(1), limitMemory(0)),
      'Redis frozen for 3 s': createTimedFault(3000, signal('SIGSTOP'), signal('SIGCONT')),
      'subscriptions cut': withPrimary((primary) =>
        sendRedisCommand(primary, 'client', 'kill', 'type', 'pubsub', 'user', 'mazemind').then(() => {}),
      ),
      'Redis killed and replaced': withPrimary(async (primary) => {
        await primary.kill();
        await group.waitForFailover(primary);
        return primary.start;
      }),
      'lagging replica, then primary killed': withPrimary(async (primary) => {
        const [current, lagging] = group.nodes.filter((node) => node !== primary);
        const reconnect = await group.disconnectReplica(primary, lagging);
        await sleep(LAG_MS);
        await primary.kill();
        // The replica that has every write is unreachable when the Sentinels would choose one.
        await sleep(group.downAfterMs - 500);
        current.program.signal('SIGSTOP');
        await sleep(ELECTION_MS);
        current.program.signal('SIGCONT');
        await restartPrimary(primary);
        return reconnect;
      }),
      async 'a class starts 300 games'() {
        const { latency, deleteGames } = await startClassroom(caddy.url);
        bystanderLatencies.push(latency);
        return deleteGames;
      },
    },
    async stop() {
      await Promise.all([caddy.stop(), ...servers.map((server) => server.kill()), group.stop()]);
      directory.remove();
    },
  };
}

/** Resolves once the primary has a replica, and so accepts writes. */
async function restartPrimary(primary) {
  await primary.start();
  await waitUntil('a replica', async () => /min_slaves_good_slaves:[1-9]/.test(await getReplicationInfo(primary)), 50);
}

function listErrors({ program }) {
  return program.stderr.split('\n').filter((line) => line && !/^\{"level":"(info|warn)"/.test(line));
}
