import { expect, test } from 'vitest';
import { score } from '../../shared/games/race/code.ts';
import { buildMaze } from '../shared/games/maze/plans.ts';
import {
  connectSockets,
  createMaze,
  getLastUpdate,
  getMazeSnapshot,
  playGuesses,
  readStoredRecord,
  startRace,
  walkMaze,
} from '../support/games.ts';
import { startServer } from '../support/server.ts';
import { describeOnBothStores } from '../support/stores.ts';
import { chooseTeamMove } from '../support/team-player.ts';

/** The best route is `EESS`. */
const VAULT = buildMaze('ES1 EW2 WS3?', 'NE40 NW50 NS4', '61 62 N5$100');

/** Every object in anything that was sent, however deep. */
function objectsIn(value) {
  return value && typeof value === 'object' ? [value, ...Object.values(value).flatMap(objectsIn)] : [];
}

const roomsIn = (sent) => [...new Set(JSON.stringify(sent).match(/Room \d/g))].sort();
const penaltiesIn = (sent) => [...new Set(objectsIn(sent).flatMap(({ penalty }) => penalty ?? []))].sort();
const codesIn = (sent) => [...new Set(JSON.stringify(sent).match(/\b[roygbp]{4}\b/g))].sort();

/** A path that does not exist would pass any search, so each must be served, or be a reveal that is refused. */
function fetchAll(server, paths) {
  return Promise.all(
    paths.map(async (path) => {
      const response = await server.get(path);
      expect(response.status, path).toBe(path.includes('/reveal') ? 403 : 200);
      return [...response.headers, await response.text()];
    }),
  );
}

const mazePaths = (maze) => [
  `/m/${maze}`,
  `/board/${maze}`,
  ...['board', 'board?bots', 'board.csv', 'reveal', 'reveal?best=5'].map((path) => `/api/mazes/${maze}/${path}`),
];

describeOnBothStores((emptyStore) => {
  test.each(['a maze', 'a party’s round'])(
    '%s tells nobody of an unexplored room, the route or a token',
    async (kind) => {
      const server = await startServer(emptyStore());
      const [author, ada, bo, watcher] = await connectSockets(server, 4);
      let maze;
      const paths = ['/api/last-played'];
      if (kind === 'a maze') maze = await createMaze(author, VAULT);
      else {
        const { party } = await author.send('party.create');
        for (const member of [ada, bo]) await member.send('party.join', { party, name: 'Member' });
        await watcher.send('party.look', { party });
        ({ maze } = await author.send('party.start', { party, round: 1, definition: VAULT }));
        paths.push(`/p/${party}`, `/api/parties/${party}/results.csv`);
      }
      await watcher.send('maze.look', { maze });
      await walkMaze(ada, maze, 'SEE');
      await walkMaze(bo, maze, 'EESS', 'Bo');
      await walkMaze(ada, maze, 'EE');
      for (const socket of [ada, watcher]) {
        for (const step of [0, 99, 'x']) await socket.request('maze.move', { maze, direction: 'S', step });
        await socket.request('maze.look', { maze });
        await expect
          .poll(() => getMazeSnapshot(socket, maze))
          .toMatchObject({ deaths: 1, victories: 1, players: [{}] });
      }
      const overHttp = await fetchAll(server, [...paths, ...mazePaths(maze)]);

      expect(roomsIn(ada.received)).toEqual(['Room 1', 'Room 2', 'Room 3', 'Room 4', 'Room 5']);
      expect(penaltiesIn(ada.received)).toEqual([1, 2, 3, 40, 50]);
      expect(objectsIn(ada.received).flatMap(({ dark, doors }) => (dark ? doors : []))).toEqual([]);
      expect(JSON.stringify([watcher.received, overHttp])).not.toMatch(/Room \d|"(penalty|doors)\b/);
      const everything = JSON.stringify([ada.received, bo.received, watcher.received, overHttp]);
      expect(everything).not.toMatch(/\bEESS\b|"(route|plan|trails?|positions)\\?":/);
      const inStore = await Promise.all((await server.store.listPartitions()).map((name) => server.store.dump(name)));
      for (const { token } of [author, ada, bo, watcher]) {
        expect(everything + JSON.stringify([author.received, inStore])).not.toContain(token);
      }
    },
  );

  test('whoever asks for a generated maze is not sent its plan', async () => {
    const server = await startServer(emptyStore());
    const ada = await server.socket();
    const { maze } = await ada.send('maze.create', { difficulty: 'devious' });
    await walkMaze(ada, maze);
    const { maze: secret } = await readStoredRecord(server, `maze:${maze}`, 'plan');
    expect(penaltiesIn(ada.received)).toEqual([secret.rooms[0].penalty]);
  });

  test('a race tells nobody the secret or another’s colours until it is over', async () => {
    const server = await startServer(emptyStore());
    const watcher = await server.socket();
    await watcher.send('ladder.look');
    const { ada, bo, race, secret } = await startRace(server, { quick: true });
    const [a1, a2, b1] = ['rroo', 'ygbp', 'bbpp', 'gyor'].filter((code) => code !== secret);
    await watcher.request('race.join', { race, name: 'Third' });
    await playGuesses(ada, race, a1, a2);
    await playGuesses(bo, race, b1);
    for (const socket of [ada, bo, watcher]) {
      await socket.request('race.guess', { race, guess: 'rrrr', turn: 9 });
      for (const name of ['race.look', 'race.rematch', 'player.look', 'ladder.look'])
        await socket.request(name, { race });
      expect((await socket.send('race.look', { race })).players[1].feedback).toEqual([score(secret, b1)]);
    }
    const overHttp = await fetchAll(server, [`/r/${race}`, `/board/mastermind`, '/api/last-played']);
    expect((await server.get(`/api/races/${race}`)).status, 'A new route for races must be searched too').toBe(404);

    expect([ada.received, bo.received, watcher.received, overHttp].map(codesIn)).toEqual([
      [a1, a2].sort(),
      [b1],
      [],
      [],
    ]);
    const everything = JSON.stringify([ada.received, bo.received, watcher.received, overHttp]);
    for (const { token } of [ada, bo, watcher]) expect(everything).not.toContain(token);
    await bo.send('race.resign', { race });
    await expect.poll(() => codesIn(watcher.received)).toEqual([a1, a2, b1, secret].sort());
  });

  test('a bot’s colours and its permutation stay secret too', async () => {
    const server = await startServer(emptyStore());
    const ada = await server.socket();
    const { race } = await ada.send('race.create', { name: 'Ada', opponent: 'knuth' });
    await server.advanceTime(12_000);
    await expect.poll(() => getLastUpdate(ada, 'race', race)?.players[1].feedback).toHaveLength(1);
    // Once in 1,296 races the bot's opening is the secret.
    const beforeTheEnd = ada.received.filter(({ body }) => body.phase !== 'over');
    expect(JSON.stringify(beforeTheEnd)).not.toMatch(/\b([roygbp]{4}|[roygbp]{6}|seed|botAt)\b/);
  });

  test.each(['a match', 'a party’s round'])(
    'a team maze in %s sends a clue’s number only to its seat',
    async (kind) => {
      const server = await startServer(emptyStore());
      const [host, spectator, ...players] = await connectSockets(server, 5);
      const outsiders = [host, spectator];
      let team;
      let party;
      if (kind === 'a match') {
        ({ team } = await players[0].send('team.create', { name: 'Ada', seatCount: players.length }));
        for (const player of players) await player.send('team.join', { team, name: 'Member' });
      } else {
        ({ party } = await host.send('party.create', { games: ['team'] }));
        for (const player of players) await player.send('party.join', { party, name: 'Member' });
        await spectator.send('party.look', { party });
        team = (await host.send('party.start', { party, round: 1 })).tables[0].code;
      }
      await expect.poll(async () => (await spectator.send('team.look', { team })).match.status).toBe('playing');

      // Play stops at the first arrival, when the most clues are readable and the match is not over.
      let view;
      for (let turn = 0; !view?.explorers.some((explorer) => explorer.score !== undefined); turn++) {
        const player = players[turn % players.length];
        view = await player.send('team.look', { team });
        const next = chooseTeamMove(view);
        if (next) view = await player.send(`team.${next.move}`, { team, turn: view.turn, ...next.input });
      }
      for (const socket of [...outsiders, ...players]) {
        await socket.request('team.move', { team, direction: 'N', turn: 999 });
        for (const name of ['team.look', 'team.rematch', 'player.look']) await socket.request(name, { team });
        if (party) await socket.send('party.look', { party });
      }
      const overHttp = await fetchAll(server, [`/t/${team}`, ...(party ? [`/api/parties/${party}/results.csv`] : [])]);

      const listReadableSeats = ({ received }) => [
        ...new Set(objectsIn(received).flatMap(({ clue, ownerSeat }) => (clue ? [ownerSeat] : []))),
      ];
      const ownSeats = players.map(({ playerId }) => [
        view.match.seats.findIndex((seat) => seat.playerId === playerId),
      ]);
      expect(players.map(listReadableSeats)).toEqual(ownSeats);
      expect(outsiders.map(listReadableSeats)).toEqual([[], []]);
      if (party) expect(JSON.stringify(host.received)).toContain('"ownerSeat"');
      const everything = JSON.stringify([[...outsiders, ...players].map(({ received }) => received), overHttp]);
      expect(everything).not.toMatch(/"(solution|review|owners|seed|privateSeed|sharedSeed)\\?":/);
    },
  );

  test('a steady race shows a row to others only when both have played it', async () => {
    const server = await startServer(emptyStore());
    const { ada, bo, race, wrong } = await startRace(server, { mode: 'steady' });
    const watcher = await server.socket();
    await watcher.send('race.look', { race });
    const adasRows = ({ received }) =>
      objectsIn(received).filter(({ playerId, feedback }) => playerId === ada.playerId && feedback);
    const mostShown = (socket) => Math.max(...adasRows(socket).map(({ feedback }) => feedback.length));

    await playGuesses(ada, race, wrong, wrong, wrong);
    for (const played of [0, 1, 2]) {
      await playGuesses(bo, race, ...(played > 0 ? [wrong] : []));
      await bo.request('race.guess', { race, guess: wrong, turn: 9 });
      await watcher.send('race.look', { race });
      expect([bo, watcher].map(mostShown)).toEqual([played, played]);
    }
    for (const socket of [bo, watcher]) expect(adasRows(socket).filter(({ endsAt }) => endsAt)).toEqual([]);
  });
});
