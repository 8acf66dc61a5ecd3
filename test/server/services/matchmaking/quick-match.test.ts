import { describe, expect, test } from 'vitest';
import { createBuiltInGames } from '../../../../server/games/list.ts';
import { MatchmakingQueue } from '../../../../server/services/matchmaking/queue.ts';
import { connectBareSocket } from '../../../support/clients.ts';
import { startServerProcess, toStoreArgs } from '../../../support/executable.ts';
import {
  connectSockets,
  getLastUpdate,
  getOutcome,
  HOUR,
  MINUTE,
  readQueueEntry,
  readStoredRecord,
  startRace,
} from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores, useRedis } from '../../../support/stores.ts';

const findRace = (socket, name = 'Anon') => socket.send('race.find', { name });
const getNames = ({ players }) => players.map(({ name }) => name);

async function readSlot(server) {
  const [key] = (await readQueueEntry(server)) ?? [];
  return key && readStoredRecord(server, 'race:matchmaking', key);
}

async function expectPairs(players) {
  const views = await Promise.all(players.map((player) => findRace(player)));
  expect(new Set(views.map(({ race }) => race)).size).toBe(players.length / 2);
  for (const [index, player] of players.entries()) {
    const { race, players: seats } = await findRace(player);
    expect([race, seats.length]).toEqual([views[index].race, 2]);
    expect(seats.map(({ playerId }) => playerId)).toContain(player.playerId);
  }
}

describeOnBothStores((emptyStore) => {
  /** Ada asked for a match and went away; now Bo waits. */
  async function setUpAbsentPlayer() {
    const server = await startServer(emptyStore());
    const [ada, bo] = await connectSockets(server, 2);
    const { race: old } = await findRace(ada, 'Ada');
    ada.socket.disconnect();
    await expect.poll(() => readSlot(server)).toBeUndefined();
    const waiting = await findRace(bo, 'Bo');
    expect(getNames(waiting)).toEqual(['Bo']);
    return { old, race: waiting.race, bo, returning: await server.socket({ token: ada.token }) };
  }

  test('twenty people who ask at once get ten races', async () => {
    await expectPairs(await connectSockets(await startServer(emptyStore()), 20));
  });

  test('nobody meets themselves from a second tab, and nobody can join by code', async () => {
    const server = await startServer(emptyStore());
    const [ada, bo] = await connectSockets(server, 2);
    const tab = await server.socket({ token: ada.token });
    const [view, same] = await Promise.all([findRace(ada, 'Ada'), findRace(tab, 'Ada')]);
    expect(same).toMatchObject({ race: view.race, phase: 'waiting', mode: 'sprint' });
    expect(await getOutcome(bo, 'race.join', { race: view.race, name: 'Bo' })).toBe('full');
    await tab.send('unsubscribe', { race: view.race });
    expect(getNames(await findRace(bo, 'Bo'))).toEqual(['Ada', 'Bo']);
    await expect.poll(() => getLastUpdate(ada, 'race', view.race)?.players).toHaveLength(2);
  });

  test('people meet people, and bots meet bots', async () => {
    const server = await startServer(emptyStore());
    await findRace(await server.socket(), 'Ada');
    expect(getNames(await findRace(await server.socket({ bot: true }), 'R1'))).toEqual(['R1']);
    expect(getNames(await findRace(await server.socket(), 'Bo'))).toEqual(['Ada', 'Bo']);
    expect(getNames(await findRace(await server.socket({ bot: true }), 'R2'))).toEqual(['R1', 'R2']);
  });

  test('resigning cancels the wait', async () => {
    const [ada, bo] = await connectSockets(await startServer(emptyStore()), 2);
    const { race } = await findRace(ada, 'Ada');
    expect(await ada.send('race.resign', { race })).toMatchObject({ phase: 'over', ending: 'cancelled' });
    expect(getNames(await findRace(bo, 'Bo'))).toEqual(['Bo']);
    expect(getNames(await findRace(ada, 'Ada'))).toEqual(['Bo', 'Ada']);
  });

  test('someone who went away and asks again is answered with the race of whoever waits now', async () => {
    const { race, returning } = await setUpAbsentPlayer();
    expect(await findRace(returning, 'Ada')).toMatchObject({ race, players: [{ name: 'Bo' }, { name: 'Ada' }] });
  });

  test('someone who went away and looks again is paired too, and told where', async () => {
    const { old, race, bo, returning } = await setUpAbsentPlayer();
    await returning.send('race.look', { race: old });
    await expect.poll(() => getLastUpdate(returning, 'race', old)).toMatchObject({ ending: 'cancelled', next: race });
    await expect.poll(() => getLastUpdate(bo, 'race', race)?.players).toMatchObject([{ name: 'Bo' }, { name: 'Ada' }]);
  });

  test('someone whose opponent is on the way is not paired with anyone else', async () => {
    const server = await startServer(emptyStore());
    const [ada, bo, cy] = await connectSockets(server, 3);
    const { race } = await findRace(ada, 'Ada');
    const commit = server.store.commit.bind(server.store);
    let seatBo;
    server.store.commit = async (change) => {
      if (change.partition === `race:${race}` && !seatBo) {
        await new Promise((resolve) => {
          seatBo = resolve;
        });
      }
      return commit(change);
    };
    const arriving = findRace(bo, 'Bo');
    await expect.poll(() => seatBo).toBeDefined();
    await findRace(cy, 'Cy');
    expect((await findRace(ada, 'Ada')).race).toBe(race);
    seatBo();
    expect(getNames(await arriving)).toEqual(['Ada', 'Bo']);
  });

  test('someone who keeps waiting keeps their slot', async () => {
    const server = await startServer(emptyStore());
    const [ada, bo] = await connectSockets(server, 2);
    const { race } = await findRace(ada);
    await server.advanceTime(20_000);
    await expect.poll(async () => (await readSlot(server)).until > server.now() + 2000).toBe(true);
    expect((await findRace(bo)).race).toBe(race);
  });

  test('the queue forgets its players after an hour or two', async () => {
    const server = await startServer(emptyStore());
    const players = await connectSockets(server, 6);
    await expectPairs(players.slice(0, 4));
    await server.simulateOutage(2 * HOUR);
    const countStored = async () => {
      const { records, entries, wakeAt } = await server.store.dump('race:matchmaking');
      return [records.length, entries.length, wakeAt !== null];
    };
    await expect.poll(countStored).toEqual([0, 0, false]);
    await expectPairs(players.slice(4));
    expect(await countStored()).toEqual([3, 2, true]);
  });

  test('a busy queue still purges all that has expired', async () => {
    let queue;
    function games(engine) {
      queue = new MatchmakingQueue(engine.db, 'race');
      return createBuiltInGames(engine);
    }
    const server = await startServer(emptyStore(), { games });
    const drawTicket = (playerId) => queue.drawTicket({ playerId, queueId: 'people', freeSeatCount: 1 });
    for (let count = 0; count < 450; count++) await drawTicket(`old${count}`);
    await server.simulateOutage(HOUR + MINUTE);
    let drawn = 0;
    async function countOldTickets() {
      await drawTicket(`new${drawn++}`);
      return (await server.store.dump('race:matchmaking')).records.filter(([key]) => key.startsWith('ticket/old'))
        .length;
    }
    await expect.poll(countOldTickets, { interval: 1 }).toBe(0);
  });

  test('asking again under another name, or as a bot, starts a new wait as that', async () => {
    const server = await startServer(emptyStore());
    const [ada, bo] = await connectSockets(server, 2);
    const first = await findRace(ada, 'Dizzy Toad');
    const asBot = await findRace(await server.socket({ token: ada.token, bot: true }), 'Dizzy Toad');
    expect(asBot.players).toMatchObject([{ bot: true }]);
    await findRace(ada, 'Ada');
    expect(getNames(await findRace(bo, 'Bo'))).toEqual(['Ada', 'Bo']);
    expect((await ada.send('race.look', { race: first.race })).ending).toBe('cancelled');
  });

  test('a program cannot guess for a person', async () => {
    const server = await startServer(emptyStore());
    const { ada, race, secret } = await startRace(server, { quick: true });
    const program = await server.socket({ token: ada.token, bot: true });
    expect(await getOutcome(program, 'race.guess', { race, guess: secret, turn: 0 })).toBe('forbidden');
  });

  test('cancelling ends a wait, and never loses a race that has just been filled', async () => {
    const [ada, bo] = await connectSockets(await startServer(emptyStore()), 2);
    const alone = await findRace(ada);
    expect(await ada.send('race.cancel', { race: alone.race })).toMatchObject({ ending: 'cancelled', winner: null });
    const { race } = await findRace(ada);
    await findRace(bo);
    expect(await ada.send('race.cancel', { race })).toMatchObject({ phase: 'countdown' });
  });
});

describe('two servers on one Redis', () => {
  const emptyStore = useRedis();

  test('pair twenty people who ask at once into ten races', async () => {
    const store = emptyStore();
    const servers = [await startServer(store), await startServer(store)];
    await expectPairs((await Promise.all(servers.map((server) => connectSockets(server, 10)))).flat());
  });

  test('do not match someone whose server crashed five seconds ago', async ({ onTestFinished }) => {
    const store = emptyStore();
    const crashing = await startServerProcess(toStoreArgs(store));
    onTestFinished(() => crashing.kill());
    const server = await startServer(store);
    await findRace(await connectBareSocket(crashing.url), 'Ada');
    await crashing.kill('SIGKILL');
    expect(await readSlot(server)).toBeDefined();
    await server.advanceTime(5000);
    expect(getNames(await findRace(await server.socket(), 'Bo'))).toEqual(['Bo']);
  });
});
