import { describe, expect, test } from 'vitest';
import { solve } from '../../../../shared/games/maze/solver.ts';
import { DAY, getMazeSnapshot, getOutcome, HOUR, MINUTE, readStoredRecord, walkMaze } from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores, useRedis } from '../../../support/stores.ts';

const MIDNIGHT = Date.parse('2040-03-01T00:00Z');
const getLateEveningTime = () => ({ ahead: MIDNIGHT - HOUR - Date.now() });
const readPlan = (server, maze) => readStoredRecord(server, `maze:${maze}`, 'plan');

describeOnBothStores((emptyStore) => {
  test('`daily` also names the maze to unsubscribe from', async () => {
    const server = await startServer(emptyStore(), { time: getLateEveningTime() });
    const [ada, bo] = [await server.socket(), await server.socket()];
    const { maze } = await ada.send('maze.look', { maze: 'daily' });
    await ada.send('unsubscribe', { maze: 'daily' });
    await walkMaze(bo, maze, '', 'Bo');
    await expect.poll(() => getMazeSnapshot(bo, maze)?.players).toHaveLength(1);
    await ada.send('player.look');
    expect(getMazeSnapshot(ada, maze)?.players ?? []).toEqual([]);
  });

  test('the daily maze changes at midnight UTC, and the old one closes 15 minutes later and is revealed', async () => {
    const server = await startServer(emptyStore(), { time: getLateEveningTime() });
    const advanceTo = (time) => server.simulateOutage(time - server.now());
    const [ada, bo] = [await server.socket(), await server.socket()];
    const { maze, closesAt } = await ada.send('maze.look', { maze: 'Daily' });
    expect([maze, closesAt]).toEqual(['daily-2040-02-29', MIDNIGHT + 15 * MINUTE]);
    expect(await getOutcome(ada, 'maze.look', { maze: 'daily-2040-03-01' })).toBe('not_found');
    await advanceTo(MIDNIGHT - MINUTE);
    expect((await walkMaze(bo, 'daily', '', 'Bo')).maze).toBe(maze);

    await advanceTo(MIDNIGHT);
    expect((await server.json('/api/mazes/daily/board')).maze).toBe('daily-2040-03-01');
    await advanceTo(closesAt - MINUTE);
    const { route, bestScore, maze: plan } = await readPlan(server, maze);
    const victory = await walkMaze(ada, maze, route);
    expect([victory.score, victory.plan]).toEqual([bestScore, undefined]);
    expect((await server.get(`/api/mazes/${maze}/reveal`)).status).toBe(403);

    await advanceTo(closesAt);
    expect(await getOutcome(bo, 'maze.move', { maze, direction: 'E', step: 1 })).toBe('not_playing');
    expect(await getOutcome(ada, 'maze.enter', { maze, name: 'Ada' })).toBe('not_playing');
    await expect.poll(() => getMazeSnapshot(bo, maze)?.closed).toBe(true);
    expect(await bo.send('maze.look', { maze })).toMatchObject({ closed: true, plan });
    const reveal = await server.json(`/api/mazes/${maze}/reveal`);
    expect(reveal).toMatchObject({ plan, ...solve(plan), trails: [{ name: 'Ada', score: bestScore }, { name: 'Bo' }] });
    expect(reveal.trails[0].positions).toHaveLength(route.length + 1);

    await server.simulateOutage(30 * DAY);
    expect((await server.json(`/api/mazes/${maze}/board`)).highScore).toMatchObject({ name: 'Ada', score: bestScore });
  });

  test('the date does not tell what the daily maze holds', async () => {
    const plans = [];
    for (const store of [emptyStore(), emptyStore()]) {
      const server = await startServer(store, { time: getLateEveningTime() });
      plans.push((await readPlan(server, (await server.json('/api/mazes/daily/board')).maze)).maze);
    }
    expect(plans[0].rooms).not.toEqual(plans[1].rooms);
  });

  test('the board opens on whichever public maze was played last', async () => {
    const server = await startServer(emptyStore(), { time: getLateEveningTime() });
    const ada = await server.socket();
    expect(await server.json('/api/last-played')).toEqual({ maze: 'daily' });
    for (const maze of ['classic', 'daily', 'classic']) {
      await server.advanceTime(1000);
      await walkMaze(ada, maze, 'N');
      expect(await server.json('/api/last-played')).toEqual({ maze });
    }
  });
});

describe('two servers on one Redis', () => {
  const emptyStore = useRedis();

  test('have one daily maze, even when both are asked for it at once', async () => {
    const [store, time] = [emptyStore(), getLateEveningTime()];
    const servers = [await startServer(store, { time }), await startServer(store, { time })];
    const players = await Promise.all(servers.map((server) => server.socket()));
    const views = await Promise.all(players.map((player) => walkMaze(player, 'daily')));
    const { maze: plan, bestScore } = await readPlan(servers[0], views[0].maze);
    const { region = 'around', ...entrance } = plan.rooms[0];
    const expected = { title: plan.title, bestScore, room: { ...entrance, clue: { region } } };
    expect(views).toMatchObject([expected, expected]);
  });
});
