import { describe, expect, test } from 'vitest';
import { saveStep, writeMaze } from '../../../../server/games/maze/dao.ts';
import { MazeKeys } from '../../../../server/games/maze/keys.ts';
import { createPlan } from '../../../../server/games/maze/plans.ts';
import { applyEnter, applyMove, INITIAL_PLAYER } from '../../../../server/games/maze/player.ts';
import { createSeededRandom, pickRandom } from '../../../../shared/engine/random.ts';
import { DIRECTIONS } from '../../../../shared/games/maze/direction.ts';
import { SEAT_COUNT } from '../../../../shared/games/maze/limits.ts';
import { getPosition } from '../../../../shared/games/maze/maze.ts';
import { buildMaze } from '../../../shared/games/maze/plans.ts';
import {
  connectSockets,
  createMaze,
  getFrames,
  getMazeSnapshot,
  getOutcome,
  MINUTE,
  walkMaze,
} from '../../../support/games.ts';
import { countPlayersInRoom } from '../../../support/head-count.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores, useEmbedded, useRedis } from '../../../support/stores.ts';
import { transact } from '../../../support/transact.ts';

const WARREN = buildMaze('ES10 EWS30 WS45', 'NE-5 NEW35? NW5$20');

const listEvents = (socket, maze) => getFrames(socket, maze).flatMap(({ events }) => events);
const listNames = (socket, maze) => getMazeSnapshot(socket, maze)?.players.map(({ name }) => name);

/** Each player sends commands at random. Gives the view that each ended on, and every run's end. */
async function playRandomly(players, maze, seed) {
  const ends = [];
  const views = await Promise.all(
    players.map(async (player, index) => {
      const random = createSeededRandom(`${seed} ${index}`);
      let view = await walkMaze(player, maze, '', `P${index}`);
      for (let left = 15; left > 0; left--) {
        const name = view.kind !== 'room' ? 'maze.enter' : random() < 0.05 ? 'maze.leave' : 'maze.move';
        const direction = pickRandom(random, [...DIRECTIONS, 'E', 'S']);
        view = await player.send(name, { maze, step: view.step, name: `P${index}`, direction });
        if (view.lastRoom)
          ends.push({ type: view.kind, name: `P${index}`, position: getPosition(WARREN, view.lastRoom) });
      }
      return view;
    }),
  );
  return { views, ends };
}

/** The snapshot that a viewer has built must be what the players were told, and what the store's board says. */
async function expectAccurateSnapshot(server, viewer, maze, { views, ends }) {
  const inside = views.flatMap(({ room, health }, index) =>
    room ? { name: `P${index}`, position: getPosition(WARREN, room), health } : [],
  );
  const deaths = ends.filter(({ type }) => type === 'death');
  const countByRoom = (list) => WARREN.rooms.map((_, at) => list.filter(({ position }) => position === at).length);
  const { rows } = await server.json(`/api/mazes/${maze}/board`);
  expect(Math.min(deaths.length, rows.length)).toBeGreaterThan(3);
  await expect
    .poll(() => {
      const snapshot = getMazeSnapshot(viewer, maze);
      const seated = snapshot.players.map(({ name, position, health }) => ({ name, position, health }));
      return { ...snapshot, playerCounts: WARREN.rooms.map((_, at) => countPlayersInRoom(snapshot, at)), seated };
    })
    .toMatchObject({
      playerCounts: countByRoom(inside),
      graves: countByRoom(deaths),
      deaths: deaths.length,
      victories: ends.length - deaths.length,
      board: rows.slice(0, 20),
      seated: Array(Math.min(inside.length, SEAT_COUNT)).fill(expect.toBeOneOf(inside)),
    });
}

function expectAllEndings(viewer, maze, { ends }) {
  const line = ({ type, name, position }) => `${name} ${type} ${position}`;
  const told = listEvents(viewer, maze).filter(({ type }) => type !== 'record');
  expect(told.map(line).sort()).toEqual(ends.map(line).sort());
}

async function startSpectating(store, definition) {
  const server = await startServer(store);
  const spectator = await server.socket();
  const maze = await createMaze(spectator, definition);
  await expect.poll(() => getFrames(spectator, maze)).toMatchObject([{ whole: true, players: [] }]);
  return { server, spectator, maze };
}

describeOnBothStores((emptyStore) => {
  test('up to fifty players, everyone learns of every change', async () => {
    const { server, spectator, maze } = await startSpectating(emptyStore(), WARREN);
    const players = await connectSockets(server, SEAT_COUNT);
    const played = await playRandomly(players, maze, 'classroom');
    for (const viewer of [spectator, players[0]]) await expectAccurateSnapshot(server, viewer, maze, played);
    expectAllEndings(spectator, maze, played);
    const changes = getFrames(spectator, maze).flatMap((frame) => frame.players ?? []);
    expect(changes).toHaveLength(played.views.reduce((sum, { step }) => sum + step, 0));
  });

  test('what a crowd does costs a viewer no more than what fifty players do', async () => {
    const { server, spectator, maze } = await startSpectating(emptyStore(), buildMaze('ES0 W100', '0$1 0'));
    const players = await connectSockets(server, 150);
    await Promise.all(players.map((player) => walkMaze(player, maze)));
    await expect.poll(() => countPlayersInRoom(getMazeSnapshot(spectator, maze), 0)).toBe(150);
    const seated = new Set(getMazeSnapshot(spectator, maze).players.map(({ playerId }) => playerId));
    const crowd = players.filter(({ playerId }) => !seated.has(playerId));
    expect(crowd).toHaveLength(100);

    spectator.received.length = 0;
    await Promise.all(crowd.map((player) => walkMaze(player, maze, 'NE')));
    await expect.poll(() => getFrames(spectator, maze).findLast(({ deaths }) => deaths)?.deaths).toBe(100);
    expect(getFrames(spectator, maze).flatMap((frame) => frame.players ?? [])).toEqual([]);
    expect(listEvents(spectator, maze).length).toBeLessThan(SEAT_COUNT);

    const cupboard = await createMaze(spectator, buildMaze('0$7'));
    await Promise.all(players.map((player) => walkMaze(player, cupboard)));
    await expect.poll(() => getMazeSnapshot(spectator, cupboard)?.victories).toBe(150);
    // Beyond the seats: the record, and a few of the rest.
    for (const { events } of getFrames(spectator, cupboard)) expect(events.length).toBeLessThanOrEqual(SEAT_COUNT + 5);
  });

  test('no frame is sent when nothing has changed, or after unsubscribing', async () => {
    const { server, spectator, maze: quiet } = await startSpectating(emptyStore());
    const [ada, leaver] = await connectSockets(server, 2);
    const busy = await createMaze(spectator);
    await leaver.send('maze.look', { maze: busy });
    await leaver.send('unsubscribe', { maze: busy });
    leaver.received.length = 0;
    await ada.send('maze.look', { maze: quiet });
    expect(await getOutcome(ada, 'maze.move', { maze: quiet, direction: 'E', step: 4 })).toBe('stale');
    for (const health of [95, 90, 85]) {
      await walkMaze(ada, busy, 'N');
      await expect.poll(() => getMazeSnapshot(spectator, busy)?.players[0]?.health).toBe(health);
    }
    expect(getFrames(spectator, quiet)).toHaveLength(1);
    expect(leaver.received).toEqual([]);
  });
});

// These wait for a sweep, which is the same on both stores.
describe('on the embedded store', () => {
  const emptyStore = useEmbedded();

  test('beyond fifty, head counts and totals stay exact, also for someone who arrives late', async () => {
    const { server, spectator, maze } = await startSpectating(emptyStore(), WARREN);
    const played = await playRandomly(await connectSockets(server, 120), maze, 'crowd');
    const latecomer = await server.socket();
    await latecomer.send('maze.look', { maze });
    for (const viewer of [spectator, latecomer]) await expectAccurateSnapshot(server, viewer, maze, played);
  });

  test('someone who stands still for two minutes fades, and returns with their next move', async () => {
    const { server, spectator, maze } = await startSpectating(emptyStore());
    const [ada, bo] = await connectSockets(server, 2);
    await walkMaze(ada, maze, 'E', 'Ada', 'Tall');
    await expect.poll(() => listNames(spectator, maze)).toEqual(['Ada']);
    await server.advanceTime(MINUTE);
    await walkMaze(bo, maze, '', 'Bo');
    await expect.poll(() => listNames(spectator, maze)).toEqual(['Ada', 'Bo']);
    await server.advanceTime(MINUTE);
    await expect.poll(() => listNames(spectator, maze)).toEqual(['Bo']);
    await walkMaze(ada, maze, 'N');
    await expect
      .poll(() => getMazeSnapshot(spectator, maze).players)
      .toContainEqual(expect.objectContaining({ name: 'Ada', description: 'Tall', position: 1, health: 80 }));
  });

  test('a crowd is read in pages, and one who dies between two of them is neither missed nor counted twice', async () => {
    const server = await startServer(emptyStore());
    const keys = new MazeKeys('MCRWD');
    const context = { plan: createPlan(WARREN), scoring: 'score', now: { wall: server.now(), game: 0 } };
    const walker = applyEnter(INITIAL_PLAYER, context, { name: 'Walker', description: '', bot: false });
    const change = (write) => transact(server.store, keys.partition, write);
    await change((tx) => {
      writeMaze(tx, keys, createPlan(WARREN), {});
      for (let index = 0; index < 1200; index++) saveStep(tx, keys, `p${index}`, INITIAL_PLAYER, walker);
    });
    const read = server.store.read.bind(server.store);
    const pages = [];
    server.store.read = async (query) => {
      const page = query.ranges.find(({ index, join }) => index === keys.lastSteps && join);
      if (page && pages.push(page.take) === 2) {
        const dying = { ...walker.run, health: 1 };
        await change((tx) => saveStep(tx, keys, 'p0', walker, applyMove(walker, context, dying, 'E', false)));
      }
      return read(query);
    };
    const spectator = await server.socket();
    await spectator.send('maze.look', { maze: keys.code });
    await expect.poll(() => getMazeSnapshot(spectator, keys.code)).toMatchObject({ inside: 1199, deaths: 1 });
    expect(pages).toEqual([500, 500, 200]);
  });
});

describe('two servers on one Redis', () => {
  const emptyStore = useRedis();

  test('share one maze, and a move sent through both counts once', async () => {
    const store = emptyStore();
    const servers = [await startServer(store), await startServer(store)];
    const spectators = await Promise.all(servers.map((server) => server.socket()));
    const maze = await createMaze(spectators[0], WARREN);
    await spectators[1].send('maze.look', { maze });
    const players = (await Promise.all(servers.map((server) => connectSockets(server, 15)))).flat();
    const played = await playRandomly(players, maze, 'two servers');
    for (const [index, spectator] of spectators.entries()) {
      await expectAccurateSnapshot(servers[index], spectator, maze, played);
      expectAllEndings(spectator, maze, played);
    }

    const tabs = [spectators[0], await servers[1].socket({ token: spectators[0].token })];
    await walkMaze(tabs[0], maze);
    for (let step = 1; step <= 5; step++) {
      const outcomes = await Promise.all(
        tabs.map((tab) => getOutcome(tab, 'maze.move', { maze, direction: 'N', step })),
      );
      expect(outcomes.sort()).toEqual(['ok', 'stale']);
    }
    expect((await tabs[1].send('maze.look', { maze })).health).toBe(50);
  });
});
