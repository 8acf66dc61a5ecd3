import { expect, test } from 'vitest';
import { isConsistent } from '../../../../shared/games/race/code.ts';
import {
  connectSockets,
  getLastUpdate,
  getOutcome,
  HOUR,
  MINUTE,
  playGuesses,
  startRace,
} from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';

const MAX_BOT_DELAY_MS = 42_000;

/** Whether each guess is consistent with the `rowCount` rows before it. */
const usesHistory = (rows, rowCount) =>
  rows.every(({ guess }, turn) =>
    rows.slice(Math.max(0, turn - rowCount), turn).every((row) => isConsistent(guess, row)),
  );

/** A bot's guess is scheduled from its previous one, so this advances the clock by one delay at a time. */
async function advanceUntilOver(server, socket, races) {
  const readViews = () => Promise.all(races.map((race) => socket.send('race.look', { race })));
  const getProgress = ({ phase, players }) => (phase === 'over' ? Infinity : players[1].feedback.length);
  for (let guessCount = 2; (await readViews()).some(({ phase }) => phase !== 'over'); guessCount++) {
    await server.advanceTime(MAX_BOT_DELAY_MS);
    await expect.poll(async () => Math.min(...(await readViews()).map(getProgress))).toBeGreaterThanOrEqual(guessCount);
  }
}

describeOnBothStores((emptyStore) => {
  test('nobody guesses during the three-second countdown', async () => {
    const server = await startServer(emptyStore());
    const [ada, bo] = await connectSockets(server, 2);
    const { race } = await ada.send('race.create', { name: 'Ada' });
    const askedAt = server.now();
    const { startsAt } = await bo.send('race.join', { race, name: 'Bo' });
    expect(startsAt).toBeGreaterThan(askedAt + 2900);
    const early = await bo.request('race.guess', { race, guess: 'rrrr', turn: 0 });
    expect(early).toMatchObject({ error: { code: 'not_playing' }, view: { phase: 'countdown' } });
    await server.advanceTime(3000);
    await expect.poll(() => getLastUpdate(ada, 'race', race)?.phase).toBe('playing');
  });

  test('a sprint is a draw after five minutes, and ten without a guess lose a steady race', async () => {
    const server = await startServer(emptyStore());
    const steady = await startRace(server, { mode: 'steady' });
    const { ada, race, secret } = await startRace(server);
    await server.advanceTime(4.5 * MINUTE);
    const { phase, startsAt, players } = await ada.send('race.look', { race });
    expect([phase, players[0].endsAt - startsAt]).toEqual(['playing', 5 * MINUTE]);
    await playGuesses(steady.bo, steady.race, steady.wrong);

    await server.advanceTime(MINUTE);
    await expect
      .poll(() => getLastUpdate(ada, 'race', race))
      .toMatchObject({ ending: 'timeout', winner: null, secret });
    expect(await getOutcome(ada, 'race.guess', { race, guess: secret, turn: 0 })).toBe('not_playing');
    await server.advanceTime(4 * MINUTE);
    expect((await steady.bo.send('race.look', { race: steady.race })).phase).toBe('playing');
    await server.advanceTime(MINUTE);
    const expected = { ending: 'timeout', winner: steady.bo.playerId };
    await expect.poll(() => getLastUpdate(steady.bo, 'race', steady.race)).toMatchObject(expected);
  });

  test('an outage gives its time back, and the players are told', async () => {
    const server = await startServer(emptyStore());
    const { ada, race, secret } = await startRace(server);
    const getEndTime = (view) => view?.players[0].endsAt;
    const before = getEndTime(await ada.send('race.look', { race }));
    await server.simulateOutage(HOUR);
    await expect.poll(() => getEndTime(getLastUpdate(ada, 'race', race))).toBeGreaterThanOrEqual(before + HOUR);
    expect(getEndTime(getLastUpdate(ada, 'race', race))).toBeLessThan(before + HOUR + MINUTE);
    expect((await playGuesses(ada, race, secret)).winner).toBe(ada.playerId);
  });

  test('bots play at three strengths and at a person’s pace; they and the clocks go on after a restart', async () => {
    const [store, time] = [emptyStore(), { ahead: 0 }];
    const first = await startServer(store, { time });
    const { ada, race: sprint } = await startRace(first);
    const races = [];
    for (const opponent of ['forgetful', 'careful', 'knuth']) {
      const { race, players } = await ada.send('race.create', { name: 'Ada', opponent });
      expect(players[1]).toMatchObject({ bot: true, feedback: [] });
      races.push(race);
    }
    await first.advanceTime(3000);
    for (const race of races) await expect.poll(() => getLastUpdate(ada, 'race', race)?.phase).toBe('playing');
    await first.advanceTime(7000);
    for (const race of races)
      await expect.poll(() => getLastUpdate(ada, 'race', race)?.players[1].feedback).toHaveLength(1);
    await first.stop();
    time.ahead += HOUR;

    const server = await startServer(store, { time });
    const reconnected = await server.socket({ token: ada.token });
    for (const race of [sprint, ...races]) await reconnected.send('race.look', { race });
    expect((await reconnected.send('race.look', { race: sprint })).phase).toBe('playing');
    await advanceUntilOver(server, reconnected, races);
    await server.advanceTime(5.5 * MINUTE);
    await expect.poll(() => getLastUpdate(reconnected, 'race', sprint)?.phase).toBe('over');
    const views = await Promise.all(races.map((race) => reconnected.send('race.look', { race })));
    const [forgetful, careful, knuth] = views.map(({ players }) => players[1].guesses);
    expect([usesHistory(forgetful, 2), usesHistory(careful, 10)]).toEqual([true, true]);
    expect(knuth.length).toBeLessThanOrEqual(5);
    expect(views[2].winner).toBe('bot-knuth');
    const rematch = await reconnected.send('race.rematch', { race: races[2] });
    expect(rematch).toMatchObject({ phase: 'countdown', players: [{ wins: 0 }, { name: 'Knuth', wins: 1 }] });
  });
});
