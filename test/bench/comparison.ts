// The two sections that set Mazemind on Redis against the storing Colyseus.
import { withContender } from './contenders.ts';
import { addPlayers, playMazes } from './generator.ts';
import { getMedian, getMedians } from './statistics.ts';
import { formatKilobytes, formatMs, formatNumber, formatPercent, formatRatio, formatTable, logRun } from './tables.ts';

/** `size` is the number of players in each game, and `contender` is the Mazemind server that runs it. */
export const LAYOUTS = {
  crowd: { title: 'one crowd', size: Infinity, contender: 'redis' },
  mazes: { title: 'mazes of 8', size: 8, contender: 'redis' },
  pairs: { title: 'matches of 2', size: 2, contender: 'match' },
};
const P99_LIMIT_MS = 100;

/** The search for capacity adds this many players at a time, and twice as many while the server is far from its limit. */
const STEP_PLAYERS = 504;
const HIGH_LOAD = 0.9;
const MAX_PLAYERS = 12_000;

/**
 * Runs each case `repeat` times on both servers, and returns each case with its `runs` by server. A machine's speed
 * drifts within minutes, so the two run consecutively and alternate in order.
 */
async function runInterleaved(cases, repeat, run) {
  const results = cases.map((each) => ({ ...each, runs: { Mazemind: [], Colyseus: [] } }));
  for (let round = 0; round < repeat; round++) {
    for (const result of results) {
      for (const serverName of round % 2 ? ['Colyseus', 'Mazemind'] : ['Mazemind', 'Colyseus']) {
        const measurements = await run(serverName === 'Colyseus' ? 'colyseus' : result.contender, result);
        logRun(`${result.title}, ${serverName}`, measurements);
        if (measurements.wrong > 0) process.exitCode = 1;
        result.runs[serverName].push(measurements);
      }
    }
  }
  return results;
}

export async function measureLatency({ players: counts, layouts, repeat, profile }) {
  const cases = counts.flatMap((count) =>
    layouts.map((name) => ({ ...LAYOUTS[name], title: `${formatNumber(count)}, ${LAYOUTS[name].title}`, count })),
  );
  const results = await runInterleaved(cases, repeat, (contender, { count, size }) =>
    withContender(contender, { largestMaze: Math.min(count, size), profile }, async ({ driver, cpu }) =>
      playMazes(await addPlayers(driver, count, size), { cpu }),
    ),
  );
  const both = results.map(({ title, runs }) => [title, getMedians(runs.Mazemind), getMedians(runs.Colyseus)]);
  const answers = formatTable([
    ['Players', 'Median', 'Colyseus', 'Ratio', 'p99', 'Colyseus', 'Ratio', 'Frames every', 'Colyseus'],
    ...both.map(([title, ours, theirs]) => [
      title,
      ...['p50', 'p99'].flatMap((key) => [
        formatMs(ours[key]),
        formatMs(theirs[key]),
        formatRatio(ours[key], theirs[key]),
      ]),
      ...[ours, theirs].map(({ frameMs }) => formatMs(frameMs)),
    ]),
  ]);
  const costs = formatTable([
    ['Players', 'To a client each second', 'Colyseus', 'Server’s core', 'Colyseus', 'Generator’s core', 'Colyseus'],
    ...both.map(([title, ...servers]) => [
      title,
      ...servers.map(({ bytesPerSecond }) => formatKilobytes(bytesPerSecond)),
      ...['serverLoad', 'generatorLoad'].flatMap((key) =>
        servers.map((measurements) => formatPercent(measurements[key])),
      ),
    ]),
  ]);
  return `${answers}\n\n${costs}`;
}

/**
 * Adds players until p99 has been over its limit twice in a row, so that one outlier does not end the search. Returns
 * the measurements of the largest player count under it. `isTruncated` means that `maxPlayers` ended the search.
 */
export async function findCapacity(measureWith, { step, maxPlayers }) {
  let best = { players: 0, frameMs: Number.NaN, generatorLoad: Number.NaN };
  let [misses, wrong] = [0, 0];
  for (let players = 4 * step; misses < 2 && players <= maxPlayers; ) {
    const measurements = await measureWith(players);
    wrong += measurements.wrong;
    misses = measurements.p99 < P99_LIMIT_MS ? 0 : misses + 1;
    if (misses === 0) best = { ...measurements, players };
    if (measurements.p50 > P99_LIMIT_MS) break;
    players += measurements.p99 < P99_LIMIT_MS / 2 && measurements.serverLoad < HIGH_LOAD ? 2 * step : step;
  }
  return { ...best, wrong, isTruncated: misses === 0 };
}

export async function measureCapacity({ layouts, repeat, scale, profile }) {
  const step = 8 * Math.ceil((scale * STEP_PLAYERS) / 8);
  const maxPlayers = Math.max(4 * step, scale * MAX_PLAYERS);
  const cases = layouts.map((name) => LAYOUTS[name]);
  const results = await runInterleaved(cases, repeat, (contender, { size }) =>
    withContender(contender, { largestMaze: Math.min(maxPlayers, size), profile }, ({ driver, cpu }) => {
      const players = [];
      async function measureWith(count) {
        const warmUp = players.length === 0 ? 2 : 0.5;
        return playMazes(await addPlayers(driver, count, size, players), { cpu, warmUp, seconds: 2.5 });
      }
      return findCapacity(measureWith, { step, maxPlayers });
    }),
  );
  const getMedianRun = (runs) => runs.find(({ players }) => players === getMedian(runs.map((run) => run.players)));
  return formatTable([
    ['Layout', 'Most players', 'Colyseus', 'Ratio', 'Frames every', 'Colyseus', 'Generator’s core', 'Colyseus'],
    ...results.map(({ title, runs }) => {
      const servers = [getMedianRun(runs.Mazemind), getMedianRun(runs.Colyseus)];
      return [
        title,
        ...servers.map(({ players, isTruncated }) => formatNumber(players, isTruncated ? ' or more' : '')),
        formatRatio(...servers.map(({ players }) => players)),
        ...servers.map(({ frameMs }) => formatMs(frameMs)),
        ...servers.map(({ generatorLoad }) => formatPercent(generatorLoad)),
      ];
    }),
  ]);
}
