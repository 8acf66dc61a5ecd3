import { expect, test } from 'vitest';
import { saveStep } from '../../../../server/games/maze/dao.ts';
import { createPlan } from '../../../../server/games/maze/plans.ts';
import { applyEnter, applyMove, INITIAL_PLAYER } from '../../../../server/games/maze/player.ts';
import {
  connectSockets,
  fetchCsv,
  getFrames,
  getMazeSnapshot,
  getOutcome,
  MINUTE,
  walkMaze,
} from '../../../support/games.ts';
import { describeOnBothStores } from '../../../support/stores.ts';
import { transact } from '../../../support/transact.ts';
import { startDay, YARD } from './start-day.ts';

const formatRows = (rows) =>
  rows.map(({ rank, name, points, score, lives }) => `${rank} ${name} ${points}=${score}/${lives}`);

describeOnBothStores((emptyStore) => {
  test('the first victory counts, over the lives used, and later runs are practice', async () => {
    const { server, maze, board } = await startDay(emptyStore());
    const [ada, bo, cy, spectator] = await connectSockets(server, 4);
    await spectator.send('maze.look', { maze });
    await walkMaze(bo, maze, 'EEE', 'Bo');
    expect((await walkMaze(bo, maze, 'SSEE', 'Bo')).you.best).toMatchObject({
      score: 180,
      lives: 2,
      points: 90,
      rank: 1,
    });
    for (const _life of [1, 2]) await cy.send('maze.leave', { maze, step: (await walkMaze(cy, maze, 'E', 'Cy')).step });
    await walkMaze(cy, maze, 'NSSEE', 'Cy');
    await walkMaze(ada, maze, 'NNSSEE');
    const practice = await walkMaze(ada, maze, 'SSEE');
    expect(practice).toMatchObject({ score: 180, you: { lives: 2, best: { points: 170, lives: 1, rank: 1, of: 3 } } });
    await walkMaze(await server.socket({ token: ada.token, bot: true }), maze, 'SSEE');

    const expected = ['1 Ada 170=170/1', '2 Bo 90=180/2', '3 Cy 58=175/3'];
    const page = await board();
    expect(formatRows(page.rows)).toEqual(expected);
    expect(page).toMatchObject({ scoring: 'points', total: 3, highScore: { name: 'Ada', score: 170, points: 170 } });
    expect([page.spread, practice.spread].map(String)).toEqual(['170,1,90,1,58,1', '170,1,90,1,58,1']);
    expect((await board('?bots')).rows).toEqual([]);
    await expect
      .poll(() => getMazeSnapshot(spectator, maze))
      .toMatchObject({ board: page.rows, ranked: { people: 3, bots: 0 } });
    const records = getFrames(spectator, maze).flatMap(({ events }) => events.filter(({ type }) => type === 'record'));
    expect(records.map(({ name, points }) => `${name} ${points}`)).toEqual(['Bo 90', 'Ada 170']);
    expect(await fetchCsv(server, `/api/mazes/${maze}/board.csv`)).toMatch(
      /Rank,Name,Points,Score,Lives,Seconds,Lucky guesses,Hints\r\n1,Ada,170,170,1,[\d.]+,0,0\r\n2,Bo,90,180,2,/,
    );
  });

  test('equal points go to the shorter time since the first move, less any outage', async () => {
    const { server, maze, board } = await startDay(emptyStore());
    const [slow, quick] = await connectSockets(server, 2);
    await walkMaze(slow, maze, 'S', 'Slow');
    await server.advanceTime(10 * MINUTE);
    await walkMaze(slow, maze, 'SEE', 'Slow');
    await walkMaze(quick, maze, 'S', 'Quick');
    await server.simulateOutage(20 * MINUTE);
    expect((await walkMaze(quick, maze, 'SEE', 'Quick')).you.best.rank).toBe(1);
    const { rows } = await board();
    expect(rows.map(({ rank, name, ms }) => [rank, name, Math.floor(ms / MINUTE)])).toEqual([
      [1, 'Quick', 0],
      [2, 'Slow', 10],
    ]);
    expect((await slow.send('maze.look', { maze })).you.best).toMatchObject({ rank: 2, ms: rows[1].ms });
  });

  test('a large board has the same ranks on every page, in the CSV and in a view, and is never read whole', async () => {
    const { server, maze, keys, board } = await startDay(emptyStore());
    // Threes share a time, so that ties cross the ends of pages.
    const count = 1203;
    const plan = createPlan(YARD);
    const getRank = (index) => index - (index % 3) + 1;
    await transact(server.store, keys.partition, (tx) => {
      for (let index = 0; index < count; index++) {
        const at = (game) => ({ plan, scoring: 'points', now: { wall: 1, game } });
        let player = applyEnter(INITIAL_PLAYER, at(0), { name: `P${getRank(index)}`, description: '', bot: false });
        for (const direction of 'SSEE') player = applyMove(player, at(getRank(index)), player.run, direction, false);
        saveStep(tx, keys, `past-${index}`, INITIAL_PLAYER, player);
      }
    });
    const read = server.store.read.bind(server.store);
    const sizes = [];
    server.store.read = async (query) => {
      const snapshot = await read(query);
      sizes.push(snapshot.records.length + snapshot.ranges.flat().length);
      return snapshot;
    };

    const ada = await server.socket();
    await walkMaze(ada, maze, 'S');
    await server.advanceTime(MINUTE);
    expect((await walkMaze(ada, maze, 'SEE')).you.best).toMatchObject({ rank: count + 1, of: count + 1 });
    const { rows, total } = await board('?offset=1100');
    expect([total, ...rows.map(({ rank }) => rank)]).toEqual([count + 1, ...rows.map((_, at) => getRank(1100 + at))]);
    const table = (await fetchCsv(server, `/api/mazes/${maze}/board.csv`)).trim().split('\r\n').slice(1);
    expect(table.map((line) => line.split(',', 2).join())).toEqual([
      ...Array.from({ length: count }, (_, index) => `${getRank(index)},P${getRank(index)}`),
      `${count + 1},Ada`,
    ]);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(1000);
  });

  test('a player is told the number of traps, their clues and par, and gets their trails with their result', async () => {
    const { server, maze } = await startDay(emptyStore());
    const ada = server.player();
    const playRoute = async (route) => {
      let view = await ada.send('maze.enter', { maze, name: 'Ada' });
      for (const direction of route) view = await ada.send('maze.move', { maze, direction });
      return view;
    };
    const inside = await playRoute('E');
    expect(inside).toMatchObject({ traps: 1, par: 180, hidden: true, room: { clue: { traps: 1, treasure: 3 } } });
    expect(inside.map.map(({ clue }) => clue.traps)).toEqual([0, 1]);
    expect(inside.you.trails).toBeUndefined();
    expect((await playRoute('EE')).you.trails).toEqual([[0, 1, 2, 2]]);
    await playRoute('SSEE');
    const practice = await playRoute('E');
    expect(practice).toMatchObject({ kind: 'room', hidden: false, you: { best: { points: 90, rank: 1 } } });
    expect(practice.you.trails.join(' ')).toBe('0,1,2,2 0,3,6,7,8');
  });

  test('recent deaths and victories are there for a viewer who comes when nobody was watching', async () => {
    const { server, maze } = await startDay(emptyStore());
    const [ada, bo, late] = await connectSockets(server, 3);
    for (const [socket, route, name] of [
      [ada, 'EEE', 'Ada'],
      [bo, 'SSEE', 'Bo'],
      [ada, 'SSEE', 'Ada'],
    ]) {
      await walkMaze(socket, maze, route, name);
      await server.advanceTime(1000);
    }
    for (const socket of [ada, bo]) await socket.send('unsubscribe', { maze });
    await late.send('maze.look', { maze });
    await expect
      .poll(() => getMazeSnapshot(late, maze)?.recent.map(({ type, name, points }) => [type, name, points]))
      .toEqual([
        ['death', 'Ada', undefined],
        ['victory', 'Bo', 180],
        ['victory', 'Ada', 90],
      ]);
  });

  test('a closed day gives its best runs, and can be practised without touching its board', async () => {
    const { server, maze, board, close } = await startDay(emptyStore());
    const [ada, bo, cy] = await connectSockets(server, 3);
    await walkMaze(ada, maze, 'NSSEE');
    await walkMaze(bo, maze, 'ESSE', 'Bo');
    await walkMaze(cy, maze, 'NNSSEE', 'Cy');
    for (const [practice, refusal] of [
      [maze, 'forbidden'],
      ['daily', 'forbidden'],
      ['daily-2040-02-01', 'not_found'],
      ['classic', 'invalid'],
    ]) {
      expect(await getOutcome(ada, 'maze.create', { practice }), practice).toBe(refusal);
    }
    await close();
    expect((await server.json(`/api/mazes/${maze}/reveal?best=2`)).trails).toMatchObject([
      { rank: 1, name: 'Bo', points: 180, positions: [0, 1, 4, 7, 8] },
      { rank: 2, name: 'Ada', points: 175 },
    ]);

    const before = await board();
    const copy = await cy.send('maze.create', { practice: maze });
    expect(copy).toMatchObject({ practiceOf: maze, title: YARD.title, traps: 1, map: [], closed: false });
    expect((await walkMaze(cy, copy.maze, 'SSEE', 'Cy')).score).toBe(180);
    expect(await board()).toEqual(before);
  });
});
