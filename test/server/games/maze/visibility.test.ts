import { describe, expect, test } from 'vitest';
import { MazeKeys } from '../../../../server/games/maze/keys.ts';
import { MazeProjection } from '../../../../server/games/maze/projection.ts';
import { VisibilityCache } from '../../../../server/games/maze/visibility.ts';
import { createSeededRandom, pickRandom } from '../../../../shared/engine/random.ts';
import { HIDDEN_POSITION, SEAT_COUNT } from '../../../../shared/games/maze/limits.ts';
import { connectSockets, getFrames, getMazeSnapshot, MINUTE, walkMaze } from '../../../support/games.ts';
import { countPlayersInRoom } from '../../../support/head-count.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores, useRedis } from '../../../support/stores.ts';
import { startDay } from './start-day.ts';

/** Every room that any frame has told anything of. */
function listDisclosedRooms(socket, maze) {
  const listNonZeroPositions = (counts = []) => counts.flatMap((count, position) => (count > 0 ? position : []));
  const positions = getFrames(socket, maze).flatMap(({ events, recent = [], players = [], crowd, graves }) => [
    ...[...events, ...recent].map(({ position }) => position),
    ...players.flatMap(([, position]) => position ?? []),
    ...listNonZeroPositions(crowd),
    ...listNonZeroPositions(graves),
  ]);
  return [...new Set(positions)].filter((position) => position !== HIDDEN_POSITION).sort();
}

const formatRoster = (socket, maze) =>
  getMazeSnapshot(socket, maze)
    ?.players.map(({ name, position, health, lives }) => `${name} at ${position} with ${health}, life ${lives}`)
    .sort();

describeOnBothStores((emptyStore) => {
  test('until their result is in, a player sees others and graves only in rooms that they have stood in', async () => {
    const { server, maze } = await startDay(emptyStore());
    const [ada, bo, cy, spectator] = await connectSockets(server, 4);
    await spectator.send('maze.look', { maze });
    await walkMaze(ada, maze);
    await walkMaze(bo, maze, 'EEE', 'Bo');
    await walkMaze(bo, maze, 'S', 'Bo');
    await walkMaze(cy, maze, 'SSEE', 'Cy');

    const news = [
      { type: 'death', name: 'Bo', position: HIDDEN_POSITION },
      { type: 'victory', name: 'Cy', position: HIDDEN_POSITION, points: 180 },
    ];
    for (const socket of [ada, spectator]) {
      await expect
        .poll(() => getMazeSnapshot(socket, maze))
        .toMatchObject({ hidden: true, deaths: 1, inside: 2, recent: news });
    }
    expect(formatRoster(ada, maze)).toEqual(['Ada at 0 with 100, life 1', 'Bo at -1 with 95, life 2']);
    expect([ada, spectator].map((socket) => listDisclosedRooms(socket, maze))).toEqual([[0], []]);

    await walkMaze(ada, maze, 'S');
    await expect.poll(() => formatRoster(ada, maze)).toEqual(['Ada at 3 with 95, life 1', 'Bo at 3 with 95, life 2']);
    expect(listDisclosedRooms(ada, maze)).toEqual([0, 3]);

    await walkMaze(bo, maze, 'E', 'Bo');
    await walkMaze(ada, maze, 'SEE');
    await expect.poll(() => formatRoster(ada, maze)).toEqual(['Bo at 4 with 90, life 2']);
    expect(getMazeSnapshot(ada, maze)).toMatchObject({ hidden: false, graves: [0, 0, 1, 0, 0, 0, 0, 0, 0] });
    expect(listDisclosedRooms(spectator, maze)).toEqual([]);
  });

  test('a player who comes back later sees what they saw, and everyone sees all once it has closed', async () => {
    const { server, maze, close } = await startDay(emptyStore());
    const [ada, bo] = await connectSockets(server, 2);
    await walkMaze(ada, maze, 'SSEE');
    await walkMaze(bo, maze, 'EEE', 'Bo');
    for (const socket of [ada, bo]) await socket.send('unsubscribe', { maze });
    await server.advanceTime(10 * MINUTE);
    const [winner, loser, spectator] = await Promise.all([ada, bo, {}].map(({ token }) => server.socket({ token })));
    for (const socket of [winner, loser, spectator]) await socket.send('maze.look', { maze });
    await expect.poll(() => getMazeSnapshot(winner, maze)?.hidden).toBe(false);
    await expect.poll(() => listDisclosedRooms(loser, maze)).toEqual([2]);
    expect(listDisclosedRooms(spectator, maze)).toEqual([]);
    await close();
    await expect.poll(() => listDisclosedRooms(spectator, maze)).toEqual([2, 8]);
  });
});

describe('two servers', () => {
  const emptyStore = useRedis();

  test('hide the same, and count a crowd exactly in the rooms in sight', async () => {
    const store = emptyStore();
    const { server, maze } = await startDay(store);
    const other = await startServer(store, { time: server.time });
    const ada = await server.socket();
    const tab = await other.socket({ token: ada.token });
    await tab.send('maze.look', { maze });
    const crowd = await connectSockets(server, SEAT_COUNT + 10);
    await Promise.all(crowd.map((socket, index) => walkMaze(socket, maze, ['E', 'S', 'SS'][index % 3], `P${index}`)));
    await walkMaze(ada, maze, 'S');
    for (const socket of [ada, tab]) {
      await expect.poll(() => getMazeSnapshot(socket, maze)?.inside).toBe(crowd.length + 1);
      await expect
        .poll(() => [0, 1, 3, 6].map((at) => countPlayersInRoom(getMazeSnapshot(socket, maze), at)))
        .toEqual([0, 0, 21, 0]);
      expect([0, 3]).toEqual(expect.arrayContaining(listDisclosedRooms(socket, maze)));
    }
  });
});

test('viewers who have stood in the same rooms share one frame', () => {
  const random = createSeededRandom('sights');
  const visibility = new VisibilityCache(async () => undefined);
  const playerIds = Array.from({ length: 4000 }, (_, index) => `p${index}`);
  for (const playerId of playerIds) visibility.addVisibleRooms(playerId, pickRandom(random, [0b1, 0b11, 0b1001]));
  const state = {
    keys: new MazeKeys('M'),
    seq: 1,
    visibility,
    activePlayers: [],
    graves: Array(9).fill(0),
    recent: [],
  };
  const projection = new MazeProjection({ ...state, boards: { people: [], bots: [] } }, { now: () => ({ wall: 0 }) });
  projection.changes();
  const profile = { name: 'Ada', description: '', bot: false, lives: 1 };
  projection.apply(2, {
    type: 'step',
    maze: 'M',
    playerId: 'p0',
    profile,
    run: { kind: 'room', position: 1, health: 9 },
  });
  const frameFor = projection.changes();
  expect(new Set(playerIds.map(frameFor)).size).toBe(3);
  expect(new Set(playerIds.map((playerId) => projection.snapshot(playerId))).size).toBe(3);
});
