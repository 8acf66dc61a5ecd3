// Measures the figures in docs/operating.md. With MAZEMIND_SIZES set, it prints them.
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { CLASSIC } from '../../../../shared/games/maze/classic.ts';
import { dumpGames } from '../../../support/contents.ts';
import {
  connectSockets,
  createMaze,
  getWrongGuess,
  playGuesses,
  readSecret,
  startRace,
  walkMaze,
} from '../../../support/games.ts';
import { advanceToNoon, readRoute, solveMaze } from '../../../support/players.ts';
import { startServer } from '../../../support/server.ts';
import { useRedis } from '../../../support/stores.ts';

const PLAYER_COUNT = 30;
const redis = useRedis();

test('what players, races and parties add to the store stays as the manual says', async () => {
  const settings = redis();
  const server = await startServer(settings);
  const link = new Redis(settings.redis);
  onTestFinished(() => link.disconnect());
  const players = await connectSockets(server, PLAYER_COUNT);
  const forEachPlayer = (play) => Promise.all(players.map((player, index) => play(player, `Player no ${index}`)));
  await advanceToNoon(server);

  async function measureSize() {
    const rows = (await dumpGames(server.store)).flatMap(({ records, entries }) => [...records, ...entries]);
    const usages = await Promise.all((await link.keys('*')).map((key) => link.memory('USAGE', key, 'SAMPLES', 0)));
    return [Buffer.byteLength(rows.flat().join('')), usages.reduce((sum, usage) => sum + usage, 0)];
  }

  const figures = {};
  async function measure(label, maxBytes, count, play) {
    const before = await measureSize();
    await play();
    // A result reaches the ladder and the boards through a timer.
    await expect.poll(async () => (await server.store.listDuePartitions(server.now() + 3000, 1)).length).toBe(0);
    const [stored, inRedis] = (await measureSize()).map((bytes, index) => Math.round((bytes - before[index]) / count));
    figures[label] = { stored, inRedis };
    expect.soft(stored, label).toBeGreaterThan(maxBytes / 2);
    expect.soft(stored, label).toBeLessThan(maxBytes);
  }

  async function crack(player, race, wrongGuesses = 4) {
    const secret = await readSecret(server, race);
    await playGuesses(player, race, ...Array(wrongGuesses).fill(getWrongGuess(secret)), secret);
  }

  await measure('player', 150, PLAYER_COUNT, () =>
    forEachPlayer((player, name) => player.send('player.rename', { name, description: 'Tall, brave, afraid of bats' })),
  );
  await players[0].send('maze.look', { maze: 'daily' });
  await measure('maze of the day', 1000, PLAYER_COUNT, () =>
    forEachPlayer((player, name) => solveMaze(server, player, name, 'Tall, brave, afraid of bats')),
  );
  await measure('code of the day', 1500, PLAYER_COUNT, () =>
    forEachPlayer(async (player, name) => crack(player, (await player.send('race.daily', { name })).race)),
  );
  await measure('published maze', 4000, 1, () => createMaze(players[0], CLASSIC));
  await measure('race', 4000, 1, async () => {
    const { ada, bo, race, wrong } = await startRace(server, { quick: true });
    await playGuesses(bo, race, ...Array(5).fill(wrong));
    await crack(ada, race);
  });
  await measure('party', 130_000, 1, async () => {
    const host = await server.socket();
    const { party } = await host.send('party.create', { rounds: 5 });
    await forEachPlayer((player, name) => player.send('party.join', { party, name }));
    for (let round = 1; round <= 5; round++) {
      const { maze } = await host.send('party.start', { party, round });
      await server.advanceTime(5000);
      const route = await readRoute(server, maze);
      await forEachPlayer((player, name) => walkMaze(player, maze, route, name));
      await host.request('party.end', { party, round });
    }
  });
  if (process.env.MAZEMIND_SIZES) console.table(figures);
});
