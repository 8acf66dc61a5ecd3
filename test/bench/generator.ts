import { setTimeout as sleep } from 'node:timers/promises';
import { pickRandom } from '../../shared/engine/random.ts';
import { DIRECTIONS } from '../../shared/games/maze/direction.ts';
import { applyMove, START } from './arena.mjs';
import { getMedian, getPercentiles, getSum } from './statistics.ts';

const MOVE_PERIOD_MS = 500;
const JOIN_CONCURRENCY = 50;
const DRAIN_TIMEOUT_MS = 2000;
const FRAME_SAMPLE_SIZE = 40;

/** Calls `open` for each number from `from`, a few at a time. Numbers in one `group` go one after another. */
export async function openConcurrently(count, open, { from = 0, group = 1 } = {}) {
  const opened = [];
  let next = 0;
  async function work() {
    while (next < count) {
      const first = next;
      next += group;
      for (let index = first; index < Math.min(first + group, count); index++) opened[index] = await open(from + index);
    }
  }
  await Promise.all(Array.from({ length: JOIN_CONCURRENCY }, work));
  return opened;
}

/**
 * Adds players until there are `count`, in mazes of that size, which may be infinite. The first of a maze, and all of
 * a small one, join in turn, or Colyseus would open several rooms for it.
 */
export async function addPlayers(driver, count, mazeSize, players = []) {
  const join = (number) => driver(number, Math.floor(number / mazeSize));
  const group = mazeSize < count ? mazeSize : 1;
  if (players.length === 0 && group === 1) players.push(await join(0));
  players.push(...(await openConcurrently(count - players.length, join, { from: players.length, group })));
  return players;
}

/** Calls `act(member, dueAt)` for each member once a period, at a random phase, however far the server falls behind. */
export async function runOnSchedule(members, periodMs, durationMs, act) {
  const phases = members.map(() => Math.random() * periodMs).sort((a, b) => a - b);
  const order = members.map((member) => ({ member, key: Math.random() })).sort((a, b) => a.key - b.key);
  const start = performance.now();
  for (let turn = 0; ; turn++) {
    const index = turn % members.length;
    const dueAt = start + Math.floor(turn / members.length) * periodMs + phases[index];
    if (dueAt >= start + durationMs) return;
    while (performance.now() < dueAt) await sleep(dueAt - performance.now());
    act(order[index].member, dueAt);
  }
}

/**
 * Every player makes two random moves a second, and every answer is checked against the rules. A move's latency runs
 * from when it was due, so a server cannot look fast by being asked less, and is infinite if it is never answered.
 * `cpu` returns the server's microseconds so far. The same players can play again.
 */
export async function playMazes(players, { warmUp = 3, seconds = 8, cpu = () => 0 } = {}) {
  const measureFrom = performance.now() + warmUp * 1000;
  const latencies = [];
  const count = { due: 0, answered: 0, wrong: 0 };
  const frameSamplers = players.filter((_, index) => index % Math.ceil(players.length / FRAME_SAMPLE_SIZE) === 0);
  const readCounters = () => ({
    at: performance.now(),
    bytes: getSum(players.map(({ link }) => link.bytes())),
    cpu: cpu(),
    ownCpu: getSum(Object.values(process.cpuUsage())),
  });
  let first;

  await runOnSchedule(players, MOVE_PERIOD_MS, (warmUp + seconds) * 1000, (player, dueAt) => {
    const direction = pickRandom(Math.random, DIRECTIONS);
    const expected = applyMove(player.expected ?? START, direction);
    const sample = dueAt >= measureFrom ? latencies.push(Infinity) - 1 : undefined;
    if (sample === 0) {
      first = readCounters();
      for (const { link } of frameSamplers) link.frameTimes = [];
    }
    player.expected = expected;
    count.due++;
    player.lastMove = Promise.resolve(player.lastMove).then(async () => {
      const { position, health, ending = expected.ending } = await player.move(direction);
      count.answered++;
      if (position !== expected.position || health !== expected.health || ending !== expected.ending) count.wrong++;
      if (sample !== undefined) latencies[sample] = performance.now() - dueAt;
    });
    // A player who is refused or cut off stops, and their moves show as unanswered.
    player.lastMove.catch(() => {});
  });
  const last = readCounters();
  const gaps = frameSamplers.flatMap(({ link }) =>
    link.frameTimes.slice(1).map((at, index) => at - link.frameTimes[index]),
  );
  await Promise.race([Promise.allSettled(players.map(({ lastMove }) => lastMove)), sleep(DRAIN_TIMEOUT_MS)]);

  const ms = last.at - first.at;
  return {
    ...getPercentiles(latencies),
    frameMs: getMedian(gaps),
    bytesPerSecond: (1000 * (last.bytes - first.bytes)) / ms / players.length,
    serverLoad: (last.cpu - first.cpu) / ms / 1000,
    generatorLoad: (last.ownCpu - first.ownCpu) / ms / 1000,
    answered: count.answered,
    unanswered: count.due - count.answered,
    wrong: count.wrong,
  };
}

/** Every racer guesses once a second, in the race that `view` shows. Returns each guess's latency. */
export async function playRaces(racers, seconds) {
  const latencies = [];
  await runOnSchedule(racers, 1000, seconds * 1000, (racer, dueAt) => {
    racer.lastGuess = Promise.resolve(racer.lastGuess).then(async () => {
      const { race, guesses } = racer.view;
      const { ok, view, error } = await racer.ask('race.guess', { race, guess: 'rrrr', turn: guesses.length });
      // One race in 1,296 is won by this guess, and refuses the later ones.
      if (!ok && error.code !== 'not_playing') throw new Error(`race.guess: ${error.message}`);
      racer.view = view;
      if (ok) latencies.push(performance.now() - dueAt);
    });
    racer.lastGuess.catch(() => {});
  });
  await Promise.all(racers.map(({ lastGuess }) => lastGuess));
  return latencies;
}

/** Returns the duration of `work` in milliseconds. */
export async function measureMs(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function disconnectPlayers(players) {
  for (const { link } of players) link.close();
}
