import { expect, test } from 'vitest';
import { formatDate } from '../../../../shared/engine/days.ts';
import {
  connectSockets,
  DAY,
  getOutcome,
  getWrongGuess,
  HOUR,
  MINUTE,
  playGuesses,
  readSecret,
} from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';

/** Starts a server whose clock is at noon, UTC. */
const startServerAtNoon = (store) => startServer(store, { time: { ahead: DAY - (Date.now() % DAY) + 12 * HOUR } });

const startDaily = async (player, name, date) => (await player.send('race.daily', { name, date })).race;
const readOwnRank = async (player, date) => (await player.send('puzzle.look', { date })).you;

/** Plays `wrongCount` wrong guesses and then the secret in the player's daily game. Returns the last view. */
async function solveDaily(server, player, name, wrongCount, date) {
  const race = await startDaily(player, name, date);
  const secret = await readSecret(server, race);
  return playGuesses(player, race, ...Array(wrongCount).fill(getWrongGuess(secret)), secret);
}

/** How often each colour occurs, which is all that a permutation preserves. */
const getColorCounts = (code) => [...new Set(code)].map((color) => code.split(color).length - 1).sort();

describeOnBothStores((emptyStore) => {
  test('everyone gets one game, and the board goes by guesses and then time', async () => {
    const server = await startServerAtNoon(emptyStore());
    const [ada, bo, cy, di] = await connectSockets(server, 4);
    const bot = await server.socket({ bot: true });
    const race = await startDaily(ada, 'Ada');
    await solveDaily(server, bo, 'Bo', 2);
    await solveDaily(server, cy, 'Cy', 1);
    await di.send('race.resign', { race: await startDaily(di, 'Di') });
    await solveDaily(server, bot, 'Robot', 0);
    await server.advanceTime(MINUTE);
    await solveDaily(server, ada, 'Ada', 1);
    expect(await ada.send('race.daily', { name: 'Ada' })).toMatchObject({
      race,
      phase: 'over',
      origin: 'daily',
      rated: false,
    });

    await expect.poll(() => readOwnRank(ada)).toMatchObject({ race, guesses: 2, rank: 2, of: 4 });
    expect(await ada.send('puzzle.look')).toMatchObject({
      rows: [{ name: 'Cy' }, { name: 'Ada' }, { rank: 3, name: 'Bo', guesses: 3 }],
      bots: [{ rank: 1, name: 'Robot' }],
      spread: [0, 2, 1, 0, 0, 0, 0, 0, 0, 0, 1],
    });
    expect((await readOwnRank(di)).rank).toBeUndefined();

    await cy.send('player.forget');
    expect(await readOwnRank(ada)).toMatchObject({ rank: 1, of: 3 });
    for (const partition of await server.store.listPartitions()) {
      expect(JSON.stringify(await server.store.dump(partition))).not.toContain(cy.playerId);
    }
  });

  test('each game has a private permutation of the day’s code, also after its player is forgotten', async () => {
    const server = await startServerAtNoon(emptyStore());
    const { token } = await server.socket();
    async function resignDaily(player) {
      return (await player.send('race.resign', { race: await startDaily(player, 'Ada') })).secret;
    }
    const secretsByPlayer = await Promise.all((await connectSockets(server, 8)).map(resignDaily));
    const secretsOfToken = [];
    for (let count = 0; count < 8; count++) {
      const player = await server.socket({ token });
      secretsOfToken.push(await resignDaily(player));
      await player.send('player.forget');
    }
    // There are at least 360 permutations, so eight draws have under four distinct ones with a probability below 1e-9.
    for (const secrets of [secretsByPlayer, secretsOfToken]) expect(new Set(secrets).size).toBeGreaterThan(3);
    const colorCounts = [...secretsByPlayer, ...secretsOfToken].map(getColorCounts);
    expect(colorCounts).toEqual(Array(16).fill(colorCounts[0]));
  });

  test('a game that is resigned after its day has closed is practice', async () => {
    const server = await startServerAtNoon(emptyStore());
    const ada = await server.socket();
    const { race, daily } = await ada.send('race.daily', { name: 'Ada' });
    await playGuesses(ada, race, getWrongGuess(await readSecret(server, race)));
    await server.advanceTime(13 * HOUR);
    expect((await ada.send('race.resign', { race })).daily.practice).toBe(true);
    await expect.poll(async () => (await ada.send('player.look')).recent).toHaveLength(1);
    expect(await readOwnRank(ada, daily.date)).toBeUndefined();
  });

  test('until the day closes its colours go only to whoever finished, and then it is practice', async () => {
    const server = await startServerAtNoon(emptyStore());
    const [ada, late, spectator] = await connectSockets(server, 3);
    const date = formatDate(server.now());
    const [race, unfinished] = [await startDaily(ada, 'Ada'), await startDaily(late, 'Late')];
    const secret = await readSecret(server, race);
    const wrong = getWrongGuess(secret);
    await spectator.send('race.look', { race });
    const lateSecret = await readSecret(server, unfinished);
    await playGuesses(late, unfinished, getWrongGuess(lateSecret));
    expect((await playGuesses(ada, race, wrong, secret)).secret).toBe(secret);
    await expect.poll(() => spectator.events('race.update').at(-1)?.phase).toBe('over');

    await server.advanceTime(12 * HOUR + 10 * MINUTE);
    await spectator.send('race.look', { race });
    await spectator.send('invitation.look', { invitation: race });
    await spectator.send('puzzle.look', { date });
    expect((await spectator.send('race.daily', { name: 'Spy', date })).daily.practice).toBe(false);
    expect(JSON.stringify(spectator.received)).not.toMatch(new RegExp(`"(${secret}|${wrong})"`));
    expect((await ada.send('race.daily', { name: 'Ada' })).race).not.toBe(race);
    expect(await getOutcome(ada, 'race.daily', { name: 'Ada', date: '2999-01-01' })).toBe('not_found');
    expect(await getOutcome(ada, 'race.daily', { name: 'Ada', date: '1999-01-01' })).toBe('not_found');
    expect(await getOutcome(ada, 'race.daily', { name: 'Ada', date: '2026-02-30' })).toBe('invalid');

    await server.advanceTime(10 * MINUTE);
    expect(await spectator.send('race.look', { race })).toMatchObject({
      secret,
      players: [{ guesses: [{ guess: wrong }, {}] }],
    });
    expect((await playGuesses(late, unfinished, lateSecret)).daily).toMatchObject({ date, practice: true });
    const practised = await solveDaily(server, ada, 'Ada', 0, date);
    expect(practised).toMatchObject({ winner: ada.playerId, daily: { practice: true } });
    await expect.poll(async () => (await ada.send('player.look')).recent).toHaveLength(2);
    await expect.poll(async () => (await late.send('player.look')).recent).toHaveLength(1);
    expect(await spectator.send('puzzle.look', { date })).toMatchObject({
      closed: true,
      secret: expect.toSatisfy((code) => `${getColorCounts(code)}` === `${getColorCounts(secret)}`),
      rows: [{ name: 'Ada', guesses: 2 }],
    });
  });
});
