import { pino } from 'pino';
import { expect, test } from 'vitest';
import { HEARTBEAT } from '../../../../server/engine/transactions/heartbeat.ts';
import { readRecords } from '../../../../server/engine/transactions/records.ts';
import { createBuiltInGames } from '../../../../server/games/list.ts';
import { defineGame } from '../../../../server/library/index.ts';
import { createMatchGame } from '../../../../server/matches/match-game.ts';
import { withTestStore } from '../../../support/contents.ts';
import { runMazemind, toStoreArgs } from '../../../support/executable.ts';
import { connectSockets, createMaze, getOutcome, HALL, walkMaze } from '../../../support/games.ts';
import { createBackupText, findTraces } from '../../../support/players.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores, useEmbedded } from '../../../support/stores.ts';

async function setUp(settings) {
  const lines = [];
  const log = pino({ base: undefined }, { write: (line) => lines.push(JSON.parse(line)) });
  const server = await startServer(settings, { log });
  const [zed, ada] = await connectSockets(server, 2);
  const maze = await createMaze(zed, { ...HALL, title: 'Xanadu' });
  await walkMaze(ada, maze, 'EE', 'Ada');
  await server.advanceTime(1000);
  const { race } = await zed.send('race.create', { name: 'Zebedee' });
  await server.advanceTime(1000);
  const { party } = await ada.send('party.create', {});
  await zed.send('party.join', { party, name: 'Zebedee' });
  await server.advanceTime(2000);
  const run = (...args) => runMazemind([...args, ...toStoreArgs(settings)]);
  const getLogLines = (message) => lines.filter(({ msg }) => msg === message);
  return { server, zed, ada, maze, race, party, run, lines, getLogLines };
}

describeOnBothStores((emptyStore) => {
  test('an operator lists, bans, deletes and forgets beside a running server, which logs each action', async () => {
    const { server, zed, ada, maze, race, party, run, lines, getLogLines } = await setUp(emptyStore());
    const { playerId } = zed;
    const [games, players] = await Promise.all([run('list', '--json'), run('list', '--name', 'ZEBEDEE', '--json')]);
    expect(JSON.parse(games.stdout)).toMatchObject([
      { kind: 'party', code: party, players: 1 },
      { kind: 'race', code: race, players: 1 },
      { kind: 'maze', code: maze, title: 'Xanadu', players: 1, authorId: playerId },
    ]);
    expect(JSON.parse(players.stdout)).toMatchObject([{ playerId, games: JSON.parse(games.stdout), banned: false }]);

    expect((await run('ban', 'zebedee')).stdout).toContain(`Banned "Zebedee" (id ${playerId})`);
    await expect.poll(() => getOutcome(zed, 'player.rename', { name: 'Zebedee' })).toBe('forbidden');
    expect(await getOutcome(zed, 'maze.enter', { maze, name: 'Other' })).toBe('forbidden');
    expect(await getOutcome(zed, 'party.create', {})).toBe('forbidden');
    expect(await getOutcome(zed, 'maze.look', { maze })).toBe('ok');
    expect(await getOutcome(zed, 'maze.delete', { maze: 'ZZZZZZ' })).toBe('not_found');
    expect(await getOutcome(ada, 'maze.enter', { maze, name: 'Ada' })).toBe('ok');

    expect((await run('delete', party.toLowerCase())).stdout).toContain(`Deleted the party ${party}`);
    await expect.poll(() => ada.events('unsubscribed')).toEqual([{ game: 'party', code: party, reason: 'gone' }]);
    expect(await createBackupText(server)).not.toContain(`party:${party}`);

    expect((await run('forget', playerId)).stdout).toContain('Forgot "Zebedee"');
    expect(await createBackupText(server)).not.toMatch(new RegExp(`Zebedee|Xanadu|${playerId}`));
    expect(await getOutcome(zed, 'race.find', { name: 'Zebedee' })).toBe('forbidden');
    expect((await run('unban', playerId)).stdout).toContain('Unbanned');
    await expect.poll(() => getOutcome(zed, 'player.rename', { name: 'Zebedee' })).toBe('ok');

    expect(getLogLines('game made').map(({ code }) => code)).toEqual([maze, race, party]);
    await expect
      .poll(() => getLogLines('operator action'))
      .toMatchObject([
        { action: 'ban', playerId },
        { action: 'delete', game: 'party', code: party },
        { action: 'forget', playerId },
        { action: 'unban', playerId },
      ]);
    expect(JSON.stringify(lines)).not.toMatch(/Zebedee|Xanadu/);
  });
});

const emptyEmbeddedStore = useEmbedded();

test('a shared name, an unknown player and an unknown code change nothing', async () => {
  const { server, zed, ada, maze, run } = await setUp(emptyEmbeddedStore());
  await ada.send('player.rename', { name: 'Zebedee' });
  await ada.send('player.rename', { name: 'Ada' });
  const partitions = () => server.store.listPartitions().then((all) => all.sort());
  const before = await partitions();
  const [shared, nobody, noGame, table] = await Promise.all([
    run('forget', 'Zebedee'),
    run('ban', '-nobody'),
    run('delete', 'mastermind'),
    run('list'),
  ]);
  expect(shared).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('nothing was changed') });
  for (const { playerId } of [zed, ada]) expect(shared.stderr).toContain(playerId);
  expect(nobody).toMatchObject({ code: 1, stderr: expect.stringContaining('No player has the id or name "-nobody"') });
  expect(noGame).toMatchObject({ code: 1, stderr: expect.stringContaining('no game with the code "mastermind"') });
  expect(table.stdout.trim().split('\n').at(-1)).toMatch(new RegExp(`^${maze} +maze +[\\d :-]+ 1 +\\S+ +Xanadu$`));
  expect(await partitions()).toEqual(before);
  expect(await zed.send('player.look')).toMatchObject({ name: 'Zebedee', mazes: [{ maze }] });
});

test('list, forget and delete reach an application’s own games, whose definitions the command lacks', async () => {
  const settings = emptyEmbeddedStore();
  const guestbook = defineGame({
    name: 'guestbook',
    setup: ({ playerId }) => ({ by: playerId }),
    moves: {},
    view: () => ({}),
  });
  const server = await startServer(settings, {
    games: (engine) => [...createBuiltInGames(engine), createMatchGame(engine, guestbook)],
  });
  const zed = await server.socket();
  const { guestbook: code } = await zed.send('guestbook.create');
  const run = async (...args) => (await runMazemind([...args, ...toStoreArgs(settings)])).stdout;
  expect(JSON.parse(await run('list', '--json'))).toMatchObject([{ kind: 'guestbook', code, players: 1 }]);
  await walkMaze(zed, 'classic', '', 'Zebedee');
  await server.advanceTime(2000);
  expect(await run('forget', 'Zebedee')).toContain('will erase the player from them: guestbook');
  await expect.poll(async () => findTraces(await createBackupText(server), [zed.playerId, 'Zebedee'])).toEqual([]);
  expect(await run('delete', code.toLowerCase())).toContain(`Deleted the guestbook ${code}`);
  expect(await getOutcome(zed, 'guestbook.look', { guestbook: code })).toBe('not_found');
});

test('with the server stopped, a command leaves the games’ clock alone, and no id waits for the log', async () => {
  const settings = emptyEmbeddedStore();
  const { server, zed, run } = await setUp(settings);
  await server.stop();
  const heartbeat = () =>
    withTestStore(settings, async (store) => (await readRecords(store, 'system', [HEARTBEAT])).values);
  const before = await heartbeat();
  expect(await run('forget', 'Zebedee')).toMatchObject({ code: 0 });
  expect(await heartbeat()).toEqual(before);
  expect(await withTestStore(settings, (store) => createBackupText({ store }))).not.toContain(zed.playerId);
});
