import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { defineGame } from '../../../server/matches/index.ts';
import { connectSockets, DAY, getLastUpdate, getOutcome, HOUR, MINUTE } from '../../support/games.ts';
import { describeOnBothStores } from '../../support/stores.ts';
import { serveGame } from './serve-game.ts';

const TALLY = {
  name: 'tally',
  input: v.object({ minutes: v.optional(v.number()) }),
  setup: ({ playerId, now, input }) => ({
    host: playerId,
    sums: {},
    endsAt: input.minutes && now + input.minutes * MINUTE,
  }),
  moves: {
    add: {
      input: v.objectAsync({
        amount: v.pipeAsync(
          v.number(),
          v.checkAsync(async (n) => n > 0, 'Add something.'),
        ),
      }),
      run(state, { amount }, { playerId, refuse }) {
        state.sums[playerId] = (state.sums[playerId] ?? 0) + amount;
        if (state.endedAt) refuse('Too late.');
        if (amount === 13) throw new Error('Unlucky.');
      },
    },
    sign: {
      idempotent: true,
      input: v.object({ text: v.string() }),
      run: (state, { text }, { playerId }) => ({ ...state, notes: { ...state.notes, [playerId]: text } }),
    },
  },
  view(state, playerId, { wallTime }) {
    const own = state.sums[playerId];
    delete state.sums[playerId];
    const others = Object.values(state.sums).reduce((sum, part) => sum + part, 0);
    return {
      own,
      others,
      endsAt: state.endsAt && wallTime(state.endsAt),
      late: state.endedAt && state.endedAt - state.endsAt,
    };
  },
  deadline: {
    at: ({ endsAt, endedAt }) => (endedAt ? undefined : endsAt),
    run: (state, { now }) => ({ ...state, endedAt: now }),
  },
  forget: (state, playerId) => void delete state.notes[playerId],
};

const serve = (store, changes, settings) => serveGame(store, { ...TALLY, ...changes }, settings);

describeOnBothStores((emptyStore) => {
  test('each player has their own turn and view, and a resent move counts once', async () => {
    const [ada, bo] = await connectSockets(await serve(emptyStore()), 2);
    const created = await ada.send('tally.create', { key: 'k' });
    const { tally } = created;
    expect(created).toEqual({ kind: 'tally', tally, seq: expect.any(Number), turn: 0, epoch: 0, others: 0 });
    expect((await ada.send('tally.create', { key: 'k' })).tally).toBe(tally);

    const add = (player, turn, amount) => player.request('tally.add', { tally: tally.toLowerCase(), turn, amount });
    const answers = await Promise.all([add(ada, 0, 1), add(ada, 0, 1), add(bo, 0, 5)]);
    expect(answers.map(({ error }) => error?.code).sort()).toEqual(['stale', undefined, undefined]);
    expect((await add(bo, 1, 5)).view).toMatchObject({ turn: 2, own: 10, others: 1 });
    await expect.poll(() => getLastUpdate(ada, 'tally', tally)).toMatchObject({ turn: 1, own: 1, others: 10 });
    expect((await add(ada, 0, 1)).view).toMatchObject({ turn: 1, own: 1 });

    const signed = await ada.send('tally.sign', { tally, text: 'Hello' });
    expect(await ada.send('tally.sign', { tally, text: 'Hello' })).toEqual({ ...signed, turn: 1 });
  });

  test('bad input, a move that throws and one that stores too much all change nothing', async () => {
    const server = await serve(emptyStore());
    const ada = await server.socket();
    const { tally, seq } = await ada.send('tally.create');
    const getError = async (name, payload) => (await ada.request(name, { tally, ...payload })).error;
    expect(await getError('tally.add', { turn: 0, amount: 0 })).toMatchObject({
      code: 'invalid',
      message: '"amount": Add something.',
    });
    expect(await getError('tally.add', { amount: 1 })).toMatchObject({
      code: 'invalid',
      message: '"turn" is missing.',
    });
    expect((await getError('tally.add', { turn: 0, amount: 'x'.repeat(9000) })).message.length).toBeLessThan(300);
    expect((await getError('tally.add', { turn: 0, amount: 13 })).code).toBe('failed');
    expect(server.errors).toEqual([`The game tally ${tally} failed: Unlucky.`]);
    expect(await ada.send('tally.look', { tally })).toEqual({
      kind: 'tally',
      tally,
      seq,
      turn: 0,
      epoch: 0,
      others: 0,
    });
    expect(await getOutcome(ada, 'tally.look', { tally: 'GXXXXX' })).toBe('not_found');

    const outcomes = [];
    for (const player of await connectSockets(server, 5)) {
      outcomes.push(await getOutcome(player, 'tally.sign', { tally, text: 'x'.repeat(60_000) }));
    }
    expect(outcomes).toEqual(['ok', 'ok', 'ok', 'ok', 'full']);
  });

  test('a deadline gets an outage back, and runs as of its own time', async () => {
    const server = await serve(emptyStore());
    const ada = await server.socket();
    await server.simulateOutage(HOUR);
    const { tally, endsAt } = await ada.send('tally.create', { minutes: 10 });
    expect(Math.round((endsAt - server.now()) / MINUTE)).toBe(10);
    await server.simulateOutage(HOUR);
    const moved = await ada.send('tally.add', { tally, turn: 0, amount: 2 });
    expect(Math.round((moved.endsAt - server.now()) / MINUTE)).toBe(10);
    await server.advanceTime(11 * MINUTE);
    await expect.poll(() => getLastUpdate(ada, 'tally', tally)?.late).toBe(0);
    expect(await ada.request('tally.add', { tally, turn: 1, epoch: 1, amount: 1 })).toMatchObject({
      error: { code: 'not_playing', message: 'Too late.' },
      view: { own: 2, turn: 1 },
    });
  });

  test('a game without a move lasts a day, and a new version migrates the rest', async () => {
    const [store, time] = [emptyStore(), { ahead: 0 }];
    const old = await serve(store, {}, { time });
    const ada = await old.socket();
    const [{ tally }, unplayed] = [await ada.send('tally.create'), await ada.send('tally.create')];
    await ada.send('tally.add', { tally, turn: 0, amount: 2 });
    await old.simulateOutage(DAY);
    await expect
      .poll(() => ada.events('unsubscribed'))
      .toEqual([{ game: 'tally', code: unplayed.tally, reason: 'gone' }]);
    await expect
      .poll(async () => JSON.stringify(await old.store.dump(`player:${ada.playerId}`)))
      .not.toContain(unplayed.tally);
    await old.stop();

    const migrate = (state, version) => ({ ...state, sums: { [state.host]: state.sums[state.host] * 100 + version } });
    const next = await serve(store, { version: 2, migrate }, { time });
    const back = await next.socket({ token: ada.token });
    expect(await back.send('tally.look', { tally })).toMatchObject({ own: 201, turn: 1 });
    expect(await back.send('tally.add', { tally, turn: 1, amount: 1 })).toMatchObject({ own: 202 });
    await next.stop();
    const oldClient = (await serve(store, {}, { time })).player();
    await expect(oldClient.send('tally.look', { tally })).rejects.toThrow('cannot read that game');
  });

  test('a forgotten player leaves no id or text, and what they added stands', async () => {
    const server = await serve(emptyStore());
    const [ada, bo] = await connectSockets(server, 2);
    const { tally } = await ada.send('tally.create');
    await ada.send('tally.add', { tally, turn: 0, amount: 7 });
    await ada.send('tally.sign', { tally, text: 'Ada was here' });
    await bo.send('tally.add', { tally, turn: 0, amount: 1 });
    await server.game.stored.forget(tally, ada.playerId);
    expect(JSON.stringify(await server.store.dump(`tally:${tally}`))).not.toMatch(
      new RegExp(`${ada.playerId}|Ada was`),
    );
    expect(await bo.send('tally.look', { tally })).toMatchObject({ own: 1, others: 7 });
    expect(await server.game.stored.listPlayers(tally)).toMatchObject([{ playerId: bo.playerId }]);
  });

  test('faults that show only in play are logged in words, and store nothing', async () => {
    const states = { map: { seen: new Map() }, nan: { score: 0 / 0 }, turn: { turn: 1 }, none: undefined };
    const changes = { input: v.any(), setup: ({ input }) => states[input.fault] };
    const server = await serve(emptyStore(), { ...changes, view: ({ turn }) => (turn ? { turn } : {}) });
    const ada = await server.socket();
    for (const fault in states) expect(await getOutcome(ada, 'tally.create', { fault })).toBe('failed');
    expect(server.errors).toEqual([
      'The state of tally must be plain JSON, and has a Map at "seen".',
      'The state of tally must be plain JSON, and has NaN at "score".',
      'The view of tally has a field "turn", which the engine sets. Rename it.',
      'The setup of tally must return the first state.',
    ]);
    expect((await server.store.listPartitions()).filter((name) => name.startsWith('tally'))).toEqual([]);
  });
});

describe('a definition is refused', () => {
  test.each([
    [{ name: 'turn' }, 'its name is reserved'],
    [{ name: 'constructor' }, 'its name is reserved'],
    [{ name: 'my.game' }, 'its name must be up to 32 letters'],
    [{ view: undefined }, 'view must be a function'],
    [{ moves: { look: { run() {} } } }, 'the name of the move "look" is reserved'],
    [{ moves: { add() {} } }, 'moves.add.run must be a function'],
    [{ moves: { add: { input: { amount: Number }, run() {} } } }, 'moves.add.input must be a Standard Schema'],
    [{ deadline: { at() {} } }, 'deadline.run must be a function'],
    [{ version: 2 }, 'migrate must be a function'],
  ])('with %o', (changes, fault) => {
    expect(() => defineGame({ ...TALLY, ...changes })).toThrow(fault);
  });
});
