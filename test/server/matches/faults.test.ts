import { setTimeout } from 'node:timers/promises';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { createTestMatch } from '../../../server/matches/index.ts';
import { connectSockets, DAY, getLastUpdate, getOutcome, MINUTE, readStoredRecord } from '../../support/games.ts';
import { describeOnBothStores } from '../../support/stores.ts';
import { transact } from '../../support/transact.ts';
import { STICKS, serveGame, startSticks } from './serve-game.ts';

/** Sealed bids, in rounds of `periodMs` if that is given. */
const AUCTION = {
  name: 'auction',
  input: v.object({ periodMs: v.optional(v.number()), guest: v.optional(v.any()), fault: v.optional(v.string()) }),
  setup: ({ now, input, playerId }) => ({
    ...input,
    host: playerId,
    round: 1,
    bids: [],
    endsAt: input.periodMs && now + input.periodMs,
  }),
  moves: {
    bid: {
      input: v.object({ amount: v.number(), delayMs: v.optional(v.number()) }),
      async run(state, { amount, delayMs }) {
        if (delayMs) await setTimeout(delayMs);
        state.bids.push([state.round, amount]);
      },
    },
  },
  view({ round, bids, guest, fault, host }, playerId) {
    if (fault === 'view' && bids.length > 0 && guest === playerId) throw new Error('No view.');
    return { round, bids, guest, isHost: host === playerId };
  },
  deadline: {
    at: ({ endsAt }) => endsAt,
    run(state, { now }) {
      if (state.fault === 'throw') throw new Error('No deadline.');
      if (state.fault === 'stuck') return;
      state.round++;
      state.endsAt = state.fault === 'once' ? undefined : now + state.periodMs;
    },
  },
  forget: (state, playerId) => (state.guest?.playerId === playerId ? { ...state, guest: undefined } : state),
};

describe('a stray return value', () => {
  const createState = () => ({ total: 0, items: [{ id: 1 }], last: {} });
  const runMove = async (run) => {
    const match = await createTestMatch({
      name: 'stray',
      setup: createState,
      moves: { go: { run } },
      view: () => ({}),
    });
    await match.move(0, 'go');
    return match.state;
  };

  test.each([
    [(state) => state.total++, { total: 1 }],
    [(state) => state.total > 0 && state.total--, {}],
    [(state) => state.items.push({ id: 2 }), { items: [{ id: 1 }, { id: 2 }] }],
    [(state) => state.items.pop(), { items: [] }],
    [(state) => state.items.splice(0), { items: [] }],
    [(state) => Object.assign(state.last, { id: 3 }), { last: { id: 3 } }],
    [(state) => state.last, {}],
    [() => null, {}],
  ])('never replaces the state: %s', async (run, changes) => {
    expect(await runMove(run)).toEqual({ ...createState(), ...changes });
  });

  test('is told from a new state', async () => {
    expect(await runMove(() => ({ winner: 1 }))).toEqual({ winner: 1 });
    expect(await runMove((state) => ({ ...state, total: state.items.push(7) }))).toMatchObject({ total: 2 });
    await expect(runMove((state) => ({ winner: state.total++ }))).rejects.toThrow('changed its state in place');
  });
});

describeOnBothStores((emptyStore) => {
  test('a move that arrives after a deadline is stale, and `connect()` fills in the next epoch', async () => {
    const server = await serveGame(emptyStore(), AUCTION);
    const [ada, socket] = [server.player(), await server.socket()];
    const { auction, epoch } = await ada.send('auction.create', { periodMs: MINUTE });
    await server.advanceTime(MINUTE);
    await expect(ada.send('auction.bid', { auction, amount: 1, epoch })).rejects.toMatchObject({
      code: 'stale',
      view: { round: 2, bids: [] },
    });
    expect((await socket.request('auction.bid', { auction, amount: 1, turn: 0 })).error.reason).toBe(
      'match_missing_epoch',
    );
    expect((await ada.send('auction.bid', { auction, amount: 2 })).bids).toEqual([[2, 2]]);
  });

  test.each([
    ['its request is lost', false],
    ['only its answer is lost', true],
  ])('a move resolves only if it was itself stored, when %s and another device moves', async (_, isStored) => {
    const server = await serveGame(emptyStore(), AUCTION);
    const phone = server.player();
    const laptop = server.player({ token: phone.token });
    const { auction } = await phone.send('auction.create', {});
    const { socket } = phone.link;
    const emit = socket.emit;
    socket.emit = (name, payload, acknowledge) => {
      socket.emit = emit;
      void (async () => {
        if (isStored) await socket.emitWithAck(name, payload);
        await laptop.send('auction.bid', { auction, amount: 2 });
        acknowledge(null, { ok: false, error: { code: 'unavailable' } });
      })();
    };
    const outcome = await phone.send('auction.bid', { auction, amount: 1 }).then(
      () => 'ok',
      ({ code }) => code,
    );
    expect(outcome).toBe(isStored ? 'ok' : 'stale');
    expect(phone.view('auction', auction).bids.map(([, amount]) => amount)).toEqual(isStored ? [1, 2] : [2]);
  });

  test('a pending deadline, or one that has run, keeps a game in which nobody has moved', async () => {
    const server = await serveGame(emptyStore(), AUCTION);
    const ada = await server.socket();
    const inputs = [{ periodMs: 3 * DAY }, { periodMs: MINUTE, fault: 'once' }, {}];
    const [pending, forfeited, unplayed] = await Promise.all(
      inputs.map(async (input) => (await ada.send('auction.create', input)).auction),
    );
    await server.advanceTime(2 * MINUTE);
    await expect.poll(() => getLastUpdate(ada, 'auction', forfeited)?.round).toBe(2);
    await server.advanceTime(DAY);
    await expect.poll(() => ada.events('unsubscribed')).toMatchObject([{ code: unplayed }]);
    await expect.poll(() => readStoredRecord(server, `auction:${forfeited}`, 'timers')).toBeUndefined();
    for (const auction of [pending, forfeited]) expect(await getOutcome(ada, 'auction.look', { auction })).toBe('ok');
    expect(await server.game.stored.describe(server.db, pending)).toMatchObject({ isRunning: true });
    expect(await server.game.stored.describe(server.db, forfeited)).toMatchObject({ isRunning: false });
  });

  test('a faulty migration is not stored by a look, nor by a change of presence', async () => {
    const [store, time] = [emptyStore(), { ahead: 0 }];
    const first = await serveGame(store, STICKS, { time });
    const { ada, bo, sticks } = await startSticks(first);
    await ada.send('sticks.take', { sticks, count: 1 });
    for (const client of [ada, bo]) client.close();
    await first.stop();

    const faulty = await serveGame(
      store,
      { ...STICKS, version: 2, migrate: (state) => ({ ...state, count: state.cuont }) },
      { time },
    );
    await faulty.player({ token: ada.token }).send('sticks.look', { sticks });
    await faulty.advanceTime(10_000);
    await faulty.player().until('sticks', sticks, ({ match: { seats } }) => seats[0].online && !seats[1].online);
    await faulty.stop();
    const fixed = await serveGame(store, { ...STICKS, version: 2, migrate: (state) => state }, { time });
    expect((await fixed.player().send('sticks.look', { sticks })).count).toBe(4);
  });

  test('a player who is named in a state, invited or only seated is erased', async () => {
    const auctions = await serveGame(emptyStore(), AUCTION);
    const [ada, bo] = await connectSockets(auctions, 2);
    await bo.send('player.rename', { name: 'Bartholomew' });
    const { auction } = await ada.send('auction.create', { guest: { playerId: bo.playerId, name: 'Bartholomew' } });
    const matches = await serveGame(emptyStore(), STICKS);
    const [cy, dee] = [await matches.socket(), await matches.socket({ token: bo.token })];
    const codes = [
      (await cy.send('sticks.create', { name: 'Cy', invited: [dee.playerId] })).sticks,
      (await cy.send('sticks.create', { name: 'Cy' })).sticks,
    ];
    await dee.send('sticks.join', { sticks: codes[1], name: 'Bartholomew' });

    await Promise.all([bo.send('player.forget'), dee.send('player.forget')]);
    const dumps = await Promise.all([
      auctions.store.dump(`auction:${auction}`),
      ...codes.map((code) => matches.store.dump(`sticks:${code}`)),
    ]);
    for (const dump of dumps) {
      expect(dump.records).not.toEqual([]);
      expect(JSON.stringify(dump)).not.toMatch(new RegExp(`${bo.playerId}|Bartholomew`));
    }
    expect((await cy.send('sticks.look', { sticks: codes[1] })).match.scores).toEqual([1, 0]);
  });

  test.each([
    ['throw', 'No deadline.'],
    ['stuck', 'The deadline of auction never passes: its run must clear it or move it on.'],
  ])('a deadline with the fault `%s` costs only its game, and is logged with the code', async (fault, message) => {
    const server = await serveGame(emptyStore(), AUCTION);
    const ada = await server.socket();
    const { auction } = await ada.send('auction.create', { periodMs: MINUTE, fault });
    await server.advanceTime(MINUTE);
    expect(await getOutcome(ada, 'auction.look', { auction })).toBe('failed');
    await ada.send('player.forget');
    expect(JSON.stringify(await server.store.dump(`auction:${auction}`))).not.toContain(ada.playerId);
    expect(await getOutcome(ada, 'auction.create', {})).toBe('ok');
    expect(new Set(server.errors)).toEqual(new Set([`The game auction ${auction} failed: ${message}`]));
  });

  test('a view that throws for one viewer delays no other', async () => {
    const server = await serveGame(emptyStore(), AUCTION);
    const [ada, guest, ...others] = await connectSockets(server, 5);
    const { auction } = await ada.send('auction.create', { fault: 'view', guest: guest.playerId });
    for (const socket of [guest, ...others]) await socket.send('auction.look', { auction });
    const read = server.store.read.bind(server.store);
    let readCount = 0;
    server.store.read = (query) => {
      if (query.keys.includes('game')) readCount++;
      return read(query);
    };
    for (const turn of [0, 1]) {
      await ada.send('auction.bid', { auction, turn, amount: 1 });
      await expect
        .poll(() => others.map((socket) => getLastUpdate(socket, 'auction', auction)?.bids.length))
        .toEqual(others.map(() => turn + 1));
    }
    expect(server.errors).toEqual([`The game auction ${auction} failed: No view.`]);
    // Only the first move reads the record: the second has it cached, and broadcasts use the committed one.
    expect(readCount).toBe(1);
  });

  test('a move that is slower than a recurring deadline commits', async () => {
    const ada = await (await serveGame(emptyStore(), { ...AUCTION, getEpoch: () => 0 })).socket();
    const { auction } = await ada.send('auction.create', { periodMs: 20 });
    expect(await getOutcome(ada, 'auction.bid', { auction, turn: 0, amount: 1, delayMs: 150 })).toBe('ok');
  });

  test('a move that other servers’ deadlines keep overtaking fails, and the log says why', async () => {
    const overtake = () =>
      transact(server.store, `auction:${auction}`, async (tx) => {
        const [record] = await tx.get('game');
        tx.put('game', { ...record, deadlineCount: (record.deadlineCount ?? 0) + 1 });
      });
    const moves = { bid: { run: async () => void (await overtake()) } };
    const server = await serveGame(emptyStore(), { ...AUCTION, moves, getEpoch: () => 0 });
    const ada = await server.socket();
    const { auction } = await ada.send('auction.create', {});
    expect(await getOutcome(ada, 'auction.bid', { auction, turn: 0 })).toBe('failed');
    expect(server.errors).toEqual([expect.stringContaining('slower than the recurring deadline')]);
  });

  test('a secret move changes nothing for the other seat or for spectators', async () => {
    const server = await serveGame(emptyStore(), STICKS);
    const [ada, bo, spectator] = await connectSockets(server, 3);
    const { sticks } = await ada.send('sticks.create', { name: 'Ada' });
    await bo.send('sticks.join', { sticks, name: 'Bo' });
    const lookAsOthers = () => Promise.all([bo, spectator].map((socket) => socket.send('sticks.look', { sticks })));
    const before = await lookAsOthers();
    await ada.send('sticks.note', { sticks, turn: 0, text: 'secret' });
    expect(await lookAsOthers()).toEqual(before);

    await ada.send('sticks.take', { sticks, turn: 1, count: 1 });
    for (const [index, socket] of [bo, spectator].entries()) {
      await expect
        .poll(() => socket.events('sticks.update'))
        .toEqual([{ ...before[index], seq: before[index].seq + 1, count: 4, toMove: 1 }]);
    }
  });
});
