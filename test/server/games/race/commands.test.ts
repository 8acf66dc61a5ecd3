import { describe, expect, test } from 'vitest';
import {
  connectSockets,
  DAY,
  getLastUpdate,
  getOutcome,
  getWrongGuess,
  playGuesses,
  readSecret,
  skipCountdown,
  startRace,
} from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores, useRedis } from '../../../support/stores.ts';

const getWins = ({ players }) => Object.fromEntries(players.map(({ name, wins }) => [name, wins]));

describeOnBothStores((emptyStore) => {
  test('a solo game starts at once; the tenth guess can win it, and losing gives no winner', async () => {
    const server = await startServer(emptyStore());
    const ada = await server.socket();
    const first = await ada.send('race.create', { name: 'Ada', opponent: 'none' });
    expect([first.phase, first.players[0].endsAt]).toEqual(['playing', undefined]);
    let secret = await readSecret(server, first.race);
    const won = await playGuesses(ada, first.race, ...Array(9).fill(getWrongGuess(secret)), secret);
    expect(won).toMatchObject({ phase: 'over', winner: ada.playerId, secret });

    const { race } = await ada.send('race.rematch', { race: first.race });
    secret = await readSecret(server, race);
    const lost = await playGuesses(ada, race, ...Array(10).fill(getWrongGuess(secret)));
    expect(lost).toMatchObject({ phase: 'over', winner: null, secret, ending: 'exhausted' });
    expect(await getOutcome(ada, 'race.guess', { race, guess: secret, turn: 10 })).toBe('not_playing');
  });

  test('an invitation seats one friend, and a third person watches', async () => {
    const server = await startServer(emptyStore());
    const [ada, bo, cy] = await connectSockets(server, 3);
    const { race } = await ada.send('race.create', { name: 'Ada', key: 'k' });
    expect((await ada.send('race.create', { name: 'Ada', key: 'k' })).race).toBe(race);
    expect(await ada.send('race.join', { race, name: 'Ada' })).toMatchObject({ phase: 'waiting', mode: 'sprint' });
    expect(await getOutcome(ada, 'race.guess', { race, guess: 'rrrr', turn: 0 })).toBe('not_playing');

    const answers = await Promise.all([bo, cy].map((client) => client.request('race.join', { race, name: 'Guest' })));
    expect(answers.map(({ error }) => error?.code).sort()).toEqual(['full', undefined]);
    const [friend, third] = answers[0].ok ? [bo, cy] : [cy, bo];
    expect(answers[0].view).toMatchObject({ phase: 'countdown', players: [{}, { playerId: friend.playerId }] });
    expect((await friend.send('race.join', { race, name: 'Other' })).players[1].name).toBe('Guest');
    for (const name of ['race.guess', 'race.resign', 'race.rematch']) {
      expect(await getOutcome(third, name, { race, guess: 'rrrr', turn: 5 })).toBe('forbidden');
    }
    expect(await getOutcome(third, 'race.join', { race: 'RXXXXX', name: 'Cy' })).toBe('not_found');

    await skipCountdown(server, ada, race);
    const secret = await readSecret(server, race);
    await playGuesses(friend, race, secret);
    for (const viewer of [ada, third]) {
      await expect.poll(() => getLastUpdate(viewer, 'race', race)).toMatchObject({ secret, winner: friend.playerId });
    }
  });

  test('a malformed guess costs no turn, and one sent twice counts once', async () => {
    const server = await startServer(emptyStore());
    const { ada, race, wrong } = await startRace(server);
    for (const [guess, reason] of [
      ['rrg', /4 pegs/],
      ['rrgx', /Cannot read/],
      [1234, /must be text/],
    ]) {
      const { error } = await ada.request('race.guess', { race, guess, turn: 0 });
      expect(error).toMatchObject({ code: 'invalid', message: expect.stringMatching(reason) });
    }
    const payload = { race, guess: wrong === 'rrrr' ? 'Red red, R r' : 'Orange orange, O o', turn: 0 };
    const [first, second] = await Promise.all([ada.request('race.guess', payload), ada.request('race.guess', payload)]);
    expect([first.error?.code, second.error?.code].sort()).toEqual(['stale', undefined]);
    for (const { view } of [first, second]) expect(view.guesses).toMatchObject([{ guess: wrong }]);
  });

  test('a player who has finished waits for the other, and if nobody cracks it, it is a draw', async () => {
    const { ada, bo, race, secret, wrong } = await startRace(await startServer(emptyStore()));
    expect((await playGuesses(ada, race, ...Array(10).fill(wrong))).phase).toBe('playing');
    expect(await getOutcome(ada, 'race.guess', { race, guess: secret, turn: 10 })).toBe('not_playing');
    expect(await playGuesses(bo, race, ...Array(10).fill(wrong))).toMatchObject({ phase: 'over', winner: null });
  });

  test('a steady race goes to fewer guesses, not to whoever is first, and equal is a draw', async () => {
    const server = await startServer(emptyStore());
    for (const [wrongCount, winner] of [
      [0, 'Bo'],
      [1, undefined],
      [2, 'Ada'],
    ]) {
      const { ada, bo, race, secret, wrong } = await startRace(server, { mode: 'steady' });
      expect((await playGuesses(ada, race, wrong, secret)).phase).toBe('playing');
      const view = await playGuesses(bo, race, ...[...Array(wrongCount).fill(wrong), secret].slice(0, 2));
      expect(view.phase).toBe('over');
      expect(view.players.find(({ playerId }) => playerId === view.winner)?.name).toBe(winner);
    }
  });

  describe('a rematch', () => {
    test('is one race for both requests, starts when both have asked, and keeps the score', async () => {
      const server = await startServer(emptyStore());
      const { ada, bo, race } = await startRace(server, { mode: 'steady' });
      expect(await getOutcome(ada, 'race.rematch', { race })).toBe('not_playing');
      const resigned = await bo.send('race.resign', { race });
      expect(resigned).toMatchObject({ winner: ada.playerId, ending: 'resigned' });
      expect((await ada.send('race.resign', { race })).winner).toBe(ada.playerId);

      const [{ race: second }, other] = await Promise.all(
        [ada, bo].map((client) => client.send('race.rematch', { race })),
      );
      expect(other.race).toBe(second);
      expect(getWins(await bo.send('race.resign', { race: second }))).toEqual({ Ada: 2, Bo: 0 });

      const third = await bo.send('race.rematch', { race: second });
      expect(await bo.send('race.rematch', { race: second })).toMatchObject({
        race: third.race,
        phase: 'waiting',
        mode: 'steady',
      });
      await expect.poll(() => getLastUpdate(ada, 'race', second)?.next).toBe(third.race);
      expect(await getOutcome(await server.socket(), 'race.join', { race: third.race, name: 'Cy' })).toBe('full');
      expect((await ada.send('race.rematch', { race: second })).phase).toBe('countdown');
      expect(getWins(await ada.send('race.resign', { race: third.race }))).toEqual({ Ada: 2, Bo: 1 });
    });

    test('that was called off can be asked for again', async () => {
      const { ada, bo, race, secret } = await startRace(await startServer(emptyStore()));
      await playGuesses(ada, race, secret);
      const { race: withdrawn } = await ada.send('race.rematch', { race });
      expect(await ada.send('race.resign', { race: withdrawn })).toMatchObject({ ending: 'cancelled', winner: null });
      expect(await getOutcome(bo, 'race.join', { race: withdrawn, name: 'Bo' })).toBe('not_playing');
      const asked = await bo.send('race.rematch', { race });
      expect(asked.phase).toBe('waiting');
      const accepted = await ada.send('race.rematch', { race });
      expect([accepted.race, accepted.phase, getWins(accepted)]).toEqual([asked.race, 'countdown', { Ada: 1, Bo: 0 }]);
    });
  });

  test('a race starts although a player left during its countdown', async () => {
    const server = await startServer(emptyStore());
    const [ada, spectator] = [await server.socket(), server.player()];
    const { race } = await ada.send('race.create', { name: 'Ada', opponent: 'knuth' });
    await ada.send('unsubscribe', { race });
    await spectator.send('race.look', { race });
    await spectator.until('race', race, ({ players }) => !players[0].online);
    await server.advanceTime(5000);
    expect(await spectator.send('race.look', { race })).toMatchObject({ phase: 'playing' });
  });

  test('a race that nobody played lasts a day, and a result is kept', async () => {
    const server = await startServer(emptyStore());
    const { ada, race, secret } = await startRace(server);
    await playGuesses(ada, race, secret);
    const unplayed = [];
    for (const opponent of ['friend', 'none']) {
      unplayed.push((await ada.send('race.create', { name: 'Ada', opponent })).race);
    }
    // A new seat has a presence deadline, and a pending deadline postpones expiry.
    await server.advanceTime(60_000);
    await expect.poll(() => server.store.listDuePartitions(server.now() + 60_000, 10)).toEqual([]);
    await server.simulateOutage(DAY);
    await expect
      .poll(() =>
        ada
          .events('unsubscribed')
          .map(({ code }) => code)
          .sort(),
      )
      .toEqual(unplayed.sort());
    await expect.poll(() => server.store.listDuePartitions(server.now() + 365 * DAY, 10)).toEqual([]);
    expect((await ada.send('race.look', { race })).players[0].guesses).toEqual([
      { guess: secret, exact: 4, misplaced: 0 },
    ]);
  });
});

describe('two servers on one Redis', () => {
  const emptyStore = useRedis();

  test('give two winning guesses one winner, and two rematch requests one race', async () => {
    const [store, time] = [emptyStore(), { ahead: 0 }];
    const [server, other] = [await startServer(store, { time }), await startServer(store, { time })];
    for (let round = 0; round < 5; round++) {
      const { ada, bo, race, secret } = await startRace(server, { other });
      const requestFromBoth = (name, payload) => Promise.all([ada, bo].map((client) => client.request(name, payload)));
      const answers = await requestFromBoth('race.guess', { race, guess: secret, turn: 0 });
      expect(answers.map(({ error }) => error?.code).sort()).toEqual(['not_playing', undefined]);
      const winner = (answers[0].ok ? ada : bo).playerId;
      expect(answers.map(({ view }) => view.winner)).toEqual([winner, winner]);
      const [first, second] = await requestFromBoth('race.rematch', { race });
      expect(first.view.race).toBe(second.view.race);
      expect((await ada.send('race.look', { race: first.view.race })).players).toHaveLength(2);
    }
  });
});
