// Moves in a maze of its own until its input closes, then prints its latency before and after "Ready" as JSON.
// It is a separate process, so the other clients' event loop does not delay its measurements.
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '../../client/index.ts';
import { buildMaze } from '../shared/games/maze/plans.ts';

const BASELINE_MS = 3000;
const MOVE_INTERVAL_MS = 10;

const client = connect(process.argv[2]);
const { maze } = await client.send('maze.create', { definition: buildMaze('E0 EW0 W0$1') });
await client.send('maze.enter', { maze, name: 'Bystander' });

async function measureLatency(isDone) {
  const latenciesMs = [];
  while (!isDone()) {
    const sentAt = performance.now();
    await client.send('maze.move', { maze, direction: latenciesMs.length % 2 ? 'N' : 'S' });
    latenciesMs.push(performance.now() - sentAt);
    await sleep(MOVE_INTERVAL_MS);
  }
  latenciesMs.sort((a, b) => a - b);
  return { moveCount: latenciesMs.length, p99Ms: Math.round(latenciesMs[Math.floor(0.99 * latenciesMs.length)]) };
}

const baselineEndsAt = performance.now() + BASELINE_MS;
const before = await measureLatency(() => performance.now() > baselineEndsAt);
process.stdin.resume();
console.error('Ready.');
const during = await measureLatency(() => process.stdin.readableEnded);
await client.send('player.forget', {});
client.close();
console.log(JSON.stringify({ before, during }));
