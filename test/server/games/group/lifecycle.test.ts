import { expect, test } from 'vitest';
import { UPPER_RANK_COUNT } from '../../../../shared/games/group/limits.ts';
import { ABSENCE_TIMEOUT_MS } from '../../../../shared/games/team/limits.ts';
import { connectBareSocket, connectPlayer } from '../../../support/clients.ts';
import { connectMember, createClass, winMaze } from '../../../support/groups.ts';
import { createBackupText, findTraces } from '../../../support/players.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';
import { playTeamSeat } from '../../../support/team-player.ts';

async function addOwner(server, owner, group) {
  const player = connectPlayer(server.url);
  const { inviteCode } = await owner.send('group.look', { group });
  const { memberId } = await player.send('group.join', { inviteCode, name: 'Colleague' });
  await owner.send('group.addOwner', { group, memberId });
  return { player, memberId };
}

async function redeemCard(server, { loginCode }) {
  const { token } = await connectPlayer(server.url).send('login.redeem', { loginCode });
  return { token, pupil: connectPlayer(server.url, { token }) };
}

describeOnBothStores((createStore) => {
  test('a removed owner loses the group and its parties, which pass to a remaining owner', async () => {
    const server = await startServer(createStore());
    const { teacher, group } = await createClass(server, ['Ana']);
    const { player: colleague, memberId } = await addOwner(server, teacher, group);
    const { party } = await colleague.send('party.create', { group });
    await teacher.send('group.remove', { group, memberId });
    await expect(colleague.send('group.look', { group })).rejects.toMatchObject({ reason: 'group_members_only' });
    await expect(colleague.send('party.delete', { party })).rejects.toMatchObject({ reason: 'party_host_only' });
    expect((await teacher.send('party.look', { party })).isHost).toBe(true);
  });

  test('an owner who removes their own membership stays an owner', async () => {
    const server = await startServer(createStore());
    const { teacher, group } = await createClass(server, ['Ana']);
    const { player, memberId } = await addOwner(server, teacher, group);
    await player.send('group.look', { group });
    expect((await player.send('group.remove', { group, memberId })).isOwner).toBe(true);
  });

  test('a command that changes no member commits nothing to the group’s parties', async () => {
    const server = await startServer(createStore());
    const { teacher, group } = await createClass(server, ['Ana']);
    const { party, seq } = await teacher.send('party.create', { group });
    await teacher.send('group.resetInviteCode', { group });
    await teacher.send('group.startSeason', { group });
    const { seq: groupSeq } = await teacher.send('group.configure', { group, title: 'New title' });
    await connectPlayer(server.url).send('group.leave', { group });
    expect((await teacher.send('group.look', { group })).seq).toBe(groupSeq);
    expect((await teacher.send('party.look', { party })).seq).toBe(seq);
  });

  test('a pupil who logs in after a party has subscribers gets its updates and its maze’s frames', async () => {
    const server = await startServer(createStore());
    const { teacher, group, members } = await createClass(server, ['Ana', 'Li']);
    const { party } = await teacher.send('party.create', { group });
    const { maze } = await teacher.send('party.start', { party, round: 1 });
    const sockets = [];
    for (const { loginCode } of members) {
      const socket = await connectBareSocket(server.url);
      sockets.push(socket);
      await socket.send('group.join', { loginCode });
      await socket.send('party.look', { party });
      await socket.send('maze.look', { maze });
      await expect.poll(() => socket.events('maze.frame').length).toBeGreaterThan(0);
    }
    await teacher.send('party.end', { party, round: 1 });
    for (const socket of sockets) await expect.poll(() => socket.events('party.update').at(-1)?.phase).toBe('reveal');
  });

  test('a removed name can be added again without a key', async () => {
    const server = await startServer(createStore());
    const { teacher, group, members } = await createClass(server, ['Ana']);
    await teacher.send('group.remove', { group, memberId: members[0].memberId });
    expect((await teacher.send('group.addMembers', { group, names: ['Ana'] })).members).toMatchObject([
      { name: 'Ana' },
    ]);
  });

  test('no name stays in a class’s quick matches or a card’s player after a removal or the group’s deletion', async () => {
    const server = await startServer(createStore());
    const names = ['Anastasiya', 'Liweiwang', 'Samirakhan'];
    const { teacher, group, members } = await createClass(server, names);
    const cards = await Promise.all(members.map((member) => redeemCard(server, member)));
    for (const { pupil } of cards) await pupil.send('race.find', { name: 'Any' });
    const findNames = async () => {
      const backup = await createBackupText(server);
      return names.filter((name) => findTraces(backup, [name]).length > 0);
    };
    await teacher.send('group.resetLoginCode', { group, memberId: members[0].memberId });
    for (const { memberId } of members.slice(0, 2)) await teacher.send('group.remove', { group, memberId });
    await expect.poll(findNames).toEqual(['Samirakhan']);
    await teacher.send('group.delete', { group });
    await expect.poll(findNames).toEqual([]);
    await expect(cards[2].pupil.send('maze.look', { maze: 'daily' })).rejects.toMatchObject({
      reason: 'group_login_revoked',
    });
  });

  test('hideLowerRanks limits the boards of a party’s maze, and its CSV for all but the host', async () => {
    const server = await startServer(createStore());
    const names = Array.from({ length: UPPER_RANK_COUNT + 2 }, (_, index) => `Pupil ${index}`);
    const { teacher, token, group, members } = await createClass(server, names);
    await teacher.send('group.configure', { group, hideLowerRanks: true });
    const { party } = await teacher.send('party.create', { group });
    const cards = await Promise.all(members.map((member) => redeemCard(server, member)));
    for (const { pupil } of cards) await pupil.send('party.join', { party });
    const { maze } = await teacher.send('party.start', { party, round: 1 });
    const watcher = await connectBareSocket(server.url);
    await watcher.send('group.join', { loginCode: members[0].loginCode });
    await watcher.send('maze.look', { maze });
    for (const { pupil } of cards.slice(1)) await winMaze(server, pupil, maze);

    const fetchRoute = (route, bearer) =>
      server.get(`/api/${route}`, { headers: { Authorization: `Bearer ${bearer}` } });
    const countNames = async (route, bearer) => {
      const response = await fetchRoute(route, bearer);
      return new Set((await response.text()).match(/Pupil \d/g)).size;
    };
    const pupilToken = cards[0].token;
    expect(await countNames(`mazes/${maze}/board`, pupilToken)).toBe(UPPER_RANK_COUNT);
    const nextPage = await fetchRoute(`mazes/${maze}/board?offset=${UPPER_RANK_COUNT}`, pupilToken);
    expect((await nextPage.json()).rows).toEqual([]);
    expect(await countNames(`mazes/${maze}/board.csv`, pupilToken)).toBe(UPPER_RANK_COUNT);
    expect(await countNames(`parties/${party}/results.csv`, pupilToken)).toBe(UPPER_RANK_COUNT);
    expect(await countNames(`parties/${party}/results.csv`, token)).toBe(names.length);

    const listFrames = () => watcher.events('maze.frame');
    await expect.poll(() => listFrames().some(({ victories }) => victories === names.length - 1)).toBe(true);
    expect(listFrames().filter(({ bests }) => bests)).toEqual([]);
    expect(listFrames().findLast(({ board }) => board).board).toHaveLength(UPPER_RANK_COUNT);
  });

  test('the clues of a member who is removed during a team round pass to their partner', async () => {
    const server = await startServer(createStore());
    const { teacher, group, members } = await createClass(server, ['Ana', 'Li']);
    const { party } = await teacher.send('party.create', { group, games: ['team'], roundSeconds: null });
    const [ana, li] = await Promise.all(members.map((member) => connectMember(server, member)));
    for (const pupil of [ana, li]) await pupil.send('party.join', { party });
    await teacher.send('party.start', { party, round: 1 });
    const { code: team } = (await ana.send('party.look', { party })).match;
    await ana.send('team.look', { team });
    await teacher.send('group.remove', { group, memberId: members[1].memberId });
    await ana.until('team', team, ({ match }) => match.seats.some(({ online }) => !online));
    await server.advanceTime(ABSENCE_TIMEOUT_MS);
    await ana.until('team', team, ({ givenClues }) => givenClues.every(({ clue }) => clue));
    expect((await playTeamSeat(ana, team)).match.status).toBe('over');
  });
});
