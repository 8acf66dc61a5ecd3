// `npm run faults`: the documented deployment, scripted players, a hostile client, and one fault after another.
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { nanoid } from 'nanoid';
import { io } from 'socket.io-client';
import { createSeededRandom } from '../../shared/engine/random.ts';
import { startProgram } from '../support/program.ts';
import { checkConsistency } from './checker/checker.ts';
import { startDeployment } from './deployment.ts';
import { PlayerPool } from './players.ts';

const TARGET_MS = 3000;
const TIME_LIMIT_MS = 15 * 60_000;
const HOSTILE = fileURLToPath(new URL('hostile.ts', import.meta.url));

/** `every` is the number of kills before each other fault. */
const DEFAULTS = { seed: 1, kills: 100, every: 4, players: 300 };

/** With `--short`: each fault once, with fewer players. */
const SHORT_DEFAULTS = { ...DEFAULTS, kills: 12, every: 1, players: 60 };

function parseOptions() {
  const numberOptions = Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, { type: 'string' }]));
  const options = { ...numberOptions, short: { type: 'boolean' }, only: { type: 'string' } };
  const { short, only = '', ...texts } = parseArgs({ options }).values;
  const numbers = Object.entries(texts).map(([name, text]) => {
    if (!/^[1-9]\d*$/.test(text)) throw new RangeError(`--${name} must be a positive integer, and is "${text}".`);
    return [name, Number(text)];
  });
  return { ...(short ? SHORT_DEFAULTS : DEFAULTS), ...Object.fromEntries(numbers), only };
}

const { seed, kills, every, players, only } = parseOptions();
const random = createSeededRandom(String(seed));
const getPlayerShare = (part) => Math.ceil(players * part);

// Whatever the run has started ends when this process exits.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
setTimeout(() => {
  throw new Error('The run has passed its time limit.');
}, TIME_LIMIT_MS).unref();

const deployment = await startDeployment();
const pool = new PlayerPool(deployment.url, { seed, thinkTimeMs: 500 });
const [KILL, ...ALL_OTHERS] = Object.keys(deployment.faults);
const OTHERS = ALL_OTHERS.filter((fault) => fault.includes(only));
const timings = new Map([KILL, ...OTHERS].map((fault) => [fault, { durations: [], waits: [] }]));
const errors = [];

async function injectFault(fault) {
  if (fault !== KILL) await deployment.waitUntilHealthy();
  const startedAt = performance.now();
  const replace = await deployment.faults[fault]();
  const endedAt = performance.now();
  await pool.waitUntilResumed();
  const { durations, waits } = timings.get(fault);
  durations.push(Math.round(endedAt - startedAt));
  waits.push(Math.round(performance.now() - endedAt));
  const progress = `${timings.get(KILL).waits.length}/${kills}`.padStart(7);
  console.log(
    `${progress}  ${fault.padEnd(36)} resumed in ${String(waits.at(-1)).padStart(4)} ms  ${formatProgress()}; last was ${pool.slowestCommand}`,
  );
  await replace?.();
  // Long enough for the proxy to find the new server healthy, and never in step with the players.
  await sleep(500 + 200 * random());
  if (fault.startsWith('clock')) errors.push(...(await checkPollingClient()));
}

function formatProgress() {
  const { steps, guesses, roundGuesses, teamSteps, marks } = pool.acknowledged;
  return `${steps + teamSteps} steps, ${guesses + roundGuesses} guesses, ${marks} marks`;
}

/** the player pool uses WebSocket, so this polls, to show that the proxy keeps it with one server. It must be told the true time. */
async function checkPollingClient() {
  const socket = io(deployment.url, { auth: { token: nanoid() }, transports: ['polling'], reconnection: false });
  const problems = [];
  socket.on('hello', ({ now }) => {
    const error = now - Date.now();
    if (!(Math.abs(error) < 60_000)) problems.push(`A new client was sent a time that is wrong by ${error} ms.`);
  });
  try {
    for (let requestCount = 0; requestCount < 5; requestCount++)
      await socket.timeout(5000).emitWithAck('player.look', {});
  } catch (error) {
    problems.push(`Long polling through the proxy failed: ${error.message}`);
  }
  socket.disconnect();
  return problems;
}

/** Returns a function that ends it, and returns its outcome counts. */
async function startHostileClient() {
  const program = await startProgram(process.execPath, ['--import', 'tsx', HOSTILE, ...deployment.ports], /Ready/);
  return async () => {
    await program.endInput();
    return JSON.parse(program.stdout);
  };
}

function printReport({ lost, doubled, problems }, hostile) {
  const getMedian = (all) => all.toSorted((a, b) => a - b)[all.length >> 1];
  const rows = [...timings]
    .filter(([, { waits }]) => waits.length > 0)
    .map(([fault, { durations, waits }]) => [
      fault,
      {
        times: waits.length,
        'lasts ms': getMedian(durations),
        'median wait': getMedian(waits),
        longest: Math.max(...waits),
      },
    ]);
  const longest = Math.max(...rows.map(([, row]) => row.longest));
  const races = new Set(pool.actors.flatMap(({ races }) => [...races.keys()]));
  const teams = new Set(pool.actors.flatMap(({ teams }) => [...teams.keys()]));
  console.table(Object.fromEntries(rows));
  for (const { before, during, durationMs } of deployment.bystanderLatencies) {
    console.log(
      `A bystander's p99 was ${before.p99Ms} ms before the class started (${before.moveCount} moves), and ${during.p99Ms} ms during its ${durationMs} ms (${during.moveCount} moves).`,
    );
  }
  console.log('Outcomes of the hostile client:', Object.fromEntries(Object.entries(hostile).sort()));
  for (const problem of problems.slice(0, 20)) console.log(problem);
  console.log(
    `Acknowledged: ${formatProgress()}, in ${races.size} races and ${teams.size} team mazes. Load average: ${loadavg()[0].toFixed(1)}.`,
  );
  console.log(`Lost: ${lost}. Doubled: ${doubled}. Disagreements: ${problems.length}. Longest wait: ${longest} ms.`);
  const isMet = problems.length === 0 && longest <= TARGET_MS;
  console.log(`The target of 0, 0, 0 and ${TARGET_MS} ms was ${isMet ? 'met' : 'missed'}.`);
  return isMet;
}

try {
  if (OTHERS.length === 0) throw new RangeError(`--only must be part of one of: ${ALL_OTHERS.join('; ')}.`);
  await pool.start({
    mazePlayerCount: getPlayerShare(2 / 5),
    friendRaceCount: getPlayerShare(1 / 12),
    quickMatchPlayerCount: getPlayerShare(1 / 6),
    memberCount: getPlayerShare(1 / 6),
    teamCount: getPlayerShare(1 / 30),
    spectatorCount: getPlayerShare(1 / 30),
    roundSeconds: 14,
    roundMs: 15_000,
  });
  errors.push(...(await checkPollingClient()));
  const endHostileClient = await startHostileClient();
  console.log(`Seed ${seed}: ${pool.actors.length} clients and a hostile one, on three servers behind Caddy.`);
  for (let kill = 1; kill <= kills; kill++) {
    await injectFault(KILL);
    if (kill % every === 0) await injectFault(OTHERS[(kill / every - 1) % OTHERS.length]);
  }
  const hostile = await endHostileClient();
  if (!hostile['party.look: rate_limited']) errors.push('The hostile client never reached its limits.');
  const report = await checkConsistency(pool, deployment.store);
  report.problems.push(...errors, ...deployment.listErrors());
  process.exitCode = printReport(report, hostile) ? 0 : 1;
} finally {
  pool.close();
  await deployment.stop();
}
