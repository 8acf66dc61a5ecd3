import { describe, expect, test } from 'vitest';
import { connectBareSocket } from '../../../support/clients.ts';
import { startNetworkFilter } from '../../../support/filter.ts';
import {
  connectSockets,
  getLastUpdate,
  getOutcome,
  HOUR,
  playGuesses,
  readQueueEntry,
  startRace,
  waitForArrivals,
} from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores, useEmbedded, useRedis } from '../../../support/stores.ts';

const listOnline = (view) => view?.players.map(({ online }) => online);

async function disconnectPlayer(server, player, race, observer) {
  await waitForArrivals(server, race);
  player.socket.disconnect();
  await expect.poll(() => listOnline(getLastUpdate(observer, 'race', race))).toContain(false);
}

describeOnBothStores((emptyStore) => {
  test('a race can be claimed after 30 s away, and coming back starts the count again', async () => {
    const server = await startServer(emptyStore());
    const { ada, bo, race } = await startRace(server);
    expect(await getOutcome(ada, 'race.claim', { race })).toBe('not_playing');
    await disconnectPlayer(server, bo, race, ada);
    expect(getLastUpdate(ada, 'race', race).players[1].forfeitsAt - server.now()).toBeGreaterThan(20_000);
    await server.advanceTime(20_000);
    expect(await getOutcome(ada, 'race.claim', { race })).toBe('not_playing');

    const back = await server.socket({ token: bo.token });
    await back.send('race.look', { race });
    await expect.poll(() => listOnline(getLastUpdate(ada, 'race', race))).toEqual([true, true]);
    await disconnectPlayer(server, back, race, ada);
    await server.advanceTime(20_000);
    await server.simulateOutage(HOUR);
    expect(await getOutcome(ada, 'race.claim', { race })).toBe('not_playing');
    await server.advanceTime(10_000);
    expect(await getOutcome(await server.socket(), 'race.claim', { race })).toBe('forbidden');
    for (const _ of ['sent', 'sent again']) {
      expect(await ada.send('race.claim', { race })).toMatchObject({ ending: 'abandoned', winner: ada.playerId });
    }
  });

  test('whoever has finished sees the clock that they wait for, and cannot be claimed against', async () => {
    const server = await startServer(emptyStore());
    const { ada, bo, race, secret, wrong } = await startRace(server, { mode: 'steady' });
    expect((await playGuesses(ada, race, wrong)).players[1].endsAt).toBeUndefined();
    expect((await playGuesses(ada, race, secret)).players[1].endsAt).toBeGreaterThan(server.now());
    await disconnectPlayer(server, ada, race, bo);
    await server.advanceTime(60_000);
    expect(await getOutcome(bo, 'race.claim', { race })).toBe('not_playing');
  });

  test('an invitation starts only when both are there, and can be followed from elsewhere', async () => {
    const server = await startServer(emptyStore());
    const [ada, bo, cy] = await connectSockets(server, 3);
    const { race } = await ada.send('race.create', { name: 'Ada' });
    await ada.send('invitation.look', { invitation: race });
    await ada.send('unsubscribe', { race });
    await expect.poll(() => listOnline(getLastUpdate(ada, 'invitation', race))).toEqual([false]);
    expect(await bo.send('race.join', { race, name: 'Bo' })).toMatchObject({
      phase: 'waiting',
      players: [{ online: false }, {}],
    });
    expect(await getOutcome(cy, 'race.join', { race, name: 'Cy' })).toBe('full');
    await expect.poll(() => listOnline(getLastUpdate(ada, 'invitation', race))).toEqual([false, true]);
    await waitForArrivals(server, race);
    await server.advanceTime(HOUR);
    expect((await bo.send('race.look', { race })).phase).toBe('waiting');

    await ada.send('race.look', { race });
    await expect.poll(() => getLastUpdate(bo, 'race', race).phase).toBe('countdown');
    ada.socket.disconnect();
    await expect.poll(() => getLastUpdate(bo, 'race', race).phase).toBe('waiting');
    expect(await bo.send('race.cancel', { race })).toMatchObject({ ending: 'cancelled', winner: null });
  });

  test('a rematch waits for a player who asked and left', async () => {
    const server = await startServer(emptyStore());
    const { ada, bo, race, secret } = await startRace(server);
    await playGuesses(ada, race, secret);
    const { race: next } = await ada.send('race.rematch', { race });
    await waitForArrivals(server, next);
    ada.socket.disconnect();
    await expect.poll(async () => listOnline(await bo.send('invitation.look', { invitation: next }))).toEqual([false]);
    expect((await bo.send('race.rematch', { race })).phase).toBe('waiting');
    expect((await (await server.socket({ token: ada.token })).send('race.rematch', { race })).phase).toBe('countdown');
  });

  test('someone whose quick match loses its opponent in the countdown gets the next who asks', async () => {
    const server = await startServer(emptyStore());
    const [ada, bo, cy] = await connectSockets(server, 3);
    const { race } = await ada.send('race.find', { name: 'Ada' });
    await bo.send('race.find', { name: 'Bo' });
    ada.socket.disconnect();
    await expect.poll(() => getLastUpdate(bo, 'race', race)?.phase).toBe('waiting');
    await server.advanceTime(10_000);
    await expect.poll(() => getLastUpdate(bo, 'race', race).players).toMatchObject([{ name: 'Bo' }]);
    await expect.poll(() => readQueueEntry(server)).toBeDefined();
    expect(await cy.send('race.find', { name: 'Cy' })).toMatchObject({ race, phase: 'countdown' });
  });

  test('a restart is nobody’s absence', async () => {
    const [store, time] = [emptyStore(), { ahead: 0 }];
    const first = await startServer(store, { time });
    const { ada, race } = await startRace(first);
    await waitForArrivals(first, race);
    await first.stop();
    time.ahead += HOUR;
    const server = await startServer(store, { time });
    const back = await server.socket({ token: ada.token });
    expect(await getOutcome(back, 'race.claim', { race })).toBe('not_playing');
    await server.advanceTime(4000);
    await expect.poll(async () => listOnline(await back.send('race.look', { race }))).toEqual([true, false]);
    expect(await getOutcome(back, 'race.claim', { race })).toBe('not_playing');
  });
});

describe('on a network that drops packets', () => {
  const emptyStore = useEmbedded();

  test('someone who has only just gone silent in the queue is detected in the countdown', async () => {
    const server = await startServer(emptyStore());
    const filter = await startNetworkFilter(server, () => 'pass');
    const [ada, bo] = [await connectBareSocket(filter.url), await server.socket()];
    const { race } = await ada.send('race.find', { name: 'Ada' });
    await waitForArrivals(server, race);
    filter.intercept = () => 'drop';
    await bo.send('race.find', { name: 'Bo' });
    await expect.poll(() => listOnline(getLastUpdate(bo, 'race', race))).toEqual([false, true]);
    expect(getLastUpdate(bo, 'race', race).phase).toBe('waiting');
  });
});

describe('two servers on one Redis', () => {
  const emptyStore = useRedis();

  test('tell a player that their opponent’s server has gone', async () => {
    const [store, time] = [emptyStore(), { ahead: 0 }];
    const [server, other] = [await startServer(store, { time }), await startServer(store, { time })];
    const { ada, race } = await startRace(server, { other });
    await waitForArrivals(server, race);
    expect(listOnline(await ada.send('race.look', { race }))).toEqual([true, true]);
    await other.stop();
    await server.advanceTime(4000);
    await expect.poll(() => listOnline(getLastUpdate(ada, 'race', race))).toEqual([true, false]);
  });
});
