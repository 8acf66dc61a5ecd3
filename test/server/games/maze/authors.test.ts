import { expect, test } from 'vitest';
import { readRecords } from '../../../../server/engine/transactions/records.ts';
import { readDailyResult } from '../../../../server/games/maze/stored.ts';
import { connectSockets, createMaze, getMazeSnapshot, getOutcome, HALL, walkMaze } from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';
import { startDay } from './start-day.ts';

const changeRoom = (maze, change) => ({ ...maze, rooms: maze.rooms.with(1, { ...maze.rooms[1], ...change }) });

describeOnBothStores((emptyStore) => {
  async function setUp() {
    const server = await startServer(emptyStore());
    const [author, ada] = await connectSockets(server, 2);
    const maze = await createMaze(author);
    await walkMaze(ada, maze, 'EE');
    return { server, author, ada, maze };
  }

  test('an author corrects the texts from any device, under the same link and board', async () => {
    const { server, author, ada, maze } = await setUp();
    const device = await server.socket({ token: author.token });
    const { plan, isAuthor, revision } = await device.send('maze.look', { maze });
    expect([plan, isAuthor, revision]).toEqual([HALL, true, 0]);
    const first = { maze, revision, definition: changeRoom({ ...plan, title: 'Mended' }, { description: 'Bees' }) };
    for (const _copy of [1, 2]) expect((await device.send('maze.revise', first)).revision).toBe(1);
    expect((await walkMaze(ada, maze, 'E')).room.description).toBe('Bees');
    expect(await ada.send('maze.look', { maze })).toMatchObject({ title: 'Mended', highScore: { name: 'Ada' } });

    await device.send('maze.revise', { maze, revision: 1, definition: { ...plan, title: 'Again' } });
    const unversioned = await device.request('maze.revise', { maze, definition: plan });
    expect(unversioned.error.reason).toBe('maze_revision_conflict');
    expect(await device.request('maze.revise', first)).toMatchObject({
      error: { code: 'stale' },
      view: { title: 'Again' },
    });
  });

  test('nothing but texts can be corrected, and only by the author', async () => {
    const { author, ada, maze } = await setUp();
    for (const definition of [
      changeRoom(HALL, { penalty: 1 }),
      { ...HALL, clues: true },
      { ...HALL, title: '' },
      undefined,
    ]) {
      expect(await getOutcome(author, 'maze.revise', { maze, definition })).toBe('invalid');
    }
    const rude = await author.request('maze.revise', {
      maze,
      definition: changeRoom(HALL, { description: 'Fuck off' }),
    });
    expect(rude.error.message).toMatch(/room 2/);
    for (const code of [maze, 'classic', 'daily']) {
      expect(await getOutcome(ada, 'maze.revise', { maze: code, definition: HALL })).toBe('forbidden');
      expect(await getOutcome(ada, 'maze.delete', { maze: code })).toBe('forbidden');
    }
    expect(await author.send('maze.look', { maze })).toMatchObject({ plan: HALL, revision: 0 });
  });

  test('an author withdraws a maze, and those in it are told that it has gone', async () => {
    const { server, author, ada, maze } = await setUp();
    await walkMaze(ada, maze, 'E');
    await author.send('maze.delete', { maze });
    await expect.poll(() => ada.events('unsubscribed')).toMatchObject([{ code: maze, reason: 'gone' }]);
    expect(await getOutcome(ada, 'maze.move', { maze, direction: 'E', step: 5 })).toBe('not_found');
    expect(await server.store.listPartitions()).not.toContain(`maze:${maze}`);
  });

  test('a forgotten player leaves no trace in a maze, and the others move up', async () => {
    const { server, maze, keys, board } = await startDay(emptyStore());
    const [ada, bo, cy] = await connectSockets(server, 3);
    await walkMaze(ada, maze, 'SSEE', 'Adelheid', 'Tall');
    await walkMaze(ada, maze, 'EEE', 'Adelheid', 'Tall');
    await walkMaze(bo, maze, 'NSSEE', 'Bo');
    await walkMaze(cy, maze, 'EEE', 'Cy');
    const db = { read: (...query) => readRecords(server.store, ...query) };
    const readResults = () => Promise.all([ada, bo, cy].map(({ playerId }) => readDailyResult(db, maze, playerId)));
    expect(await readResults()).toMatchObject([{ rank: 1, lives: 1 }, { points: 175, rank: 2, of: 2 }, { lives: 1 }]);

    await ada.send('player.forget');
    expect(JSON.stringify(await server.store.dump(keys.partition))).not.toMatch(
      new RegExp(`Adelheid|Tall|${ada.playerId}`),
    );
    expect(await readResults()).toEqual([undefined, expect.objectContaining({ rank: 1, of: 1 }), { maze, lives: 1 }]);
    expect(await board()).toMatchObject({ total: 1, spread: [[175, 1]], highScore: { name: 'Bo' } });
    await expect.poll(() => JSON.stringify(getMazeSnapshot(bo, maze))).not.toContain('Adelheid');
  });
});
