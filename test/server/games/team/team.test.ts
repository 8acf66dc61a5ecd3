import { expect, test } from 'vitest';
import { ABSENCE_TIMEOUT_MS } from '../../../../shared/games/team/limits.ts';
import { connectPlayer } from '../../../support/clients.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';
import { playTeamSeat } from '../../../support/team-player.ts';

async function startTeam(server, seatCount) {
  const players = Array.from({ length: seatCount }, () => connectPlayer(server.url));
  const { team } = await players[0].send('team.create', { name: 'Player 0', seatCount });
  for (const [seat, player] of players.entries()) await player.send('team.join', { team, name: `Player ${seat}` });
  await Promise.all(players.map((player) => player.until('team', team, (view) => view.match.status === 'playing')));
  return { team, players };
}

function listReadableSeats({ rooms = [], givenClues = [] }) {
  return [...rooms, ...givenClues].flatMap(({ clue, ownerSeat }) => (clue ? ownerSeat : []));
}

describeOnBothStores((createStore) => {
  test('three players win by marks alone, and nobody is sent another seat’s number before the end', async () => {
    const server = await startServer(createStore());
    const { team, players } = await startTeam(server, 3);
    const spectator = connectPlayer(server.url);
    const readableSeats = [...players, spectator].map((client) => {
      const seats = new Set();
      const recordView = (view) =>
        view.match.status === 'over' || listReadableSeats(view).map((seat) => seats.add(seat));
      client.on('view', recordView);
      return seats;
    });
    await spectator.send('team.look', { team });
    const [view] = await Promise.all(players.map((player) => playTeamSeat(player, team)));

    expect(readableSeats.map((seats) => [...seats])).toEqual([[0], [1], [2], []]);
    expect(view).toMatchObject({ guessCount: 0, lives: 1, progress: 100, match: { rated: false } });
    expect(view.match.scores).toEqual(Array(3).fill(Math.round(view.result.score)));
    expect(view.solution.every(({ clue }) => clue)).toBe(true);
    const rematches = await Promise.all(players.map((player) => player.send('team.rematch', { team })));
    expect(new Set(rematches.map((next) => next.team)).size).toBe(1);
  });

  test('after 30 s away a seat’s clues pass on, and the other wins alone', async () => {
    const server = await startServer(createStore());
    const { team, players } = await startTeam(server, 2);
    players[1].close();
    const before = await players[0].until('team', team, ({ match }) => !match.seats[1].online);
    expect(before.givenClues.some(({ clue }) => !clue)).toBe(true);
    await server.advanceTime(ABSENCE_TIMEOUT_MS);
    const after = await players[0].until('team', team, ({ explorers }) => explorers[1].absent);
    expect(after.givenClues.every(({ clue, ownerSeat }) => clue && ownerSeat === 0)).toBe(true);
    const { match, result } = await playTeamSeat(players[0], team);
    expect(match.scores).toEqual([result.points, result.points]);
  });

  test('one person wins with a bot', async () => {
    const server = await startServer(createStore());
    const player = connectPlayer(server.url);
    await expect(player.send('team.create', { name: 'Ada', botCount: 2 })).rejects.toMatchObject({
      reason: 'team_too_many_bots',
    });
    const { team } = await player.send('team.create', { name: 'Ada', botCount: 1 });
    const { review, explorers } = await playTeamSeat(player, team);
    expect(review.some(({ seat }) => seat === 1)).toBe(true);
    expect(explorers[1].score).toBeGreaterThan(100);
  });

  test('quick match seats those who ask for the same size, and a spectator cannot mark', async () => {
    const server = await startServer(createStore());
    const [ada, bo, cy] = [0, 1, 2].map(() => connectPlayer(server.url));
    const { team } = await ada.send('team.find', { name: 'Ada', seatCount: 2 });
    expect((await cy.send('team.find', { name: 'Cy', seatCount: 3 })).team).not.toBe(team);
    expect((await bo.send('team.find', { name: 'Bo', seatCount: 2 })).team).toBe(team);
    await ada.until('team', team, ({ match }) => match.status === 'playing');
    await expect(cy.send('team.mark', { team, position: 5, mark: 'trap' })).rejects.toMatchObject({
      code: 'forbidden',
    });
  });
});
