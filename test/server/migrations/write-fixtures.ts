// Plays two days on the release in release.ts, on each store, and saves the stores, a backup and the server's answers:
//   npx tsx test/server/migrations/write-fixtures.ts test/fixtures/format-N
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { Redis } from 'ioredis';
import { io } from 'socket.io-client';
import { buildMaze } from '../../shared/games/maze/plans.ts';
import { toStoreArgs } from '../../support/executable.ts';
import { startRedis } from '../../support/redis.ts';
import { createTempDirectory } from '../../support/scratch.ts';
import { buildRelease, getToken, startRelease } from './release.ts';

const [outputDirectory] = process.argv.slice(2);
const { CLASSIC, knuthGuess, solve } = await import(join(buildRelease(), 'dist/shared/index.js'));
const HALL = buildMaze('E5 EW10 W5$50');
const NAMES = { ada: 'Ada', bob: 'Bob', zoe: 'Zoë', mina: 'مینا', bot: 'Mole', out: 'Rowdy', gone: 'Ghost' };
const FIRST_DAY = Date.UTC(2026, 5, 1, 12);

/** Longer than the server's delay between a command and its effects in other partitions. */
const SETTLE_MS = 1000;

function runCommand(...args) {
  execFileSync(process.execPath, [join(buildRelease(), 'dist/mazemind.js'), ...args]);
}

/** Starts the release at `time`. Every code that an answer contains is added to `codes`. */
async function startSession(settings, time, codes) {
  const shiftMs = time - Date.now();
  const server = await startRelease(settings, shiftMs);
  const sockets = {};
  const doorCounts = {};

  async function send(player, command, payload = {}) {
    const auth = { token: getToken(player), bot: player === 'bot' };
    sockets[player] ??= io(server.url, { auth, transports: ['websocket'], forceNew: true, reconnection: false });
    const { view, error } = await sockets[player].emitWithAck(command, { name: NAMES[player], ...payload });
    if (error?.code === 'rate_limited')
      return setTimeout(error.retryAfterMs).then(() => send(player, command, payload));
    if (error?.code === 'not_found' && command.endsWith('.look')) return undefined;
    if (!view) throw new Error(`${player}: ${command}: ${JSON.stringify(error)}`);
    for (const [game, list] of Object.entries(codes)) if (typeof view[game] === 'string') list.add(view[game]);
    return view;
  }

  async function waitForView(player, command, payload, isExpected) {
    while (!isExpected(await send(player, command, payload))) await setTimeout(100);
  }

  /** A `?` in `route` takes the door that this player has used least. */
  async function walkMaze(player, maze, route) {
    let view = await send(player, 'maze.enter', { maze, description: `${NAMES[player]} was here` });
    for (const letter of route) {
      if (view.kind !== 'room') break;
      const getCount = (door) => doorCounts[[player, view.maze, view.room.id, door]] ?? 0;
      const doors = view.room.doors?.length ? view.room.doors : [...'NESW'];
      const direction = letter === '?' ? doors.toSorted((a, b) => getCount(a) - getCount(b))[0] : letter;
      doorCounts[[player, view.maze, view.room.id, direction]] = getCount(direction) + 1;
      view = await send(player, 'maze.move', { maze: view.maze, direction, step: view.step });
    }
    return view;
  }

  /** Plays Knuth's strategy until the race is over, or for `guessCount` guesses. */
  async function playRace(player, race, guessCount = Infinity) {
    await waitForView(player, 'race.look', { race }, ({ phase }) => phase === 'playing');
    let view = await send(player, 'race.look', { race });
    while (view.phase === 'playing' && view.guesses.length < guessCount) {
      view = await send(player, 'race.guess', { race, guess: knuthGuess(view.guesses), turn: view.guesses.length });
    }
    return race;
  }

  async function createParty(settings, members) {
    const { party } = await send('ada', 'party.create', { roundSeconds: 600, ...settings });
    for (const member of members) await send(member, 'party.join', { party, description: 'A guest' });
    return party;
  }

  async function createRace(player, opponent, settings) {
    const { race } = await send(player, 'race.create', settings);
    if (opponent) await send(opponent, 'race.join', { race });
    return race;
  }

  const getRoundRace = async (player, party) => (await send(player, 'party.look', { party })).race;
  const getTime = () => Date.now() + shiftMs;
  return { ...server, send, walkMaze, playRace, createParty, createRace, getRoundRace, getTime };
}

async function playFirstDay({ send, walkMaze, playRace, createParty, createRace, getRoundRace }) {
  for (const player of ['zoe', 'ada', 'bot', 'gone']) await walkMaze(player, 'classic', solve(CLASSIC).route);
  await walkMaze('bob', 'classic', 'N'.repeat(100));
  for (const player of ['ada', 'bob']) while ((await walkMaze(player, 'daily', '?'.repeat(30))).kind !== 'victory');
  await walkMaze('zoe', 'daily', '?');
  const { maze } = await send('ada', 'maze.create', { definition: HALL });
  await send('ada', 'maze.revise', { maze, definition: { ...HALL, title: 'Revised hall' } });
  for (const [player, route] of Object.entries({ bob: 'NEE', mina: 'EE', zoe: 'E' }))
    await walkMaze(player, maze, route);
  await walkMaze('mina', (await send('mina', 'maze.create', { difficulty: 'devious' })).maze, '???');

  const { race: rated } = await send('ada', 'race.find');
  await send('bob', 'race.find');
  const resigned = await createRace('gone', 'mina');
  await playRace('zoe', await createRace('zoe', undefined, { opponent: 'none' }));
  await send('mina', 'race.cancel', { race: await createRace('mina') });
  await playRace('mina', await createRace('mina', undefined, { opponent: 'forgetful' }));
  await playRace('bob', rated, 1);
  await playRace('ada', rated);
  await playRace('gone', resigned, 1);
  await send('gone', 'race.resign', { race: resigned });
  await playRace('ada', (await send('ada', 'race.daily')).race);
  await playRace('zoe', (await send('zoe', 'race.daily')).race, 1);
  await send('bob', 'race.resign', { race: (await send('bob', 'race.daily')).race });

  const party = await createParty({ rounds: 3, games: ['maze', 'code', 'duel'] }, ['bob', 'zoe', 'out', 'bot']);
  const { maze: round } = await send('ada', 'party.start', { party, round: 1, definition: HALL });
  for (const [player, route] of Object.entries({ bob: 'NNEE', out: 'EE', bot: 'EE' }))
    await walkMaze(player, round, route);
  for (const round of [2, 3]) {
    await send('ada', 'party.start', { party, round });
    await playRace('zoe', await getRoundRace('zoe', party), 1);
    await playRace('bob', await getRoundRace('bob', party));
  }
  await send('ada', 'party.end', { party, round: 3 });
  await send('ada', 'party.rename', { party, playerId: (await send('zoe', 'player.look')).playerId, name: 'Zoë B' });
  await send('ada', 'party.remove', { party, playerId: (await send('out', 'player.look')).playerId });
  await setTimeout(SETTLE_MS);
  await send('gone', 'player.forget');
  return { maze, rated, party };
}

/** Leaves a game of every kind in play, and returns their codes. */
async function playSecondDay(session, firstDay) {
  const { url, send, walkMaze, playRace, createParty, createRace, getRoundRace } = session;
  // After a day's silence, the release waits three minutes before it closes the day, and may drop connections then.
  while (!(await fetch(`${url}/api/mazes/daily-2026-06-01/reveal`)).ok) await setTimeout(SETTLE_MS);
  await setTimeout(2 * SETTLE_MS);
  await walkMaze('bob', (await send('bob', 'maze.create', { practice: 'daily-2026-06-01' })).maze, '??');
  const { maze: dailyMaze } = await walkMaze('ada', 'daily', '');
  await playRace('ada', (await send('ada', 'race.daily')).race);
  await playRace('mina', (await send('mina', 'race.daily', { date: '2026-06-01' })).race, 1);
  const dailyCode = await playRace('bob', (await send('bob', 'race.daily')).race, 1);
  const solo = await playRace('zoe', await createRace('zoe', undefined, { opponent: 'none' }), 1);
  const invitation = await createRace('mina');
  await send('ada', 'race.rematch', { race: firstDay.rated });
  const { tally } = await send('ada', 'tally.create');
  await send('bob', 'tally.increment', { tally, turn: 0 });

  const lobby = await createParty({ generatedNames: true }, ['bob', 'mina']);
  await send('ada', 'party.queue', { party: lobby, round: 1, definition: HALL });
  await send('ada', 'party.configure', { party: lobby, locked: true });
  const { party: mazeParty } = await send('ada', 'party.again', { party: firstDay.party });
  const { maze: mazeRound } = await send('ada', 'party.start', { party: mazeParty, round: 1, definition: HALL });
  await walkMaze('zoe', mazeRound, 'NEE');
  await walkMaze('bob', mazeRound, 'E');
  const raceParties = {};
  for (const [name, settings] of Object.entries({
    code: { games: ['code'] },
    duel: { games: ['duel'] },
    contest: { games: ['code'], contest: true, seed: 'fixture' },
  })) {
    const party = await createParty(settings, ['bob', 'zoe']);
    await send('ada', 'party.start', { party, round: 1 });
    raceParties[name] = { party, race: await playRace('bob', await getRoundRace('bob', party), 1) };
  }

  const friendly = await createRace('ada', 'bob', { mode: 'steady' });
  const { race: rated } = await send('mina', 'race.find');
  await send('zoe', 'race.find');
  await playRace('ada', friendly, 1);
  for (const player of ['mina', 'zoe']) await playRace(player, rated, 1);
  await setTimeout(SETTLE_MS);
  const published = firstDay.maze;
  return {
    published,
    dailyMaze,
    dailyCode,
    solo,
    invitation,
    tally,
    lobby,
    mazeParty,
    mazeRound,
    raceParties,
    friendly,
    rated,
  };
}

async function recordAnswers({ send, url }, codes) {
  const commands = [
    ['ladder.look', {}],
    ['player.look', {}],
    ...Object.entries(codes).flatMap(([game, list]) => [...list].map((code) => [`${game}.look`, { [game]: code }])),
  ];
  const views = [];
  for (const player of Object.keys(NAMES)) {
    for (const [command, payload] of commands)
      views.push([player, command, payload, await send(player, command, payload)]);
  }
  const mazePaths = [...codes.maze].flatMap((maze) =>
    ['board', 'board?bots', 'reveal'].map((suffix) => `/api/mazes/${maze}/${suffix}`),
  );
  const pages = [];
  for (const path of mazePaths) {
    const response = await fetch(url + path);
    if (response.ok) pages.push([path, await response.json()]);
  }
  // Unplayed games of the first day have expired.
  return { views: views.filter(([, , , view]) => view), pages };
}

async function playTwoDays(storeKind, settings) {
  const codes = { maze: new Set(), race: new Set(), party: new Set(), tally: new Set() };
  const firstSession = await startSession(settings, FIRST_DAY, codes);
  const firstDay = await playFirstDay(firstSession);
  const { playerId: bannedId } = await firstSession.send('out', 'player.look');
  runCommand('ban', bannedId, ...toStoreArgs(settings));
  await firstSession.stop();

  const session = await startSession(settings, FIRST_DAY + 86_400_000, codes);
  const inPlay = await playSecondDay(session, firstDay);
  const answers = await recordAnswers(session, codes);
  // These two change by themselves within seconds, so their views are not recorded.
  inPlay.botRace = await session.createRace('bot', undefined, { opponent: 'knuth' });
  inPlay.countdown = await session.createRace('gone', 'bot');
  saveFixture(`${storeKind}-answers.json.gz`, JSON.stringify({ ...answers, inPlay, at: session.getTime() }));
  await session.stop();
}

function saveFixture(name, content) {
  writeFileSync(join(outputDirectory, name), gzipSync(content));
}

async function writeEmbeddedFixtures() {
  const directory = createTempDirectory();
  await playTwoDays('embedded', { data: directory.path });
  saveFixture('data.mdb.gz', readFileSync(join(directory.path, 'data.mdb')));
  runCommand('backup', join(outputDirectory, 'backup.gz'), '--data', directory.path);
  directory.remove();
}

async function writeRedisFixtures() {
  const redis = await startRedis();
  await playTwoDays('redis', { redis: redis.url });
  const client = new Redis(redis.url);
  const dumps = (await client.keys('*')).map(async (key) => [key, (await client.dumpBuffer(key)).toString('base64')]);
  saveFixture('redis-keys.json.gz', JSON.stringify(await Promise.all(dumps)));
  client.disconnect();
  await redis.stop();
}

mkdirSync(outputDirectory, { recursive: true });
await Promise.all([writeEmbeddedFixtures(), writeRedisFixtures()]);
