import { expect, test } from 'vitest';
import { StoreUnavailable } from '../../../../server/engine/store/core/contract.ts';
import { createBuiltInGames } from '../../../../server/games/list.ts';
import { saveRatedPlayer } from '../../../../server/services/ratings/dao.ts';
import { INITIAL_RATING, toSeatRating, updateRating } from '../../../../server/services/ratings/rating.ts';
import { reportMatchEnd } from '../../../../server/services/ratings/ratings.ts';
import {
  connectSockets,
  getLastUpdate,
  playGuesses,
  readSecret,
  readStoredRecord,
  startRace,
} from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';
import { transact } from '../../../support/transact.ts';

const LADDER = 'ladder:mastermind';

/** Glicko-2 for one win between two new players. */
const WINNER = { rating: 1662, provisional: true };
const LOSER = { rating: 1338, provisional: true };
const FIRST_ROWS = [
  { rank: 1, name: 'Ada', ...WINNER, games: 1 },
  { rank: 2, name: 'Bo', ...LOSER, games: 1 },
];

const readRecentRaces = async (socket) => (await socket.send('player.look')).recent;

/** Drops every commit of this server from the first for which `isTrigger` is true, as if it had crashed. */
function crashAt(server, isTrigger) {
  const commit = server.store.commit.bind(server.store);
  return new Promise((resolve) => {
    let hasCrashed = false;
    server.store.commit = (change) => {
      hasCrashed ||= isTrigger(change);
      if (!hasCrashed) return commit(change);
      resolve();
      return Promise.reject(new StoreUnavailable('Dead.'));
    };
  });
}

test('an established rating stays established when its deviation grows again', () => {
  const weakOpponent = { ...INITIAL_RATING, rating: 1000, rd: 50 };
  let rating = INITIAL_RATING;
  while (toSeatRating(rating).provisional) rating = updateRating(rating, { ...rating, rd: 50 }, 1);
  for (let count = 0; count < 100; count++) rating = updateRating(rating, weakOpponent, 1);
  expect(rating.rd).toBeGreaterThan(110);
  expect(toSeatRating(rating).provisional).toBe(false);
});

describeOnBothStores((emptyStore) => {
  test('a quick match is listed while it is played, then moves both ratings', async () => {
    const server = await startServer(emptyStore());
    const watcher = await server.socket();
    expect(await watcher.send('ladder.look')).toMatchObject({ rows: [], live: [] });
    const getLadder = () => getLastUpdate(watcher, 'ladder', 'mastermind');
    const { ada, bo, race, secret, wrong } = await startRace(server, { quick: true });
    await expect.poll(() => getLadder()?.live).toMatchObject([{ race, players: [{ name: 'Ada' }, { name: 'Bo' }] }]);

    await playGuesses(bo, race, wrong);
    await playGuesses(ada, race, wrong, secret);
    await expect.poll(getLadder).toMatchObject({ rows: FIRST_ROWS, live: [] });
    await expect
      .poll(() => getLastUpdate(bo, 'race', race).players.map(({ rating }) => rating))
      .toEqual([
        { ...WINNER, change: 162 },
        { ...LOSER, change: -162 },
      ]);
    expect(await ada.send('player.look')).toMatchObject({
      rating: WINNER,
      recent: [{ race, opponent: { name: 'Bo' }, result: 'won', guesses: 2, change: 162 }],
    });

    const { race: rematch } = await ada.send('race.rematch', { race });
    await bo.send('race.rematch', { race });
    await ada.send('race.resign', { race: rematch });
    await expect.poll(() => readRecentRaces(bo)).toMatchObject([{ race: rematch, result: 'won' }, { result: 'lost' }]);
    expect((await watcher.send('ladder.look')).rows).toMatchObject(FIRST_ROWS);
  });

  test('invitations, and quick matches between bots, are remembered but not rated', async () => {
    const server = await startServer(emptyStore());
    const { ada, race: invitation } = await startRace(server);
    await ada.send('race.resign', { race: invitation });
    const [robot, rival] = await connectSockets(server, 2, { bot: true });
    await rival.send('race.find', { name: 'Rival' });
    await robot.send('race.resign', { race: (await robot.send('race.find', { name: 'Robot' })).race });
    for (const player of [ada, robot]) {
      await expect.poll(() => readRecentRaces(player)).toMatchObject([{ result: 'lost' }]);
      expect((await player.send('player.look')).rating).toBeUndefined();
    }
    expect((await ada.send('ladder.look')).rows).toEqual([]);
  });

  test('a quick match is rated only if both have guessed', async () => {
    const server = await startServer(emptyStore());
    const { ada, bo, race, wrong } = await startRace(server, { quick: true });
    expect((await playGuesses(ada, race, wrong)).rated).toBe(true);
    expect(await bo.send('race.resign', { race })).toMatchObject({ rated: false, winner: ada.playerId });
    await expect.poll(() => readRecentRaces(ada)).toMatchObject([{ race, result: 'won' }]);
    expect(await ada.send('ladder.look')).toMatchObject({ rows: [], live: [] });
    expect((await ada.send('player.look')).rating).toBeUndefined();
  });

  test('provisional ratings are listed below established ones', async () => {
    const server = await startServer(emptyStore());
    await transact(server.store, LADDER, async (tx) => {
      for (const [name, rating, rd] of [
        ['New', 2356, 200],
        ['Low', 1200, 60],
        ['High', 1800, 60],
      ]) {
        await saveRatedPlayer(tx, name, {
          name,
          rating: { rating, rd, vol: 0.06, games: 9, established: rd < 110 },
          at: 0,
        });
      }
    });
    const { rows } = await (await server.socket()).send('ladder.look');
    expect(rows.map(({ rank, name }) => `${rank} ${name}`)).toEqual(['1 High', '2 Low', '3 New']);
  });

  test('unrated games leave the ladder untouched, and rated ones leave a bounded record for each player', async () => {
    let engine;
    function games(given) {
      engine = given;
      return createBuiltInGames(engine);
    }
    const server = await startServer(emptyStore(), { games });
    const [ada, bo] = await connectSockets(server, 2);
    const { race: solo } = await ada.send('race.create', { name: 'Ada', opponent: 'none' });
    await playGuesses(ada, solo, await readSecret(server, solo));
    await expect.poll(() => readRecentRaces(ada)).toMatchObject([{ race: solo, result: 'won' }]);
    expect((await ada.send('ladder.look')).seq).toBe(0);

    const seats = [ada, bo].map(({ playerId }) => ({ playerId, name: 'Anon', bot: false }));
    await bo.send('player.rename', { name: 'Bo' });
    const sizes = [];
    for (let count = 0; count < 30; count++) {
      await reportMatchEnd(engine.db, { ladder: 'mastermind', code: `R${count}`, seats, isRated: true }, [0, 0]);
      sizes.push([
        (await server.store.dump(LADDER)).records.length,
        (await readStoredRecord(server, LADDER, `receipts/${ada.playerId}`)).length,
      ]);
    }
    expect([sizes[0], sizes.at(-1)]).toEqual([
      [4, 1],
      [4, 20],
    ]);
  });

  test.each([
    ['before the rating is stored', ({ partition }) => partition === LADDER],
    [
      'before the race learns that it was',
      ({ writes }) => writes.some(([, text]) => text?.includes('"reported":"end"')),
    ],
  ])('a result counts once when the server crashes %s', async (_, isTrigger) => {
    const [store, time] = [emptyStore(), { ahead: 0 }];
    const first = await startServer(store, { time });
    const { ada, bo, race, secret, wrong } = await startRace(first, { quick: true });
    await playGuesses(bo, race, wrong);
    await expect.poll(() => getLastUpdate(ada, 'race', race)?.players[0].rating?.rating).toBe(1500);
    const crash = crashAt(first, isTrigger);
    await playGuesses(ada, race, secret);
    await crash;
    await first.stop();

    const returning = await (await startServer(store, { time })).socket({ token: ada.token });
    await expect.poll(async () => (await returning.send('race.look', { race })).players[0].rating.change).toBe(162);
    expect((await returning.send('ladder.look')).rows).toMatchObject(FIRST_ROWS);
    expect(await readRecentRaces(returning)).toHaveLength(1);
  });
});
