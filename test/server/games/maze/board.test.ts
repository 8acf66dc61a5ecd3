import { expect, test, vi } from 'vitest';
import { buildMaze } from '../../../shared/games/maze/plans.ts';
import { connectSockets, createMaze, fetchCsv, getFrames, getMazeSnapshot, walkMaze } from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';

const formatRows = (rows) => rows.map(({ rank, name, score }) => `${rank} ${name} ${score}`);

describeOnBothStores((emptyStore) => {
  async function setUp(definition) {
    const server = await startServer(emptyStore());
    const spectator = await server.socket();
    const maze = await createMaze(spectator, definition);
    const board = (query = '') => server.json(`/api/mazes/${maze.toLowerCase()}/board${query}`);
    return { server, spectator, maze, board };
  }

  test('equal scores share a rank in the order achieved, and only a higher one takes the record', async () => {
    const { server, spectator, maze, board } = await setUp();
    expect(await board()).toMatchObject({ highScore: null, rows: [] });
    const [ada, bo, cy, di] = await connectSockets(server, 4);
    await walkMaze(di, maze, 'NNEE', 'Di');
    await walkMaze(cy, maze, 'NEE', 'Cy');
    await walkMaze(ada, maze, 'NEE', 'Ada');
    await walkMaze(cy, maze, 'NEE', 'Cy again');
    await walkMaze(ada, maze, 'NNNEE', 'Ada worse');
    expect((await board()).highScore).toEqual({ score: 130, name: 'Cy' });
    await walkMaze(bo, maze, 'NNNEE', 'Bo');
    await walkMaze(bo, maze, 'EE', 'Bo');

    const expected = ['1 Bo 135', '2 Cy 130', '2 Ada 130', '4 Di 125'];
    expect(formatRows((await board()).rows)).toEqual(expected);
    expect((await ada.send('maze.look', { maze })).you.best).toEqual({
      score: 130,
      lives: 1,
      moves: 3,
      guessCount: 0,
      hintCount: 0,
      rank: 2,
      of: 4,
    });
    await expect.poll(() => formatRows(getMazeSnapshot(spectator, maze).board)).toEqual(expected);
    const records = getFrames(spectator, maze).flatMap(({ events }) => events.filter(({ type }) => type === 'record'));
    expect(records.map(({ name }) => name)).toEqual(['Di', 'Cy', 'Bo']);
  });

  test('a death is answered with the record of that moment, and on one server without reading the board', async () => {
    const { server, maze } = await setUp(buildMaze('E60 W0$50'));
    const [ada, bo] = await connectSockets(server, 2);
    await walkMaze(bo, maze, 'N', 'Bo');
    await walkMaze(ada, maze, 'E', 'Ada');
    const read = vi.spyOn(server.store, 'read');
    const death = await bo.send('maze.move', { maze, direction: 'N', step: 2 });
    expect(death).toMatchObject({ kind: 'death', highScore: { score: 150, name: 'Ada' } });
    expect(read.mock.calls.filter(([{ ranges }]) => ranges.some(({ index }) => index === 'people'))).toEqual([]);
  });

  test('a bot is ranked apart and never holds the record, even if it made only one move of the run', async () => {
    const { server, maze, board } = await setUp();
    const [ada, cyborg] = await connectSockets(server, 2);
    expect((await walkMaze(await server.socket({ bot: true }), maze, 'EE', 'Robot')).highScore).toBeNull();
    await walkMaze(ada, maze, 'NEE');
    await walkMaze(cyborg, maze, '', 'Cyborg');
    await walkMaze(await server.socket({ token: cyborg.token, bot: true }), maze, 'E');
    await walkMaze(cyborg, maze, 'E');
    expect(formatRows((await board()).rows)).toEqual(['1 Ada 130']);
    const bots = await board('?bots');
    expect(formatRows(bots.rows)).toEqual(['1 Robot 135', '1 Cyborg 135']);
    expect(bots.highScore).toEqual({ score: 130, name: 'Ada' });
  });

  test('a board comes a hundred rows at a time, with ranks that run on', async () => {
    const { server, maze, board } = await setUp(buildMaze('E1 W0$0'));
    const players = await connectSockets(server, 105);
    await Promise.all(players.map((player, index) => walkMaze(player, maze, index < 98 ? 'E' : 'NE', `P${index}`)));
    const [first, second] = [await board(), await board('?offset=100')];
    expect([first.rows.length, first.total]).toEqual([100, 105]);
    const rows = [...first.rows, ...second.rows];
    expect(rows.map(({ rank }) => rank)).toEqual([...Array(98).fill(1), ...Array(7).fill(99)]);
    expect(new Set(rows.map(({ name }) => name)).size).toBe(105);
    const csv = await fetchCsv(server, `/api/mazes/${maze}/board.csv`);
    expect(csv.trim().split('\r\n').slice(1)).toEqual(formatRows(rows).map((line) => line.replaceAll(' ', ',')));
    expect((await server.get(`/api/mazes/${maze}/board?offset=-1`)).status).toBe(400);
    for (const path of ['board', 'board.csv', 'reveal']) {
      expect((await server.get(`/api/mazes/MXXXXX/${path}`)).status).toBe(404);
    }
  });

  test('its CSV opens in a spreadsheet with every name as text', async () => {
    const { server, maze } = await setUp(buildMaze('0$7'));
    for (const name of ['=1+1', '李雷', 'محمد', 'Al, "the Fox"', '007', '@home']) {
      await walkMaze(await server.socket(), maze, '', name);
    }
    expect((await fetchCsv(server, `/api/mazes/${maze}/board.csv`)).split('\r\n')).toEqual([
      '\ufeffRank,Name,Score',
      "1,'=1+1,107",
      '1,李雷,107',
      '1,محمد,107',
      '1,"Al, ""the Fox""",107',
      "1,'007,107",
      "1,'@home,107",
      '',
    ]);
  });

  test('its CSV marks the names that would be read as a date, a time or a value, and no others', async () => {
    const { server, maze } = await setUp(buildMaze('0$7'));
    const [rewritten, plain] = [
      ['Mar 3', '3-march', 'may1', '3 pm', 'true', '#N/A', '€5'],
      ['May', 'Mark 3', 'Trueman', '42'],
    ];
    for (const name of [...rewritten, ...plain]) await walkMaze(await server.socket(), maze, '', name);
    const lines = (await fetchCsv(server, `/api/mazes/${maze}/board.csv`)).split('\r\n').slice(1, -1);
    expect(lines.map((line) => line.split(',')[1])).toEqual([...rewritten.map((name) => `'${name}`), ...plain]);
  });
});
