// A class starts Knuth games and generated mazes at once, while a bystander's latency is measured.
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { connect } from '../../client/index.ts';
import { startProgram } from '../support/program.ts';
import { waitUntil } from './players.ts';

const KNUTH_GAME_COUNT = 200;
const MAZE_COUNT = 100;
const TIMEOUT_MS = 90_000;
const BYSTANDER = fileURLToPath(new URL('bystander.ts', import.meta.url));

/**
 * Resolves once every maze exists and every bot has guessed. Returns the bystander's latency statistics, and a function
 * that deletes the class's games.
 */
export async function startClassroom(url) {
  const clients = Array.from({ length: KNUTH_GAME_COUNT + MAZE_COUNT }, () => connect(url));
  await waitUntil('the class to connect', () => clients.every(({ status }) => status === 'online'));
  const bystander = await startProgram(process.execPath, ['--import', 'tsx', BYSTANDER, url], /Ready/);
  const startedAt = performance.now();
  const starts = clients.map((client, index) =>
    index < KNUTH_GAME_COUNT ? playKnuthGame(client) : client.send('maze.create', { difficulty: 'devious' }),
  );
  const timeout = sleep(TIMEOUT_MS, undefined, { ref: false }).then(() => {
    throw new Error(`The class's games have not all started after ${TIMEOUT_MS} ms.`);
  });
  await Promise.race([Promise.all(starts), timeout]);
  const durationMs = Math.round(performance.now() - startedAt);
  await bystander.endInput();
  return {
    latency: { ...JSON.parse(bystander.stdout), durationMs },
    async deleteGames() {
      await Promise.all(clients.map((client) => client.send('player.forget', {})));
      for (const client of clients) client.close();
    },
  };
}

async function playKnuthGame(client) {
  const { race } = await client.send('race.create', { name: 'Pupil', opponent: 'knuth' });
  await client.until('race', race, ({ players }) => players.some(({ feedback }) => feedback.length > 0));
}
