// A little of everything that a store can hold, and how to tell through a server that it is all still there.
import { expect } from 'vitest';
import { CLASSIC } from '../../../../shared/games/maze/classic.ts';
import { solve } from '../../../../shared/games/maze/solver.ts';
import { buildMaze } from '../../../shared/games/maze/plans.ts';
import { getWrongGuess, readSecret, waitForArrivals, walkMaze } from '../../../support/games.ts';

const CORRIDOR = buildMaze('E0 EW10 W5$50');
const CLASSIC_WINNERS = ['Zoë', 'Ada', 'مینا', 'Bob'];

const as = (server, role) => server.socket({ token: `token-of-${role}`.padEnd(21, '-') });

/** A quick match that the second player gives up, and the ladder has heard of. */
export async function ratedRace(server, [winner, winnerName], [loser, loserName]) {
  const { race } = await winner.send('race.find', { name: winnerName });
  await loser.send('race.find', { name: loserName });
  await server.advanceTime(3000);
  const guess = getWrongGuess(await readSecret(server, race));
  for (const player of [winner, loser]) await player.send('race.guess', { race, guess, turn: 0 });
  await loser.request('race.resign', { race });
  await expect.poll(async () => (await winner.send('race.look', { race })).players[0].rating?.change).toBeDefined();
  return race;
}

async function raceUnderWay(server, ada, bob) {
  const { race } = await ada.send('race.create', { name: 'Ada', mode: 'steady' });
  await bob.send('race.join', { race, name: 'Bob' });
  // The race changes once more by itself, when both subscriptions have been stored.
  await waitForArrivals(server, race);
  await server.advanceTime(3000);
  // Even a lucky guess leaves a steady race open, since Bob could equal it.
  return ada.send('race.guess', { race, guess: 'rrrr', turn: 0 });
}

/** Gives what was left to chance: the codes, and the daily maze's first room. */
export async function playEvening(server) {
  const [ada, bob] = [await as(server, 'ada'), await as(server, 'bob')];
  for (const [index, name] of CLASSIC_WINNERS.entries())
    await walkMaze(await as(server, index), 'classic', solve(CLASSIC).route, name);
  const own = (await ada.send('maze.create', { definition: CORRIDOR })).maze;
  await walkMaze(bob, own, 'E', 'Bob');
  const daily = await walkMaze(ada, 'daily', '', 'Ada');
  const finished = await ratedRace(server, [ada, 'Ada'], [bob, 'Bob']);

  const { party } = await ada.send('party.create', { rounds: 2, roundSeconds: 120 });
  await bob.send('party.join', { party, name: 'Bob' });
  // With nobody present or recently disconnected, the round does not end by itself when he has won.
  await bob.send('unsubscribe', { party });
  await expect.poll(async () => (await ada.send('party.look', { party })).offline).toEqual([bob.playerId]);
  await server.advanceTime(60_000);
  await walkMaze(bob, (await ada.send('party.start', { party, round: 1, definition: CORRIDOR })).maze, 'EE', 'Bob');

  const { race: running, guesses } = await raceUnderWay(server, ada, bob);
  return { at: server.now(), own, daily: daily.maze, room: daily.room, finished, running, guesses, party };
}

/** Asks a server whose clock stands some time after `evening.at`. */
export async function expectEvening(server, evening) {
  const [ada, bob] = [await as(server, 'ada'), await as(server, 'bob')];
  const { rows, highScore } = await server.json('/api/mazes/classic/board');
  expect(rows.map(({ rank, name }) => [rank, name])).toEqual(CLASSIC_WINNERS.map((name) => [1, name]));
  expect(highScore.name).toBe('Zoë');

  expect((await ada.send('maze.look', { maze: evening.own })).plan).toEqual(CORRIDOR);
  const victory = await bob.send('maze.move', { maze: evening.own, direction: 'E', step: 2 });
  expect(victory).toMatchObject({ kind: 'victory', score: 135 });
  expect(await ada.send('maze.look', { maze: evening.daily })).toMatchObject({ step: 1, room: evening.room });

  const finished = await bob.send('race.look', { race: evening.finished });
  expect(finished).toMatchObject({ phase: 'over', winner: ada.playerId });
  const ladder = await bob.send('ladder.look');
  expect(ladder.rows.map(({ name, rating, games }) => [name, rating, games])).toEqual([
    ['Ada', 1662, 1],
    ['Bob', 1338, 1],
  ]);

  const running = await ada.send('race.look', { race: evening.running });
  expect(running).toMatchObject({ phase: 'playing', guesses: evening.guesses });
  const { players } = await bob.send('race.look', { race: evening.running });
  expect(players[1].endsAt - server.now()).toBeGreaterThan(500_000);
  expect(await ada.send('party.look', { party: evening.party })).toMatchObject({
    phase: 'playing',
    isHost: true,
    standings: [{ name: 'Bob', points: 135 }],
  });

  // The round's deadline came too: nobody has to look for it to end.
  await server.advanceTime(120_000);
  await expect.poll(() => ada.events('party.update').at(-1)?.phase).toBe('reveal');
}
