// How long a group's standings, report and CSV take after a year of results.
import { nanoid } from 'nanoid';
import { openStore } from '../../server/engine/store/open.ts';
import { saveResults } from '../../server/games/group/results.ts';
import { DAY_MS, formatDate } from '../../shared/engine/days.ts';
import { transact } from '../support/transact.ts';
import { withContender } from './contenders.ts';
import { measureMs } from './generator.ts';
import { connectSocketIo } from './link.ts';
import { collectSamples, getMedian } from './statistics.ts';
import { formatMs, formatNumber, formatTable, logRun } from './tables.ts';
import { createHttpClient } from './transports.ts';

const SMALL_MEMBER_COUNT = 30;
const LARGE_MEMBER_COUNT = 500;
const DAY_COUNT = 365;
const CONCURRENT_WRITER_COUNT = 25;
const SAMPLE_COUNT = 9;

/** Both daily puzzles on each day of the last year, oldest first. */
function createYearOfResults(memberId, memberIndex) {
  return Array.from({ length: DAY_COUNT }, (_, day) => {
    const date = formatDate(Date.now() - (DAY_COUNT - 1 - day) * DAY_MS);
    const common = { at: Date.parse(date), source: 'daily', points: 50 + ((memberIndex * day) % 150) };
    return [
      { ...common, game: 'maze', lives: 1 + (day % 3), guessCount: day % 2, hintCount: 0 },
      { ...common, game: 'code', contradictionCount: day % 4 },
    ].map((result) => ({ memberId, activity: `${date}/${result.game}`, result }));
  }).flat();
}

async function writeResults(settings, group, members) {
  const store = await openStore(settings, 'maintain');
  const db = { transact: (partition, decide) => transact(store, partition, decide) };
  const entries = members.entries();
  async function writeRemainingMembers() {
    for (const [index, { memberId }] of entries) await saveResults(db, group, createYearOfResults(memberId, index));
  }
  await Promise.all(Array.from({ length: CONCURRENT_WRITER_COUNT }, writeRemainingMembers));
  await store.close();
}

async function timeGroup(url, settings, memberCount) {
  const token = nanoid();
  const creator = await connectSocketIo(url, { token });
  const { group } = await creator.send('group.create', { title: 'Benchmark' });
  const names = Array.from({ length: memberCount }, (_, index) => `Pupil ${index}`);
  const { members } = await creator.send('group.addMembers', { group, names });
  creator.link.close();
  await writeResults(settings, group, members);

  const owner = await connectSocketIo(url, { token });
  const http = createHttpClient(url);
  const download = (path) =>
    http.request(`${url}/api/groups/${group}/${path}`, undefined, { Authorization: `Bearer ${token}` });
  const getMedianMs = async (work) => getMedian(await collectSamples(SAMPLE_COUNT, () => measureMs(work)));
  let csv;
  const figures = {
    '`group.look`': await getMedianMs(() => owner.send('group.look', { group })),
    'The report': await getMedianMs(() => download('report')),
    'One member’s results': await getMedianMs(() => download(`results?member=${members[0].memberId}`)),
    'The CSV, once': await measureMs(async () => {
      csv = await download('results.csv');
    }),
  };
  owner.link.close();
  http.close();
  const rowCount = csv.toString().trimEnd().split('\n').length - 1;
  const expectedRowCount = 2 * DAY_COUNT * memberCount;
  if (rowCount !== expectedRowCount) throw new Error(`The CSV has ${rowCount} rows, not ${expectedRowCount}.`);
  return figures;
}

export async function measureGroups({ scale, profile }) {
  const columns = [];
  for (const [contender, storeName] of Object.entries({ redis: 'Redis', embedded: 'Embedded' })) {
    let settings;
    function prepare(storeSettings) {
      settings = storeSettings;
    }
    await withContender(contender, { profile, prepare }, async ({ url }) => {
      for (const memberCount of [SMALL_MEMBER_COUNT, Math.ceil(scale * LARGE_MEMBER_COUNT)]) {
        const title = `${storeName}, ${formatNumber(memberCount)} members`;
        columns.push({ title, figures: await timeGroup(url, settings, memberCount) });
        logRun(`groups, ${title}`, columns.at(-1).figures);
      }
    });
  }
  return formatTable([
    ['Median, after a year of results', ...columns.map(({ title }) => title)],
    ...Object.keys(columns[0].figures).map((name) => [name, ...columns.map(({ figures }) => formatMs(figures[name]))]),
  ]);
}
