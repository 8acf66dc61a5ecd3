import { expect, test } from 'vitest';
import { formatLoginCode } from '../../../../shared/games/group/codes.ts';
import { getCodePoints } from '../../../../shared/games/party/rounds.ts';
import { possibleCodes } from '../../../../shared/games/race/knuth.ts';
import { connectPlayer } from '../../../support/clients.ts';
import { solveRace } from '../../../support/entrants.ts';
import { DAY } from '../../../support/games.ts';
import { connectMember, createClass, readPoints, winMaze } from '../../../support/groups.ts';
import { createBackupText, findTraces } from '../../../support/players.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';

async function createAssignment(server, teacher, group) {
  const dueAt = Math.round(server.now() + 7 * DAY);
  return (await teacher.send('party.create', { group, games: ['maze', 'code'], rounds: 2, dueAt })).party;
}

describeOnBothStores((createStore) => {
  test('a roster is added once, up to 500 members, and a card works however it is typed', async () => {
    const server = await startServer(createStore());
    const { teacher, group, members } = await createClass(server, ['Ana Ruiz', 'Ana Ruiz']);
    expect((await teacher.send('group.addMembers', { group, names: ['Ana Ruiz', 'Ana Ruiz'] })).members).toEqual(
      members,
    );
    expect(members.map(({ name }) => name)).toEqual(['Ana Ruiz', 'Ana Ruiz 2']);
    const names = Array.from({ length: 499 }, (_, index) => `Pupil ${index}`);
    await expect(teacher.send('group.addMembers', { group, names })).rejects.toMatchObject({ reason: 'group_full' });
    expect((await teacher.send('group.addMembers', { group, names: names.slice(1) })).memberCount).toBe(500);
    const typed = formatLoginCode(members[1].loginCode).toLowerCase();
    for (const loginCode of [typed, typed.replaceAll(' ', '-')]) {
      expect((await connectPlayer(server.url).send('group.join', { loginCode })).memberId).toBe(members[1].memberId);
    }
  });

  test('two pupils play a party as one player in turn, under their group names, and both are credited', async () => {
    const server = await startServer(createStore());
    const { teacher, group, members } = await createClass(server, ['Ana', 'Li', 'Sam']);
    const { party } = await teacher.send('party.create', { group, rounds: 1 });
    const [tablet, idle] = [await connectMember(server, members[0]), await connectMember(server, members[2])];
    for (const pupil of [tablet, idle]) await pupil.send('party.join', { party, name: 'Joke name' });
    const { maze } = await teacher.send('party.start', { party, round: 1 });
    const points = await winMaze(server, tablet, maze);
    await tablet.send('group.join', { loginCode: members[1].loginCode });
    await tablet.send('party.join', { party });
    expect(await winMaze(server, tablet, maze)).toBe(points);
    const { standings } = await teacher.send('party.end', { party, round: 1 });
    expect(standings.map(({ name }) => name).sort()).toEqual(['Ana', 'Li', 'Sam']);
    await expect.poll(() => readPoints(teacher, group)).toEqual({ Ana: points, Li: points, Sam: 0 });

    await teacher.send('group.configure', { group, hideLowerRanks: true });
    expect(Object.keys(await readPoints(tablet, group))).toEqual(['Ana', 'Li']);
    expect((await tablet.send('party.look', { party })).standings).toHaveLength(2);
  });

  test('an assignment is self-paced until its due time, and the report has every run', async () => {
    const server = await startServer(createStore());
    const { teacher, group, members, fetchReport } = await createClass(server, ['Ana', 'Li', 'Sam']);
    const party = await createAssignment(server, teacher, group);
    await server.simulateOutage(2 * DAY);
    const [ana, li] = [await connectMember(server, members[0]), await connectMember(server, members[1])];
    const [maze, race] = (await ana.send('party.join', { party })).assignedRounds.map(({ code }) => code);
    const { guesses } = await solveRace(ana, race, {
      choose: (rows) => (rows.length < 2 ? 'rrrr' : possibleCodes(rows)[0]),
    });
    const points = (await winMaze(server, ana, maze)) + getCodePoints(guesses.length);
    await server.advanceTime(4 * DAY);
    await li.send('party.join', { party });
    await li.send('maze.enter', { maze, name: 'Li' });
    await expect.poll(() => readPoints(li, group)).toMatchObject({ Ana: points });

    const report = await (await fetchReport(`party?party=${party}`)).json();
    expect(report.members.map(({ status }) => status)).toEqual(['done', 'tried', 'notStarted']);
    expect(report.rounds[0].runs[0].maze.trails[0].length).toBeGreaterThan(3);
    expect(report.rounds[1].runs[0].guesses).toHaveLength(guesses.length);
    expect((await li.send('maze.look', { maze })).closed).toBe(false);
    await server.advanceTime(DAY);
    await li.until('party', party, ({ phase }) => phase === 'over');
    expect((await li.send('maze.look', { maze })).closed).toBe(true);

    const [summary] = (await (await fetchReport('report')).json()).members;
    expect(summary).toMatchObject({ name: 'Ana', points, resultCount: 2, lives: 1, codeCount: 1 });
    expect(summary.contradictionCount).toBe(guesses.length > 1 ? 1 : 0);
    const lines = (await (await fetchReport('results.csv')).text()).trim().split(/\r?\n/);
    expect(lines[1].split(',')[2]).toMatch(/^\d{4}-\d\d-\d\d$/);
    expect(lines.slice(1).map((line) => line.split(',')[0])).toEqual(['Ana', 'Ana', 'Li', 'Sam']);
  });

  test('a new card keeps the points and the finished rounds, and the old card’s devices stop working', async () => {
    const server = await startServer(createStore());
    const {
      teacher,
      group,
      members: [ana],
      fetchReport,
    } = await createClass(server, ['Ana']);
    const party = await createAssignment(server, teacher, group);
    const { token } = await connectPlayer(server.url).send('login.redeem', { loginCode: ana.loginCode });
    const oldDevice = connectPlayer(server.url, { token });
    const [{ code: maze }] = (await oldDevice.send('party.join', { party })).assignedRounds;
    const points = await winMaze(server, oldDevice, maze);

    const { members } = await teacher.send('group.resetLoginCode', { group, memberId: ana.memberId });
    await expect(connectMember(server, ana)).rejects.toMatchObject({ code: 'not_found' });
    for (const [command, payload] of [
      ['group.look', { group }],
      ['party.look', { party }],
      ['maze.look', { maze }],
    ]) {
      await expect(oldDevice.send(command, payload)).rejects.toMatchObject({ code: 'forbidden' });
    }
    const newDevice = await connectMember(server, members[0]);
    expect((await newDevice.send('party.join', { party })).standings).toMatchObject([{ name: 'Ana', points }]);
    await winMaze(server, newDevice, maze);
    await expect.poll(() => readPoints(newDevice, group)).toEqual({ Ana: points });
    expect((await (await fetchReport(`party?party=${party}`)).json()).rounds[0].runs).toMatchObject([{ points }]);
  });

  test('renaming and removing a member reach the group’s parties', async () => {
    const server = await startServer(createStore());
    const { teacher, group, members } = await createClass(server, ['Ana', 'Liweiwang']);
    const party = await createAssignment(server, teacher, group);
    for (const member of members) {
      const pupil = await connectMember(server, member);
      await winMaze(server, pupil, (await pupil.send('party.join', { party })).assignedRounds[0].code);
    }
    await teacher.until('group', group, ({ tables }) => tables.today.length === 2);
    await teacher.send('group.rename', { group, memberId: members[0].memberId, name: 'Anna' });
    await teacher.send('group.remove', { group, memberId: members[1].memberId });
    expect((await teacher.send('party.look', { party })).standings).toMatchObject([{ name: 'Anna' }]);
    await expect
      .poll(async () => findTraces(await createBackupText(server), ['Liweiwang', members[1].memberId]))
      .toEqual([]);
  });

  test('keepDays erases old results from a group that is still active', async () => {
    const server = await startServer(createStore(), { keepDays: 10 });
    const { teacher, group, members } = await createClass(server, ['Ana']);
    const ana = await connectMember(server, members[0]);
    await winMaze(server, ana, 'daily');
    await teacher.until('group', group, ({ standings }) => standings[0].points > 0);
    await server.advanceTime(8 * DAY);
    await teacher.send('group.configure', { group, title: 'Still here' });
    await server.advanceTime(4 * DAY);
    await expect.poll(() => readPoints(teacher, group)).toEqual({ Ana: 0 });
  });
});
