import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { pino } from 'pino';
import { expect, onTestFinished } from 'vitest';
import { attachServer } from '../../server/app/server.ts';
import { retainWorkerPool } from '../../server/engine/compute/worker-pool.ts';
import { openStore, SYSTEM } from '../../server/engine/store/open.ts';
import { HEARTBEAT } from '../../server/engine/transactions/heartbeat.ts';
import { createBuiltInGames } from '../../server/games/list.ts';
import { connectBareSocket, connectPlayer } from './clients.ts';
import { transact } from './transact.ts';
import { reportUnchargedAccess } from './uncharged.ts';

// Keeps the threads from one test to the next, since starting one compiles its modules.
retainWorkerPool();

const PAGES = fileURLToPath(new URL('../../dist/web', import.meta.url));

/**
 * A real server in this process, stopped when the test ends. The test fails if it logs an error, or if a
 * command is not charged for its work.
 * `time.wrongBy` skews the system clock. Servers that share a store share one `time`.
 */
export async function startServer(
  storeSettings,
  { time = { ahead: 0 }, games = createBuiltInGames, ...settings } = {},
) {
  const store = await openStore(storeSettings, 'serve');
  const storeTime = store.getTime.bind(store);
  store.getTime = async () => (await storeTime()) + time.ahead + (time.wrongBy ?? 0);
  const errors = [];
  const log = pino({ level: 'error' }, { write: (line) => errors.push(line) });
  const monotonicTime = () => performance.now() + (time.down ?? 0);
  const http = createServer((_request, response) => response.writeHead(404).end());
  const running = await attachServer(http, store, {
    host: '127.0.0.1',
    pages: PAGES,
    games: reportUnchargedAccess(games, store, (fault) => errors.push(fault)),
    log,
    monotonicTime,
    ...settings,
  });
  await once(http.listen({ port: settings.port ?? 0, host: settings.host ?? '127.0.0.1', backlog: 4096 }), 'listening');
  const url = `http://127.0.0.1:${http.address().port}`;

  time.clocks ??= new Set();
  time.clocks.add(running.clock);

  let stopped;
  async function close() {
    time.clocks.delete(running.clock);
    http.close();
    await running.stop();
    http.closeAllConnections();
    await store.close();
  }
  const stop = () => {
    stopped ??= close();
    return stopped;
  };
  onTestFinished(async () => {
    await stop();
    if (errors.length > 0) expect.fail(errors.join(''));
  });

  async function sendHeartbeats() {
    // The first may be a heartbeat that had already read the time.
    for (const clock of time.clocks) await clock.sendHeartbeat().then(() => clock.sendHeartbeat());
  }

  return {
    url,
    store,
    time,
    stop,
    gauges: running.gauges,
    now: () => running.clock.now().wall,
    player: (options) => connectPlayer(url, options),
    socket: (options) => connectBareSocket(url, options),
    get: (path, init) => fetch(url + path, init),
    json: async (path) => (await fetch(url + path)).json(),
    /** Advances wall time but not game time. */
    async simulateOutage(ms) {
      time.ahead += ms;
      time.down = (time.down ?? 0) + ms;
      await sendHeartbeats();
    },
    /** Advances wall time and game time. */
    async advanceTime(ms) {
      await sendHeartbeats();
      time.ahead += ms;
      await transact(store, SYSTEM, async (tx) => {
        const [last] = await tx.get(HEARTBEAT);
        const servers = Object.entries(last.servers).filter(([id]) => [...time.clocks].some((c) => c.serverId === id));
        tx.put(HEARTBEAT, {
          ...last,
          at: last.at + ms,
          servers: Object.fromEntries(servers.map(([id, at]) => [id, at + ms])),
        });
      });
      await sendHeartbeats();
    },
  };
}
