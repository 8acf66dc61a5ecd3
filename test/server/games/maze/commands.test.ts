import { describe, expect, test } from 'vitest';
import { writeMazeFile } from '../../../../shared/games/maze/file.ts';
import { buildMaze } from '../../../shared/games/maze/plans.ts';
import { connectSockets, createMaze, DAY, getOutcome, HALL, HOUR, walkMaze } from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';

const CUPBOARD = buildMaze('30$7');
const GAUNTLET = buildMaze('E5 EW40 EW45 W14$50');
const SPA = buildMaze('ES3 WS60', 'NE-20 NW10$0');
const PIT = buildMaze('ES0 WES25? WS50', '0 NE20 NW25$120');

const createRoomMatcher = (id, health) => ({ kind: 'room', room: { id }, health });

const WALKS = [
  ['entering the treasure room wins, free of its penalty', CUPBOARD, '', { kind: 'victory', score: 107 }],
  ['a wall charges the current room', GAUNTLET, 'N', createRoomMatcher(1, 95)],
  ['the first room charges on return', GAUNTLET, 'EW', createRoomMatcher(1, 55)],
  ['walls can kill', GAUNTLET, 'ENN', { kind: 'death', health: 0 }],
  ['one point of health is enough', GAUNTLET, 'EEE', { kind: 'victory', health: 1, score: 51 }],
  ['the treasure room charges first', GAUNTLET, 'NEEE', { kind: 'death', health: 0 }],
  ['health stops at 100', SPA, 'S', createRoomMatcher(3, 100)],
  ['a healing room heals', SPA, 'EWS', createRoomMatcher(3, 57)],
  ['its walls heal too', SPA, 'EWSS', createRoomMatcher(3, 77)],
  ['a treasure of 0 is the treasure', SPA, 'SE', { kind: 'victory', score: 90 }],
  ['a one-way door has no way back', PIT, 'SN', createRoomMatcher(4, 100)],
  ['exactly 0 is dead', PIT, 'EES', { kind: 'death', health: 0 }],
  ['a dark room’s doors open all the same', PIT, 'ESE', { kind: 'victory', score: 150 }],
];

describeOnBothStores((emptyStore) => {
  async function setUp(definition) {
    const server = await startServer(emptyStore());
    const ada = await server.socket();
    return { server, ada, maze: await createMaze(ada, definition) };
  }

  describe('a run', () => {
    test('follows every rule of moving', async () => {
      const { ada } = await setUp();
      for (const [rule, definition, route, result] of WALKS) {
        const view = await walkMaze(ada, await createMaze(ada, definition), route);
        expect(view, rule).toMatchObject({ ...result, step: route.length + 1 });
      }
    });

    test('starts in the north-west room, and its end stays the view until the player enters or leaves', async () => {
      const { ada, maze } = await setUp();
      const lobby = { maze, title: 'A test', description: '', bestScore: 135, highScore: null };
      for (const typed of [maze.toLowerCase(), maze.replace(/^.../, '$&-')]) {
        expect(await ada.send('maze.look', { maze: typed })).toMatchObject({ kind: 'lobby', ...lobby });
      }
      expect(await walkMaze(ada, maze)).toMatchObject({
        step: 1,
        health: 100,
        room: { id: 1, row: 0, column: 0, description: 'Room 1.', penalty: 5, doors: ['E'] },
      });
      const death = await walkMaze(ada, maze, 'ENNNNNNNNN');
      expect(death).toMatchObject({ kind: 'death', step: 11, ...lobby });
      expect(await ada.send('maze.look', { maze })).toEqual(death);
      const victory = await walkMaze(ada, maze, 'EE');
      expect(victory).toMatchObject({ step: 14, health: 85, score: 135, highScore: { score: 135, name: 'Ada' } });
      expect(await ada.send('maze.look', { maze })).toEqual(victory);
      expect(await ada.send('maze.leave', { maze, step: 14 })).toMatchObject({ kind: 'lobby', step: 15 });
    });

    test('that is given up scores nothing', async () => {
      const { ada, maze } = await setUp(PIT);
      const { step } = await walkMaze(ada, maze, 'S');
      expect(await ada.send('maze.leave', { maze, step })).toMatchObject({ kind: 'lobby', step: 3, highScore: null });
      expect(await walkMaze(ada, maze)).toMatchObject({ ...createRoomMatcher(1, 100), step: 4 });
    });

    test('waits through a lost connection and a restart', async () => {
      const store = emptyStore();
      const first = await startServer(store);
      const ada = await first.socket();
      const maze = await createMaze(ada);
      await walkMaze(ada, maze, 'EN');
      await first.stop();
      const back = await (await startServer(store)).socket({ token: ada.token });
      expect(await back.send('maze.look', { maze })).toMatchObject({ ...createRoomMatcher(2, 80), step: 3 });
    });

    test('shows only the doors that the player has left a dark room by, and the map outlives them', async () => {
      const { server, maze } = await setUp(PIT);
      const bo = await server.socket();
      expect((await walkMaze(bo, maze, 'E')).room).toMatchObject({ dark: true, doors: [] });
      expect((await walkMaze(bo, maze, 'N')).room.doors).toEqual([]);
      expect((await walkMaze(bo, maze, 'WE')).room.doors).toEqual(['W']);
      expect((await walkMaze(bo, maze, 'E')).kind).toBe('death');
      await walkMaze(bo, maze);
      const { map } = await bo.send('maze.look', { maze });
      expect(map.map(({ id, doors }) => `${id}${doors.join('')}`)).toEqual(['1ES', '2EW', '3SW']);
    });
  });

  describe('a command', () => {
    test('is refused for the first of its faults, and changes nothing', async () => {
      const { ada, maze } = await setUp();
      const move = (payload) => getOutcome(ada, 'maze.move', { maze, direction: 'E', step: 0, ...payload });
      expect(await move({ maze: 'MXXXXX', direction: 'up', step: 9 })).toBe('invalid');
      expect(await move({ maze: 'MXXXXX', step: 9 })).toBe('not_found');
      expect(await move({ step: 9 })).toBe('stale');
      expect(await move({})).toBe('not_playing');
      expect(await getOutcome(ada, 'maze.leave', { maze, step: 0 })).toBe('not_playing');
      for (const name of ['maze.look', 'maze.enter', 'maze.leave']) {
        expect(await getOutcome(ada, name, { maze: 'no such maze', name: 'Ada', step: 0 })).toBe('not_found');
      }
      await walkMaze(ada, maze);
      for (const direction of ['', 'NE', 'up', 7, null]) expect(await move({ direction, step: 1 })).toBe('invalid');
      for (const step of [undefined, -1, 1.5, '1']) expect(await move({ step })).toBe('invalid');
      expect(await ada.send('maze.look', { maze })).toMatchObject({ ...createRoomMatcher(1, 100), step: 1 });
      expect(await walkMaze(ada, maze, ['n', 'N', ' north '])).toMatchObject(createRoomMatcher(1, 85));
    });

    test('that is sent again counts once, and gets the current view', async () => {
      const { ada, maze } = await setUp();
      for (const step of [0, 0, undefined]) {
        expect(await ada.send('maze.enter', { maze, name: 'Ada', step })).toMatchObject({ step: 1, you: { lives: 1 } });
      }
      for (const [name, step, view] of [
        ['maze.move', 1, createRoomMatcher(2, 90)],
        ['maze.move', 2, { kind: 'victory' }],
        ['maze.leave', 3, { kind: 'lobby' }],
      ]) {
        await ada.send(name, { maze, direction: 'E', step });
        const again = await ada.request(name, { maze, direction: 'E', step });
        expect(again).toMatchObject({ error: { code: 'stale' }, view: { ...view, step: step + 1 } });
      }
      expect(await getOutcome(ada, 'maze.enter', { maze, name: 'Ada', step: 0 })).toBe('stale');
    });

    test('from two tabs at once counts once, and either tab can go on', async () => {
      const { server, ada, maze } = await setUp();
      const tabs = await connectSockets(server, 2, { token: ada.token });
      await Promise.all(tabs.map((tab) => walkMaze(tab, maze)));
      for (let step = 1; step <= 5; step++) {
        const outcomes = await Promise.all(
          tabs.map((tab) => getOutcome(tab, 'maze.move', { maze, direction: 'N', step })),
        );
        expect(outcomes.sort()).toEqual(['ok', 'stale']);
      }
      for (const [index, tab] of [...tabs, ...tabs].entries()) {
        const view = await tab.send('maze.move', { maze, direction: 'N', step: 6 + index });
        expect(view.health).toBe(70 - 5 * index);
      }
    });
  });

  test('a name is cleaned, kept as text, or refused', async () => {
    const { ada, maze } = await setUp(CUPBOARD);
    const kept = [
      '李雷',
      'محمد',
      "O'Brien",
      '0',
      '👨‍👩‍👧‍👦'.repeat(24),
      '<img src=x onerror=f()>',
      '=1+1',
      '__proto__',
    ];
    for (const [typed, name] of [...kept.map((name) => [name, name]), ['  Zoe\u0308  ', 'Zoë'], ['\u202eSam', 'Sam']]) {
      expect((await walkMaze(ada, maze, '', typed)).you.name).toBe(name);
    }
    for (const name of ['', '   ', '\u200b', 'a'.repeat(25), 7, undefined]) {
      expect(await getOutcome(ada, 'maze.enter', { maze, name })).toBe('invalid');
    }
    expect(await getOutcome(ada, 'maze.enter', { maze, name: 'Ada', description: 'a'.repeat(141) })).toBe('invalid');
  });

  describe('making a maze', () => {
    test('gives the same maze for the same player and key', async () => {
      const { server, ada } = await setUp();
      const createEasyMaze = (socket, key) => socket.send('maze.create', { difficulty: 'easy', key });
      const [first, again] = await Promise.all([createEasyMaze(ada, 'a'), createEasyMaze(ada, 'a')]);
      expect(again).toEqual(first);
      const others = [
        await createEasyMaze(ada, 'b'),
        await createEasyMaze(await server.socket(), 'a'),
        await createEasyMaze(ada),
        await createEasyMaze(ada),
      ];
      expect(new Set([first, ...others].map(({ maze }) => maze)).size).toBe(5);
    });

    test('takes a file’s text as Windows saves it, and names each fault of a bad definition', async () => {
      const { ada } = await setUp();
      const text = `\ufeff${writeMazeFile(HALL).replaceAll('\n', '\r\n')}`;
      expect((await ada.send('maze.create', { definition: text })).plan).toEqual(HALL);
      for (const [payload, cause] of [
        [{ definition: buildMaze('NE0 W0$1') }, /rooms\[0\]\.doors.*off the grid/],
        [{ definition: buildMaze('E0 W100$1') }, /cannot be won/],
        [{ definition: { ...HALL, titel: '', rows: 2 } }, /titel[\s\S]*6 rooms/],
        [{ definition: '{ "title": }' }, /not valid JSON/],
        [{ definition: HALL, difficulty: 'easy' }, /not both/],
        [{ difficulty: 'cruel' }, /easy, normal, devious/],
      ]) {
        const { error } = await ada.request('maze.create', payload);
        expect(error).toMatchObject({ code: 'invalid', message: expect.stringMatching(cause) });
      }
    });

    test('that nobody enters lasts a day, unless someone wrote it', async () => {
      const { server, ada, maze: written } = await setUp();
      const { maze: unplayed } = await ada.send('maze.create', {});
      const { maze: played } = await ada.send('maze.create', {});
      await walkMaze(ada, played);
      await server.simulateOutage(DAY - HOUR);
      expect(await server.store.listDuePartitions(server.now(), 10)).toEqual([]);
      await server.simulateOutage(HOUR);
      await expect.poll(() => ada.events('unsubscribed')).toEqual([{ game: 'maze', code: unplayed, reason: 'gone' }]);
      expect(await getOutcome(ada, 'maze.look', { maze: unplayed })).toBe('not_found');
      expect(await server.store.listDuePartitions(server.now() + 365 * DAY, 10)).toEqual([]);
      for (const maze of [written, played]) expect(await getOutcome(ada, 'maze.look', { maze })).toBe('ok');
    });
  });
});
