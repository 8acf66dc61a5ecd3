// How long each kind of command and request takes, small and large, on both stores and over both transports.
import { withContender } from './contenders.ts';
import { createMazeDriver, enterArena } from './drivers.ts';
import { addPlayers, disconnectPlayers, measureMs, openConcurrently, playMazes, playRaces } from './generator.ts';
import { writePastMazes } from './history.ts';
import { connectSocketIo } from './link.ts';
import { openParty } from './party.ts';
import { collectSamples, getPercentiles } from './statistics.ts';
import { formatMs, formatNumber, formatTable, logRun } from './tables.ts';
import { createHttpClient } from './transports.ts';

const PLAYERS = [30, 500];
const PAST_PLAYERS = [100, 100_000];
const COLUMNS = ['redis websocket', 'embedded websocket', 'redis polling', 'embedded polling'];

/** With fewer samples than this, only the median is shown. */
const SAMPLES_FOR_P99 = 30;

/** Each download is a new browser's. */
function timeDownloads(count, url) {
  return collectSamples(count, () => {
    const { request, close } = createHttpClient(url);
    return measureMs(() => request(url)).finally(close);
  });
}

async function timeMoves(url, transport, count, record) {
  const players = await addPlayers(createMazeDriver([url], transport), count, Infinity);
  const { p50, p99, wrong } = await playMazes(players, { warmUp: 1, seconds: 2 });
  if (wrong > 0) throw new Error(`${wrong} moves were answered wrongly.`);
  record(`A move, among ${formatNumber(count)} players`, { p50, p99 });
  disconnectPlayers(players);
}

async function timeGuesses(url, transport, count, record) {
  const racers = await openConcurrently(count, async () => {
    const racer = await connectSocketIo(url, { transport });
    return { ...racer, view: await racer.send('race.create', { name: 'Racer', opponent: 'none' }) };
  });
  record(`A guess, among ${formatNumber(count)} players`, await playRaces(racers, 2));
  disconnectPlayers(racers);
}

async function timeParty(url, transport, count, record) {
  const party = await openParty(url, count, { transport, rounds: 4 });
  const among = `, ${formatNumber(count)} members`;
  record(`Joining a party, all within a second${among}`, await party.join(1000));
  const changes = { start: [], end: [] };
  for (const round of [1, 2, 3]) {
    changes.start.push((await party.start(round, 'maze')).answerMs);
    await Promise.all(party.phones.map((phone) => enterArena(phone, phone.party.maze, phone.name)));
    changes.end.push((await party.end(round)).answerMs);
  }
  record(`Starting a round${among}`, changes.start);
  record(`Ending a round${among}`, changes.end);
  const { maze } = party.phones[0].party;
  party.close();
  if (transport === 'polling') return;
  record(`\`GET\` a round’s reveal${among}`, await timeDownloads(10, `${url}/api/mazes/${maze}/reveal`));
  record(`\`GET\` a party’s CSV${among}`, await timeDownloads(10, `${url}/api/parties/${party.code}/results.csv`));
}

/** Whoever enters is the maze's only viewer, so its live picture is read anew. */
async function timePastMaze(url, transport, { maze, count }, record) {
  const among = `, ${formatNumber(count)} past players`;
  const entries = await collectSamples(SAMPLES_FOR_P99, async () => {
    const { link, send } = await connectSocketIo(url, { transport });
    const took = await measureMs(() => send('maze.enter', { maze, name: 'Visitor' }));
    await send('unsubscribe', { maze }).finally(link.close);
    return took;
  });
  record(`Entering a maze${among}`, entries);
  if (transport === 'polling') return;
  record(`\`GET\` a board${among}`, await timeDownloads(SAMPLES_FOR_P99, `${url}/api/mazes/${maze}/board`));
  record(`\`GET\` a board’s CSV${among}`, await timeDownloads(3, `${url}/api/mazes/${maze}/board.csv`));
}

export async function measureTimings({ scale, profile }) {
  const scaled = ([small, large]) => [small, Math.max(small + 1, Math.ceil(scale * large))];
  const pastMazes = scaled(PAST_PLAYERS).map((count, index) => ({ maze: `MPAST${index}`, count }));
  const rows = new Map();
  for (const store of ['redis', 'embedded']) {
    const prepare = (settings) => writePastMazes(settings, pastMazes);
    await withContender(store, { profile, prepare }, async ({ url }) => {
      for (const transport of ['websocket', 'polling']) {
        const column = `${store} ${transport}`;
        function record(title, samples) {
          const figures = Array.isArray(samples) ? getPercentiles(samples) : samples;
          logRun(`${title}, ${column}`, figures);
          const cell =
            samples.length < SAMPLES_FOR_P99
              ? formatMs(figures.p50)
              : `${formatNumber(figures.p50)}; ${formatMs(figures.p99)}`;
          rows.set(title, { ...rows.get(title), [column]: cell });
        }
        for (const time of [timeMoves, timeGuesses, timeParty]) {
          for (const count of scaled(PLAYERS)) await time(url, transport, count, record);
        }
        for (const past of pastMazes) await timePastMaze(url, transport, past, record);
      }
    });
  }
  const actions = [...new Set([...rows.keys()].map((title) => title.split(',')[0]))];
  const inOrder = actions.flatMap((action) => [...rows].filter(([title]) => title.startsWith(`${action},`)));
  return formatTable([
    ['Median; p99', 'Redis', 'Embedded', 'Redis, polling', 'Embedded, polling'],
    ...inOrder.map(([title, cells]) => [title, ...COLUMNS.map((column) => cells[column] ?? '')]),
  ]);
}
