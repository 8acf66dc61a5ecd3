import { expect, test } from 'vitest';
import { createNameMatcher } from '../../../../server/services/players/name-matcher.ts';
import { buildMaze } from '../../../shared/games/maze/plans.ts';
import { dumpGames } from '../../../support/contents.ts';
import { runMazemind, toStoreArgs } from '../../../support/executable.ts';
import { walkMaze } from '../../../support/games.ts';
import { findFreePort } from '../../../support/scratch.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores, useEmbedded } from '../../../support/stores.ts';
import { ratedRace } from '../backup/evening.ts';

/** Each bump into the first room's wall costs a point. */
const CORRIDOR = buildMaze('E1 W0$50');

async function startScenario(settings, options) {
  const server = await startServer(settings, options);
  const [rude, ada] = [await server.socket(), await server.socket()];
  const { maze } = await ada.send('maze.create', { definition: CORRIDOR });
  const remove = (board, name) => runMazemind(['remove', board, name, ...toStoreArgs(settings)]);
  const listNames = async (code = maze) => (await server.json(`/api/mazes/${code}/board`)).rows.map(({ name }) => name);
  return { server, rude, ada, maze, remove, listNames };
}

describeOnBothStores((emptyStore) => {
  test('a removed name leaves the board and the live snapshot of open pages, and the record passes on', async () => {
    const { server, rude, ada, maze, remove } = await startScenario(emptyStore());
    await walkMaze(ada, maze, 'NE', 'Ada');
    await walkMaze(rude, maze, 'E', 'Rude Wörd');
    const { step } = await walkMaze(rude, maze, '', 'Rude Wörd');
    const page = server.player();
    await page.send('maze.look', { maze });
    await expect.poll(() => page.picture(maze)?.players.length).toBe(1);

    expect(await remove(maze.toLowerCase(), '  RUDE  wo\u0308rd ')).toEqual({
      code: 0,
      stdout: `Removed "Rude Wörd" (150, id ${rude.playerId}) from ${maze}.\n`,
      stderr: '',
    });
    await expect.poll(() => page.picture(maze)).toMatchObject({ players: [], board: [{ rank: 1, name: 'Ada' }] });
    expect(await server.json(`/api/mazes/${maze}/board`)).toMatchObject({
      highScore: { name: 'Ada', score: 149 },
      rows: [{ rank: 1, name: 'Ada' }],
      total: 1,
    });
    expect(await rude.request('maze.move', { maze, direction: 'E', step })).toMatchObject({
      error: { code: 'stale' },
      view: { kind: 'lobby' },
    });
    expect(JSON.stringify(await server.store.dump(`maze:${maze}`))).not.toContain('Rude');

    await walkMaze(rude, maze, '', 'Reformed');
    const late = server.player();
    await ada.send('unsubscribe', { maze });
    await late.send('maze.look', { maze });
    await expect.poll(() => late.picture(maze)?.players).toMatchObject([{ name: 'Reformed' }]);
  });

  test('"all" is every maze and the ladder, with its races in play', async () => {
    const { server, rude, ada, maze, remove, listNames } = await startScenario(emptyStore());
    await walkMaze(rude, maze, 'E', '-rude-');
    await walkMaze(rude, 'classic', '', '-rude-');
    await ratedRace(server, [rude, '-rude-'], [ada, 'Ada']);
    await rude.send('race.find', { name: '-rude-' });
    await ada.send('race.find', { name: 'Ada' });
    await expect.poll(async () => (await ada.send('ladder.look')).live.length).toBe(1);

    const { stdout } = await remove('ALL', '-Rude-');
    expect(stdout.match(/from .*/g)).toEqual([`from ${maze}.`, 'from classic.', 'from the ladder.']);
    expect(await listNames()).toEqual([]);
    await expect
      .poll(() => ada.events('ladder.update').at(-1))
      .toMatchObject({ rows: [{ rank: 1, name: 'Ada' }], live: [] });
    expect((await rude.send('player.look')).rating.games).toBe(1);
  });
});

const emptyEmbeddedStore = useEmbedded();

test('a name goes and the player’s other name stays; an id takes one of two namesakes', async () => {
  const { server, rude, ada, maze, remove, listNames } = await startScenario(emptyEmbeddedStore());
  await walkMaze(rude, maze, 'E', 'Rude');
  await walkMaze(rude, maze, '', 'Polite');
  await walkMaze(ada, maze, 'NE', 'Ada');
  await walkMaze(ada, maze, '', 'Rude');
  const namesake = await server.socket();
  await walkMaze(namesake, maze, 'NNE', 'Ada');

  expect((await remove(maze, 'rude')).stdout.trim().split('\n')).toHaveLength(2);
  expect(await listNames()).toEqual(['Ada', 'Ada']);
  expect(await rude.send('maze.look', { maze })).toMatchObject({ kind: 'room', you: { name: 'Polite' } });
  await remove(maze, ada.playerId);
  expect((await server.json(`/api/mazes/${maze}/board`)).rows).toMatchObject([{ playerId: namesake.playerId }]);
});

test('a name removed from the daily maze is not in its reveal', async () => {
  const { server, rude, ada, remove } = await startScenario(emptyEmbeddedStore());
  const { maze } = await walkMaze(rude, 'daily', '', 'Rude');
  await walkMaze(ada, maze, '', 'Ada');
  expect((await remove('Daily', 'rude')).stdout).toContain(`from ${maze}.`);
  await server.simulateOutage(25 * 3_600_000);
  await expect
    .poll(async () => (await server.json(`/api/mazes/${maze}/reveal`)).trails)
    .toMatchObject([{ name: 'Ada' }]);
});

test('a name or board that is not there is said to be missing, and nothing changes', async () => {
  const { server, ada, maze, remove } = await startScenario(emptyEmbeddedStore());
  await walkMaze(ada, maze, 'E', 'Ada');
  const before = await dumpGames(server.store);
  const runs = await Promise.all([
    remove(maze, 'Ad'),
    remove('ladder', 'Ada'),
    remove('M1', 'Ada'),
    remove(maze, '\u200b'),
  ]);
  expect(runs).toEqual(
    ['nothing was removed', 'nothing was removed', 'no public board "M1"', 'nothing visible'].map((message) => ({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(message),
    })),
  );
  expect(await dumpGames(server.store)).toEqual(before);
});

test.each([
  ['STRASSE', 'Straße', true],
  ['οδυσσευσ', 'ΟΔΥΣΣΕΥΣ', true],
  ['rude', 'Ｒｕｄｅ', true],
  ['I ❤ you', 'I ❤️ you', true],
  ['Rene', 'René', false],
  ['Ada', 'Ada L', false],
])('%s is how an operator would type %s: %s', (query, name, matches) => {
  expect(createNameMatcher(query)('id', name)).toBe(matches);
});

test('--data overrides a Redis in the environment, and giving both is refused', async () => {
  const settings = useEmbedded()();
  const { ada, maze } = await startScenario(settings);
  await walkMaze(ada, maze, 'E', 'Ada');
  const args = ['remove', maze, 'Ada', ...toStoreArgs(settings)];
  const redis = `redis://127.0.0.1:${await findFreePort()}`;
  expect(await runMazemind([...args, '--redis', redis])).toMatchObject({
    code: 1,
    stderr: 'Give --data or --redis, not both.\n',
  });
  expect(await runMazemind(args, { env: { REDIS_URL: redis } })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Removed'),
  });
});
