// MAZEMIND_LEAKS=full runs the size that docs/operating.md describes.
import { Redis } from 'ioredis';
import { expect, test } from 'vitest';
import { buildMaze } from '../shared/games/maze/plans.ts';
import { toStoreArgs } from '../support/executable.ts';
import { startInspectedServer } from '../support/inspected-server.ts';
import { connectRawSocket, forwardedFrom } from '../support/raw-socket.ts';
import { findFreePort } from '../support/scratch.ts';
import { describeOnBothStores } from '../support/stores.ts';

const IS_FULL = process.env.MAZEMIND_LEAKS === 'full';
const GAMES = IS_FULL ? 2000 : 150;
/** These compile the hot code, and at full size fill the bounded cache of mazes' plans. */
const WARM_UP_GAMES = IS_FULL ? 7500 : 150;
const CONNECTIONS_PER_GAME = 10;
const CONCURRENT_GAMES = 10;
const ADDRESSES = 100;

/** At full size, 50 bytes a connection. */
const HEAP_SLACK = 1_000_000;

const definition = buildMaze('E1 W0$50');

/** Each has one connection make the game and a second play it, and returns how the rest can watch. */
const KINDS = [
  async (first, second) => {
    const { maze } = await first('maze.create', { definition });
    await second('maze.enter', { maze, name: 'Bob' });
    await second('maze.move', { maze, direction: 'E', step: 1 });
    return ['maze.look', { maze }];
  },
  async (first, second) => {
    const { race } = await first('race.create', { name: 'Ada' });
    await second('race.join', { race, name: 'Bob' });
    await second('race.resign', { race });
    return ['race.look', { race }];
  },
  async (first, second) => {
    const { party } = await first('party.create');
    await second('party.join', { party, name: 'Bob' });
    const { maze } = await first('party.start', { party, round: 1, definition });
    await second('maze.enter', { maze, name: 'Bob' });
    return ['party.look', { party }];
  },
];

async function connectAndDisconnect(url, games) {
  let started = 0;
  async function runSequentially() {
    while (started < games) {
      const game = started++;
      const address = forwardedFrom(`192.0.2.${game % ADDRESSES}`);
      const connections = await Promise.all(
        Array.from({ length: CONNECTIONS_PER_GAME }, () => connectRawSocket(url, address)),
      );
      const [first, second, racer, ...watchers] = connections.map((connection) => async (name, payload) => {
        const answer = await connection.request(name, payload);
        if (!answer.ok) throw new Error(`${name}: ${answer.error.message}`);
        return answer.view;
      });
      const look = await KINDS[game % KINDS.length](first, second);
      await Promise.all([racer('ladder.look'), ...watchers.map((watcher) => watcher(...look))]);
      // Some disconnect cleanly, some abort, and one aborts with a command in flight.
      void connections[2].request(...look);
      for (const [index, { socket }] of connections.entries()) socket[index % 2 ? 'close' : 'terminate']();
      await Promise.all(connections.map((connection) => connection.closed));
    }
  }
  await Promise.all(Array.from({ length: CONCURRENT_GAMES }, runSequentially));
}

describeOnBothStores((createStore) => {
  test(`${GAMES * CONNECTIONS_PER_GAME} connections and ${GAMES} games leave nothing behind`, async ({
    onTestFinished,
  }) => {
    const [settings, metricsPort] = [createStore(), await findFreePort()];
    const server = await startInspectedServer([
      ...toStoreArgs(settings),
      '--metrics-port',
      metricsPort,
      '--trust-proxy',
    ]);
    const redis = settings.redis && new Redis(settings.redis);
    onTestFinished(() => redis?.disconnect());

    async function held() {
      const response = await fetch(`http://127.0.0.1:${metricsPort}/metrics`, { headers: { connection: 'close' } });
      const metrics = await response.text();
      const gauge = (name) => Number(new RegExp(`^mazemind_${name} (\\d+)`, 'm').exec(metrics)[1]);
      const subscribed = redis ? await redis.pubsub('CHANNELS', 'mazemind:*') : [];
      return {
        connections: gauge('connections'),
        channels: gauge('channels'),
        // A server stays in the list of servers for as long as it runs.
        subscriptions: subscribed.filter((channel) => !channel.includes('#servers')).length,
        ...(await server.measure()),
      };
    }

    /** Waits for the limits' counters to be swept, and for a moment between the server's own tasks. */
    async function measureIdle(timers, heap) {
      let now;
      const isIdle = () => now.connections + now.channels + now.subscriptions === 0 && now.timers <= timers;
      const look = async () => {
        now = await held();
        return (isIdle() && now.heap <= heap) || now;
      };
      await expect.poll(look, { timeout: 30_000, interval: 200 }).toBe(true);
      return now;
    }

    const fresh = await held();
    await connectAndDisconnect(server.url, WARM_UP_GAMES);
    const baseline = await measureIdle(fresh.timers, Infinity);
    await connectAndDisconnect(server.url, GAMES);
    const after = await measureIdle(fresh.timers, baseline.heap + HEAP_SLACK);
    expect(after.sockets).toBeLessThanOrEqual(fresh.sockets);
    expect(server.program.stderr).not.toContain('"error"');
    if (IS_FULL) console.table({ fresh, baseline, after });
  }, 600_000);
});
