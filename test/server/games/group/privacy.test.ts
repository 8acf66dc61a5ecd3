import { expect, test } from 'vitest';
import { COMMANDS } from '../../../../scripts/reference.ts';
import { connectBareSocket } from '../../../support/clients.ts';
import { DAY, HALL, walkMaze } from '../../../support/games.ts';
import { connectMember, createClass, readPoints, winMaze } from '../../../support/groups.ts';
import { solveCode } from '../../../support/players.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';

/** Sends every command once for each of `codes`, with a payload that its schema accepts. Returns those that it did not. */
async function sendEveryCommand(socket, codes, fields) {
  const invalidCommands = new Set();
  for (const command of Object.keys(COMMANDS).filter(
    (name) => !/^(player\.forget|group\.join|login\.|unsubscribe)/.test(name),
  )) {
    const [game] = command.split('.');
    for (const code of codes[game] ?? [undefined]) {
      for (const spectate of command.endsWith('.look') ? [false, true] : [false]) {
        const payload = {
          name: 'Prober',
          title: 'Probe',
          names: ['Probe'],
          step: 0,
          turn: 0,
          round: 1,
          revision: 0,
          roundSeconds: 600,
          direction: 'E',
          guess: 'rrrr',
          position: 5,
          mark: 'trap',
          bot: 'scout',
          ...fields,
          [game]: code,
          spectate,
        };
        let answer = await socket.request(command, payload);
        while (answer.error?.code === 'rate_limited') {
          await new Promise((resolve) => setTimeout(resolve, answer.error.retryAfterMs));
          answer = await socket.request(command, payload);
        }
        if (answer.error?.reason === 'invalid_field') invalidCommands.add(command);
      }
    }
  }
  return [...invalidCommands];
}

describeOnBothStores((createStore) => {
  test('no command or route gives a stranger anything of a group, its parties, mazes or races', async () => {
    const server = await startServer(createStore());
    const { teacher, group, members } = await createClass(server, ['Secret Pupil', 'Secret Other']);
    const [pupil, other] = await Promise.all(members.map((member) => connectMember(server, member)));
    const stranger = await connectBareSocket(server.url);
    await stranger.send('maze.look', { maze: 'daily' });

    const { party: assignment } = await teacher.send('party.create', {
      group,
      games: ['maze', 'code'],
      rounds: 2,
      dueAt: Math.round(server.now() + DAY),
    });
    const [maze, race] = (await pupil.send('party.join', { party: assignment })).assignedRounds.map(({ code }) => code);
    await winMaze(server, pupil, maze);
    await pupil.send('race.guess', { race, guess: 'rrrr' });
    await winMaze(server, pupil, 'daily');
    const { party } = await teacher.send('party.create', { group, games: ['team'] });
    for (const player of [pupil, other]) await player.send('party.join', { party });
    await teacher.send('party.start', { party, round: 1 });
    const { match } = await pupil.send('party.look', { party });
    const { race: quickRace } = await pupil.send('race.find', { name: 'Any' });
    expect(await other.send('race.find', { name: 'Any' })).toMatchObject({
      race: quickRace,
      players: [{ name: 'Secret Pupil' }, { name: 'Secret Other' }],
    });
    await teacher.send('party.end', { party: assignment, round: 2 });

    const codes = {
      group: [group],
      party: [party, assignment],
      maze: [maze, 'daily'],
      race: [race, quickRace],
      invitation: [race, quickRace],
      team: [match.code],
      ladder: ['mastermind'],
      puzzle: ['daily'],
    };
    expect(
      await sendEveryCommand(stranger, codes, {
        memberId: members[0].memberId,
        playerId: pupil.playerId,
        definition: HALL,
      }),
    ).toEqual([]);
    const routes = [
      ...['report', `results?member=${members[0].memberId}`, `party?party=${assignment}`, 'results.csv'].map(
        (path) => `groups/${group}/${path}`,
      ),
      ...[party, assignment].map((code) => `parties/${code}/results.csv`),
      ...['board', 'board.csv', 'reveal'].map((path) => `mazes/${maze}/${path}`),
    ];
    for (const route of routes) {
      const response = await server.get(`/api/${route}`, { headers: { Authorization: `Bearer ${stranger.token}` } });
      expect(response.status, route).toBe(403);
    }
    const publicTexts = await Promise.all(
      ['last-played', 'mazes/daily/board'].map(async (route) => (await server.get(`/api/${route}`)).text()),
    );
    const sent = JSON.stringify([stranger.received, publicTexts]);
    expect(
      ['Secret', pupil.playerId, other.playerId, members[0].loginCode].filter((secret) => sent.includes(secret)),
    ).toEqual([]);
    expect(publicTexts.join()).not.toContain(maze);
  });

  test('no command shows a pupil a stranger, and their daily puzzles count in their class', async () => {
    const server = await startServer(createStore());
    const { teacher, group, members } = await createClass(server, ['Ana']);
    const stranger = await connectBareSocket(server.url);
    for (const maze of ['daily', 'classic']) await walkMaze(stranger, maze, '', 'Stranger', 'Stranger text');
    await solveCode(server, stranger, 'Stranger');
    const { party } = await stranger.send('party.create');
    await stranger.send('party.join', { party, name: 'Stranger' });
    const { maze } = await stranger.send('party.start', { party, round: 1 });
    const { race } = await stranger.send('race.find', { name: 'Stranger' });
    const { team } = await stranger.send('team.find', { name: 'Stranger' });

    const pupil = await connectBareSocket(server.url);
    await pupil.send('group.join', { loginCode: members[0].loginCode });
    const codes = {
      group: [undefined],
      party: [party],
      maze: [maze, 'classic'],
      race: [race],
      invitation: [race],
      team: [team],
      ladder: ['mastermind'],
      puzzle: ['daily'],
    };
    await sendEveryCommand(pupil, codes, { playerId: stranger.playerId });
    await walkMaze(pupil, 'daily');
    expect(pupil.received.filter((sent) => JSON.stringify(sent).includes('Stranger'))).toEqual([]);
    expect(JSON.stringify(stranger.received)).not.toContain(pupil.playerId);

    const points = await winMaze(server, await connectMember(server, members[0]), 'daily');
    await expect.poll(() => readPoints(teacher, group, 'today')).toEqual({ Ana: points });
  });

  test('groupsOnly has no public board, publishing or matching, and a class still plays', async () => {
    const server = await startServer(createStore(), { groupsOnly: true });
    const visitor = await connectBareSocket(server.url);
    const commands = [
      ['maze.look', { maze: 'daily' }],
      ['maze.enter', { maze: 'classic' }],
      ['race.daily', {}],
      ['race.find', {}],
      ['team.find', {}],
      ['race.list', {}],
      ['ladder.look', { ladder: 'mastermind' }],
      ['puzzle.look', { puzzle: 'daily' }],
    ];
    for (const [command, payload] of commands) {
      expect((await visitor.request(command, { name: 'Ada', ...payload })).error?.reason, command).toBe(
        'group_only_server',
      );
    }
    expect((await server.get('/api/mazes/classic/board')).status).toBe(403);
    expect((await visitor.send('player.look')).policy.publishing).toBe(false);
    const { members } = await createClass(server, ['Ana']);
    expect(await winMaze(server, await connectMember(server, members[0]), 'daily')).toBeGreaterThan(0);
  });
});
