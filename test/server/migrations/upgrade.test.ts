import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { Redis } from 'ioredis';
import { pino } from 'pino';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { migrateStore } from '../../../server/app/migrate.ts';
import { FORMAT, SYSTEM } from '../../../server/engine/store/open.ts';
import { createBuiltInGames } from '../../../server/games/list.ts';
import { createMatchGame } from '../../../server/matches/match-game.ts';
import { knuthGuess } from '../../../shared/index.ts';
import { connectBareSocket } from '../../support/clients.ts';
import { runMazemind, toStoreArgs } from '../../support/executable.ts';
import { getLastUpdate, getOutcome, HALL, HOUR, MINUTE, readStoredRecord } from '../../support/games.ts';
import { startServer } from '../../support/server.ts';
import { useEmbedded, useRedis } from '../../support/stores.ts';
import { openTestStore } from '../engine/store/test-store.ts';
import { buildRelease, getToken, startRelease } from './release.ts';
import { TALLY } from './tally.mjs';
import { getExpectedView } from './view-changes.ts';

const [createEmbedded, createRedis] = [useEmbedded(), useRedis()];
const getFixturePath = (format, name) =>
  fileURLToPath(new URL(`../../fixtures/format-${format}/${name}`, import.meta.url));
const readFixture = (format, name) => gunzipSync(readFileSync(getFixturePath(format, name)));
const createGames = (services) => [...createBuiltInGames(services), createMatchGame(services, TALLY)];

/** Each loads a fixture into a new store, and returns its settings and the kind of store whose answers match it. */
const LOADERS = {
  async 'data directory'(format) {
    const settings = createEmbedded();
    writeFileSync(join(settings.data, 'data.mdb'), readFixture(format, 'data.mdb.gz'));
    return { settings, storeKind: 'embedded' };
  },
  async Redis(format) {
    const settings = createRedis();
    const client = new Redis(settings.redis);
    const keys = JSON.parse(readFixture(format, 'redis-keys.json.gz'));
    await Promise.all(keys.map(([key, dump]) => client.restore(key, 0, Buffer.from(dump, 'base64'))));
    client.disconnect();
    return { settings, storeKind: 'redis' };
  },
  'backup, restored into a data directory': (format) => restoreBackup(format, createEmbedded()),
  'backup, restored into Redis': (format) => restoreBackup(format, createRedis()),
};

async function restoreBackup(format, settings) {
  const result = await runMazemind(['restore', getFixturePath(format, 'backup.gz'), ...toStoreArgs(settings)]);
  expect(result).toMatchObject({ code: 0 });
  return { settings, storeKind: 'embedded' };
}

/** Starts a server 30 s after the release stopped, compares every recorded answer, and continues the games in play. */
async function expectUpgraded(format, { settings, storeKind }) {
  const { at, views, pages, inPlay } = JSON.parse(readFixture(format, `${storeKind}-answers.json.gz`));
  const server = await startServer(settings, { games: createGames, time: { ahead: at + 30_000 - Date.now() } });
  expect(await readStoredRecord(server, SYSTEM, 'format')).toBe(FORMAT);
  const sockets = {};
  for (const [player, command, payload, view] of views) {
    sockets[player] ??= await server.socket({ token: getToken(player), bot: player === 'bot' });
    const answer = await sockets[player].request(command, payload);
    const expected = getExpectedView(view, { format, player, command });
    const label = `${player}: ${command} ${JSON.stringify(payload)}`;
    expect.soft(answer.ok ? answer.view : answer, label).toMatchObject(expected);
  }
  for (const [path, page] of pages) {
    expect.soft(await server.json(path), path).toMatchObject(getExpectedView(page, { format, path }));
  }
  await (format === 1 ? continueFormat1Games : continueFormat2Games)(server, sockets, inPlay, views);
}

async function continueFormat1Games(server, { ada, bob, zoe }, { race, party, round }, views) {
  expect(await ada.send('player.look')).toMatchObject({ name: 'Ada' });
  expect((await bob.send('race.guess', { race, guess: 'oooo', turn: 0 })).guesses).toHaveLength(1);
  const [, , , { maze, step }] = views.find(([player, , , view]) => player === 'zoe' && view.title === HALL.title);
  expect(await zoe.send('maze.move', { maze, direction: 'E', step })).toMatchObject({
    kind: 'victory',
    you: { name: 'Zoë', lives: 1, moves: 2 },
  });
  await finishMazeRound(server, { ada, bob }, party, round, 2 * MINUTE);
}

async function continueFormat2Games(server, sockets, inPlay) {
  const { ada, bob, zoe, mina, bot, out, gone } = sockets;
  const { published, dailyMaze, tally, lobby } = inPlay;
  expect(await zoe.send('maze.move', { maze: published, direction: 'E', step: 2 })).toMatchObject({ kind: 'victory' });
  expect(await ada.send('maze.move', { maze: dailyMaze, direction: 'N', step: 1 })).toMatchObject({ step: 2 });
  expect(await getOutcome(out, 'maze.enter', { maze: 'classic', name: 'Rowdy' })).toBe('forbidden');
  expect(await zoe.send('race.join', { race: inPlay.invitation, name: 'Zoë' })).toMatchObject({ phase: 'countdown' });

  await solveRace(zoe, inPlay.solo);
  await solveRace(bob, inPlay.dailyCode);
  await solveRace(bob, inPlay.friendly, ada);
  await solveRace(mina, inPlay.rated, zoe);
  await expect.poll(async () => (await mina.send('player.look')).rating?.games).toBe(1);
  for (const { party, race } of Object.values(inPlay.raceParties)) {
    await solveRace(bob, race);
    const { standings } = await ada.send('party.look', { party });
    expect(standings[0]).toMatchObject({ name: 'Bob', points: expect.toSatisfy((points) => points > 0) });
  }

  for (const socket of [gone, bot]) await socket.send('race.look', { race: inPlay.countdown });
  await bot.send('race.look', { race: inPlay.botRace });
  await server.advanceTime(4000);
  await expect.poll(async () => (await bot.send('race.look', { race: inPlay.countdown })).phase).toBe('playing');
  await solveRace(bot, inPlay.botRace);

  const { revision } = await ada.send('party.look', { party: lobby });
  const { maze } = await ada.send('party.start', { party: lobby, round: 1, revision });
  expect(await mina.send('maze.look', { maze })).toMatchObject({ title: HALL.title });
  await finishMazeRound(server, sockets, inPlay.mazeParty, inPlay.mazeRound, 10 * MINUTE);

  expect(await bob.send('tally.increment', { tally, turn: 1 })).toMatchObject({ total: 2, turn: 2, isOpen: true });
  await server.advanceTime(HOUR);
  await expect.poll(() => getLastUpdate(bob, 'tally', tally)).toMatchObject({ total: 2, isOpen: false });
}

/** Knuth's strategy finds the secret only if the feedback stored before the upgrade still describes it. */
async function solveRace(socket, race, opponent) {
  await opponent?.send('race.look', { race });
  let view = await socket.send('race.look', { race });
  while (view.phase === 'playing' && view.guesses.at(-1)?.exact !== 4) {
    view = await socket.send('race.guess', { race, guess: knuthGuess(view.guesses), turn: view.guesses.length });
  }
  expect(view.guesses.at(-1), race).toMatchObject({ exact: 4 });
}

/** The round has nearly all of `roundMs` left, takes Bob's last move, and ends by its timer. */
async function finishMazeRound(server, { ada, bob }, party, maze, roundMs) {
  expect(await bob.send('maze.move', { maze, direction: 'E', step: 2 })).toMatchObject({ score: 135 });
  const { endsAt, standings } = await ada.send('party.look', { party });
  expect(endsAt - server.now()).toBeGreaterThan(0.8 * roundMs);
  expect(standings.slice(0, 2)).toMatchObject([
    { name: 'Bob', points: 135 },
    { name: 'Zoë B', points: 130 },
  ]);
  await server.advanceTime(roundMs);
  await expect.poll(() => getLastUpdate(ada, 'party', party)?.phase).toBe('reveal');
}

describe.each([1, 2])('format %i', (format) => {
  test.each(Object.keys(LOADERS))('opens with every answer intact: %s', async (source) => {
    await expectUpgraded(format, await LOADERS[source](format));
  });

  test('opens after a migration that is interrupted again and again', async () => {
    const fixture = await LOADERS.Redis(format);
    const store = await openTestStore(fixture.settings);
    const commit = store.commit.bind(store);
    // The last limit fails the commit that raises the format, so every migration has to be idempotent.
    for (const commitLimit of [10, 40, Infinity]) {
      let commitCount = 0;
      store.commit = async (change) => {
        const isLast = change.writes.some(([key, record]) => key === 'format' && record.endsWith(FORMAT));
        if (isLast || ++commitCount > commitLimit) throw new Error('Simulated crash.');
        return commit(change);
      };
      await expect(migrateStore(store, pino({ enabled: false }))).rejects.toThrow('Simulated crash.');
    }
    await expectUpgraded(format, fixture);
  });
});

test('of two processes that start together, one migrates and the other waits', async () => {
  const { settings } = await LOADERS.Redis(1);
  const messages = [];
  const log = pino({}, { write: (line) => messages.push(JSON.parse(line).msg) });
  const stores = await Promise.all([openTestStore(settings), openTestStore(settings)]);
  await Promise.all(stores.map((store) => migrateStore(store, log)));
  expect(messages.filter((message) => message === 'migrating')).toHaveLength(FORMAT - 1);
});

describe('while a format 2 server is running', () => {
  beforeAll(() => void buildRelease(), 180_000);

  test.each([
    ['Redis', createRedis, /older release.*stop all of those/],
    ['a data directory', createEmbedded, /Another server/],
  ])('%s is not migrated, and opens once that server has stopped', async (_, createStore, serverError) => {
    const settings = createStore();
    const release = await startRelease(settings);
    onTestFinished(async () => void (await release.stop()));
    const player = await connectBareSocket(release.url);
    const { maze } = await player.send('maze.create', { definition: HALL });

    await expect(startServer(settings)).rejects.toThrow(serverError);
    expect((await runMazemind(['list', ...toStoreArgs(settings)])).stderr).toMatch(/older release.*stop all of those/);
    const { step } = await player.send('maze.enter', { maze, name: 'Ada' });

    await release.stop();
    const socket = await (await startServer(settings)).socket({ token: player.token });
    expect(await socket.send('maze.move', { maze, direction: 'E', step })).toMatchObject({ step: step + 1 });
  });
});
