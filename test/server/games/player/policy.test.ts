import { expect, test } from 'vitest';
import { connectSockets, createMaze, DAY, getOutcome, HALL, HOUR, walkMaze } from '../../../support/games.ts';
import { createBackupText, findTraces, solveCode, solveMaze } from '../../../support/players.ts';
import { startServer } from '../../../support/server.ts';
import { useEmbedded } from '../../../support/stores.ts';
import { ratedRace } from '../../operations/backup/evening.ts';

const emptyEmbeddedStore = useEmbedded();

test.each([
  [true, 'invalid'],
  [false, 'ok'],
])(
  'with the profanity check %s, profane names and descriptions are %s in every game',
  async (profanityCheck, expected) => {
    const server = await startServer(emptyEmbeddedStore(), { profanityCheck });
    const [ada, bo] = await connectSockets(server, 2);
    const { party } = await bo.send('party.create', {});
    const name = 'sh1thead';
    const commands = [
      ['maze.enter', { maze: 'classic', name }],
      ['maze.enter', { maze: 'daily', name: 'Ada', description: `A ${name}` }],
      ['maze.create', { definition: { ...HALL, title: name } }],
      ['race.find', { name }],
      ['race.daily', { name }],
      ['party.join', { party, name }],
      ['player.rename', { name }],
    ];
    for (const [command, payload] of commands) expect(await getOutcome(ada, command, payload), command).toBe(expected);
    const own = { party, round: 1, revision: 0, definition: { ...HALL, title: name } };
    for (const command of ['party.queue', 'party.start']) expect(await getOutcome(bo, command, own)).toBe(expected);
    expect((await createBackupText(server)).includes(name)).toBe(!profanityCheck);
  },
);

test('without publishing, only generated mazes can be made', async () => {
  const ada = await (await startServer(emptyEmbeddedStore(), { publishing: false })).socket();
  expect(await getOutcome(ada, 'maze.create', { definition: HALL })).toBe('forbidden');
  expect(await getOutcome(ada, 'maze.create', { difficulty: 'easy' })).toBe('ok');
  expect((await ada.send('player.look')).policy).toEqual({ publishing: false });
});

test('old results go, and then players who have none; published mazes and newer results stay', async () => {
  const server = await startServer(emptyEmbeddedStore(), { keepDays: 10 });
  const [author, inactive, regular] = await connectSockets(server, 3);
  const maze = await createMaze(author);
  await walkMaze(author, maze, 'EE', 'Author');
  await walkMaze(inactive, maze, 'EE', 'Goner');
  const oldDay = (await solveMaze(server, inactive, 'Goner')).maze;
  await solveCode(server, inactive, 'Goner');
  const race = await ratedRace(server, [regular, 'Regular'], [inactive, 'Goner']);
  const { party } = await inactive.send('party.create', { rounds: 1 });
  await inactive.send('party.join', { party, name: 'Goner' });
  await inactive.send('party.start', { party, round: 1 });
  await inactive.send('party.end', { party, round: 1 });
  await server.advanceTime(HOUR);
  await inactive.send('party.look', { party });
  inactive.socket.disconnect();
  await server.advanceTime(6 * DAY);
  await walkMaze(regular, maze, 'NEE', 'Regular');
  const newDay = (await solveMaze(server, regular, 'Regular')).maze;

  await server.advanceTime(6 * DAY);
  await expect
    .poll(async () => findTraces(await createBackupText(server), [inactive.playerId, 'Goner']), { interval: 200 })
    .toEqual([]);
  expect((await server.json(`/api/mazes/${maze}/board`)).rows).toMatchObject([{ name: 'Regular' }]);
  expect((await author.send('player.look')).mazes).toMatchObject([{ maze }]);
  expect(await getOutcome(regular, 'maze.look', { maze: oldDay })).toBe('not_found');
  expect(await getOutcome(regular, 'race.look', { race })).toBe('not_found');
  expect(await getOutcome(regular, 'party.look', { party })).toBe('not_found');
  expect((await regular.send('player.look', { days: 30 })).days).toMatchObject([{ maze: { maze: newDay } }]);
});
