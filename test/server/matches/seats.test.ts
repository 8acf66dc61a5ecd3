import { expect, test } from 'vitest';
import { connectSockets, getOutcome } from '../../support/games.ts';
import { describeOnBothStores } from '../../support/stores.ts';
import { finishSticks, STICKS, serveGame, startSticks } from './serve-game.ts';

const getNames = ({ match }) => match.seats.map(({ name }) => name);
const FOUR_SEATS = { ...STICKS, seats: { min: 2, max: 4 } };

describeOnBothStores((emptyStore) => {
  test('a match is listed, starts when it is full, and reports its result once', async () => {
    const server = await serveGame(emptyStore(), STICKS);
    const [ada, bo, cy] = [server.player(), server.player(), server.player()];
    const created = await ada.send('sticks.create', { name: 'Ada' });
    const { sticks } = created;
    expect(created).toMatchObject({ epoch: 0, match: { status: 'waiting', seat: 0, seatCount: 2 } });
    expect(created.count).toBeUndefined();
    await expect(ada.send('sticks.take', { sticks, count: 1 })).rejects.toMatchObject({ reason: 'match_not_started' });
    await cy.send('sticks.create', { name: 'Cy', listed: false });
    expect((await bo.send('sticks.list', {})).matches).toMatchObject([{ code: sticks, seats: [{ name: 'Ada' }] }]);

    expect(await bo.send('sticks.join', { sticks, name: 'Bo' })).toMatchObject({
      count: 5,
      match: { status: 'playing', seat: 1 },
    });
    expect((await bo.send('sticks.list', {})).matches).toEqual([]);
    await expect(cy.send('sticks.join', { sticks, name: 'Cy' })).rejects.toMatchObject({
      code: 'full',
      view: { count: 5 },
    });
    await expect(cy.send('sticks.take', { sticks, count: 1 })).rejects.toMatchObject({ code: 'forbidden' });

    expect((await finishSticks({ ada, bo, sticks })).match).toMatchObject({
      status: 'over',
      ending: 'finished',
      scores: [1, 0],
    });
    expect((await cy.until('sticks', sticks, ({ match }) => match.status === 'over')).match.seat).toBeUndefined();
    await expect(bo.send('sticks.take', { sticks, count: 1 })).rejects.toMatchObject({ reason: 'match_over' });
    await expect
      .poll(() => server.results)
      .toMatchObject([
        { game: 'sticks', code: sticks, scores: [1, 0], seats: [{ playerId: ada.playerId }, { name: 'Bo' }] },
      ]);
    await expect.poll(async () => (await server.store.dump('sticks:matchmaking')).entries).toEqual([]);
    expect(server.errors).toEqual([]);
  });

  test('only the creator starts a match early, from `min` players, and a guest can leave before that', async () => {
    const [ada, bo, cy] = await connectSockets(await serveGame(emptyStore(), FOUR_SEATS), 3);
    const { sticks } = await ada.send('sticks.create', { name: 'Ada' });
    expect(await getOutcome(ada, 'sticks.start', { sticks })).toBe('not_playing');
    await bo.send('sticks.join', { sticks, name: 'Bo' });
    const joined = await cy.send('sticks.join', { sticks, name: 'Cy' });
    expect(await getOutcome(bo, 'sticks.start', { sticks })).toBe('forbidden');
    expect(getNames(await bo.send('sticks.resign', { sticks }))).toEqual(['Ada', 'Cy']);
    expect((await ada.send('sticks.start', { sticks })).match).toMatchObject({ status: 'playing', seatCount: 2 });
    expect((await cy.send('sticks.look', { sticks })).seq).toBeGreaterThan(joined.seq);
  });

  test('a quick match cannot be started alone, even in a game with a solo mode', async () => {
    const ada = await (await serveGame(emptyStore(), { ...STICKS, seats: { min: 1, max: 2 } })).socket();
    const startAfter = async (command) => getOutcome(ada, 'sticks.start', await ada.send(command, { name: 'Ada' }));
    expect([await startAfter('sticks.find'), await startAfter('sticks.create')]).toEqual(['not_playing', 'ok']);
  });

  test('a match waits for a player who has gone, and can be claimed after 30 s away', async () => {
    const server = await serveGame(emptyStore(), STICKS);
    const [ada, bo] = [server.player(), server.player()];
    const { sticks } = await ada.send('sticks.create', { name: 'Ada' });
    await ada.send('unsubscribe', { sticks });
    await bo.until('sticks', sticks, ({ match }) => !match.seats[0].online);
    expect((await bo.send('sticks.list', {})).matches).toEqual([]);
    expect((await bo.send('sticks.join', { sticks, name: 'Bo' })).match.status).toBe('waiting');
    await ada.until('sticks', sticks, ({ match }) => match.status === 'playing');

    ada.close();
    await bo.until('sticks', sticks, ({ match }) => match.seats[0].forfeitsAt > 0);
    await expect(bo.send('sticks.claim', { sticks })).rejects.toMatchObject({ reason: 'match_claim_early' });
    await server.advanceTime(30_000);
    expect((await bo.send('sticks.claim', { sticks })).match).toMatchObject({ ending: 'abandoned', scores: [0, 1] });
  });

  test('with `onLeave` and `onPresence`, play continues without a seat', async () => {
    const server = await serveGame(emptyStore(), {
      ...STICKS,
      onLeave: (state, { seat }) => ({ ...state, toMove: 1 - seat }),
      onPresence: (state, { match }) => ({
        ...state,
        notes: match.seats.map(() => match.seats.map(({ online }) => online).join()),
      }),
    });
    const { ada, bo, sticks } = await startSticks(server);
    expect((await ada.send('sticks.resign', { sticks })).match).toMatchObject({
      status: 'playing',
      seats: [{ left: true }, {}],
    });
    await expect(ada.send('sticks.note', { sticks, text: '' })).rejects.toMatchObject({ reason: 'match_left' });
    ada.close();
    await bo.until('sticks', sticks, ({ note, toMove }) => note === 'false,true' && toMove === 1);
    expect((await bo.send('sticks.resign', { sticks })).match).toMatchObject({ ending: 'resigned', scores: [0, 0] });
  });

  test('a rematch starts when both have asked, and keeps the running score', async () => {
    const server = await serveGame(emptyStore(), STICKS);
    const { ada, bo, sticks } = await startSticks(server);
    await finishSticks({ ada, bo, sticks });
    const requested = await bo.send('sticks.rematch', { sticks });
    await ada.until('sticks', sticks, ({ match }) => match.next === requested.sticks);
    await expect(server.player().send('sticks.join', { sticks: requested.sticks, name: 'Cy' })).rejects.toMatchObject({
      code: 'full',
    });
    expect(await ada.send('sticks.rematch', { sticks })).toMatchObject({
      sticks: requested.sticks,
      match: {
        status: 'playing',
        seats: [
          { name: 'Bo', wins: 0 },
          { name: 'Ada', wins: 1 },
        ],
      },
    });
  });

  test('a bot moves by itself, and a move of its that is refused is dropped', async () => {
    const server = await serveGame(emptyStore(), STICKS);
    const ada = server.player();
    await expect(ada.send('sticks.create', { name: 'Ada', bots: ['toString'] })).rejects.toMatchObject({
      reason: 'match_unknown_bot',
    });
    const { sticks } = await ada.send('sticks.create', { name: 'Ada' });
    expect(getNames(await ada.send('sticks.addBot', { sticks, bot: 'greedy' }))).toEqual(['Ada', 'Greedy']);
    await server.advanceTime(1000);
    await ada.send('sticks.take', { sticks, count: 1 });
    await ada.until('sticks', sticks, ({ count }) => count === 2);
    await ada.send('sticks.take', { sticks, count: 2 });
    expect((await ada.send('sticks.rematch', { sticks })).match).toMatchObject({
      status: 'playing',
      seats: [{ wins: 1 }, { bot: true }],
    });
    expect(server.errors).toEqual([]);
  });

  test('a quick match of two is rated on its own game’s ladder', async () => {
    const server = await serveGame(emptyStore(), { ...STICKS, ladder: 'takeaway' });
    const match = await startSticks(server, 'find');
    const { bo, sticks } = match;
    await bo.until('ladder', 'takeaway', ({ live }) => live[0]?.sticks === sticks);
    await finishSticks(match);
    const rated = await bo.until('sticks', sticks, ({ match }) => match.seats[0].rating?.change);
    expect(rated.match.seats.map(({ rating }) => rating.change)).toEqual([162, -162]);
    expect(await bo.send('ladder.look', {})).toMatchObject({
      live: [],
      rows: [{ name: 'Ada', rating: 1662 }, { name: 'Bo' }],
    });
  });

  test('twelve players who ask at once fill three matches of four, which are not rated', async () => {
    const players = await connectSockets(await serveGame(emptyStore(), FOUR_SEATS), 12);
    const findAll = () => Promise.all(players.map((player) => player.send('sticks.find', { name: 'Anon' })));
    expect(new Set((await findAll()).map(({ sticks }) => sticks)).size).toBe(3);
    for (const { match } of await findAll()) expect(match).toMatchObject({ status: 'playing', rated: false });
  });

  test('players of different pools never meet, and a private match is for its invited players', async () => {
    const pools = new Map();
    const creators = { invite: { run: () => ({ invited: [...pools.keys()], private: true }) } };
    const options = { getPool: async (_db, playerId) => pools.get(playerId) };
    const [ada, bo, stranger] = await connectSockets(
      await serveGame(emptyStore(), { ...STICKS, creators }, { options }),
      3,
    );
    pools.set(ada.playerId, 'class').set(bo.playerId, 'class');
    const { sticks } = await ada.send('sticks.create', { name: 'Ada' });
    expect((await stranger.send('sticks.list')).matches).toEqual([]);
    expect((await bo.send('sticks.list')).matches).toHaveLength(1);
    for (const command of ['look', 'join', 'resign', 'rematch', 'take']) {
      const answer = await stranger.request(`sticks.${command}`, { sticks, name: 'Cy', turn: 9, count: 1 });
      expect([answer.error.code, answer.view]).toEqual(['forbidden', undefined]);
    }
    await ada.send('sticks.find', { name: 'Ada' });
    expect(getNames(await stranger.send('sticks.find', { name: 'Cy' }))).toEqual(['Cy']);
    expect(getNames(await bo.send('sticks.find', { name: 'Bo' }))).toEqual(['Ada', 'Bo']);

    pools.set(ada.playerId, undefined).set(bo.playerId, undefined);
    const invitation = await ada.send('sticks.invite', { name: 'Ada' });
    expect(await getOutcome(stranger, 'sticks.look', { sticks: invitation.sticks })).toBe('forbidden');
    expect(await getOutcome(bo, 'sticks.join', { sticks: invitation.sticks, name: 'Bo' })).toBe('ok');
  });
});
