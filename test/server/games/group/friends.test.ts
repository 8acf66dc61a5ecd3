import { expect, test } from 'vitest';
import { Clock } from '../../../../server/engine/transactions/clock.ts';
import { Database } from '../../../../server/engine/transactions/database.ts';
import { receiveResult } from '../../../../server/games/group/receiver.ts';
import { getCodePoints } from '../../../../shared/games/party/rounds.ts';
import { connectBareSocket, connectPlayer } from '../../../support/clients.ts';
import { solveRace } from '../../../support/entrants.ts';
import { DAY } from '../../../support/games.ts';
import { readPoints, winMaze } from '../../../support/groups.ts';
import { advanceToNoon, createBackupText, findTraces } from '../../../support/players.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';

async function createFriends(server, names) {
  const friends = names.map(() => connectPlayer(server.url));
  const { group, inviteCode } = await friends[0].send('group.create', { title: 'Friends' });
  for (const [index, friend] of friends.entries()) await friend.send('group.join', { inviteCode, name: names[index] });
  return { friends, group, inviteCode };
}

describeOnBothStores((createStore) => {
  test('daily results count once in each of a friend’s groups, live, by day, week and season', async () => {
    const server = await startServer(createStore());
    await advanceToNoon(server, 8 - new Date(server.now()).getUTCDay());
    const {
      friends: [ada, bo],
      group,
    } = await createFriends(server, ['Ada', 'Bo']);
    const monday = await winMaze(server, ada, 'daily', 'Public name');
    await bo.until('group', group, ({ tables }) => tables.today[0]?.points === monday);

    const other = await createFriends(server, ['Cy']);
    await ada.send('group.join', { inviteCode: other.inviteCode, name: 'Ada L' });
    expect(await readPoints(ada, other.group, 'today')).toEqual({ 'Ada L': monday });
    const details = { date: new Date(server.now()).toISOString().slice(0, 10) };
    const repeated = { game: 'maze', seats: [{ playerId: ada.playerId }], scores: [monday], details };
    await receiveResult(Database.create(server.store, new Clock(server.store)), repeated);

    await advanceToNoon(server);
    await bo.until('group', group, ({ tables }) => tables.today.length === 0);
    const { guesses } = await solveRace(ada, (await ada.send('race.daily', { name: 'Public name' })).race);
    const tuesday = getCodePoints(guesses.length);
    await expect.poll(() => readPoints(bo, group, 'today')).toEqual({ Ada: tuesday });
    await expect.poll(() => readPoints(ada, other.group, 'week')).toEqual({ 'Ada L': monday + tuesday });
    await server.advanceTime(7 * DAY);
    expect([await readPoints(bo, group, 'week'), await readPoints(bo, group)]).toEqual([
      {},
      { Ada: monday + tuesday, Bo: 0 },
    ]);
    await ada.send('group.startSeason', { group });
    expect(await readPoints(bo, group)).toEqual({ Ada: 0, Bo: 0 });
  });

  test('a name typed for a group stays out of public play', async () => {
    const server = await startServer(createStore());
    const {
      friends: [ada],
      group,
    } = await createFriends(server, ['Ada']);
    const view = await ada.send('player.look', {});
    expect([view.name, view.groups]).toEqual([undefined, [{ group, title: 'Friends' }]]);
  });

  test('only an owner runs the group, a replaced invitation stops working, and a late copy is stale', async () => {
    const server = await startServer(createStore());
    const {
      friends: [ada, bo],
      group,
      inviteCode,
    } = await createFriends(server, ['Ada', 'Bo']);
    const { memberId, members, inviteCode: hiddenCode } = await bo.send('group.look', { group });
    expect([members, hiddenCode]).toEqual([undefined, undefined]);
    await expect(bo.send('group.resetInviteCode', { group })).rejects.toMatchObject({ reason: 'group_owners_only' });
    await expect(ada.send('group.leave', { group })).rejects.toMatchObject({ reason: 'group_last_owner' });
    await ada.send('group.resetInviteCode', { group });
    await expect(connectPlayer(server.url).send('group.join', { inviteCode, name: 'Cy' })).rejects.toMatchObject({
      code: 'not_found',
    });
    await expect(ada.send('group.rename', { group, memberId, name: 'Late', revision: 0 })).rejects.toMatchObject({
      code: 'stale',
    });
    await ada.send('group.addOwner', { group, memberId });
    await ada.send('group.leave', { group });
    expect(await bo.send('group.look', { group })).toMatchObject({ isOwner: true, memberCount: 1 });
    await expect(ada.send('group.look', { group })).rejects.toMatchObject({ reason: 'group_members_only' });
  });

  test('a forgotten owner leaves no trace and hands over, and a deleted group leaves none at all', async () => {
    const server = await startServer(createStore());
    const {
      friends: [ada, bo],
      group,
    } = await createFriends(server, ['Adalovelace', 'Bo']);
    await winMaze(server, ada, 'daily');
    await bo.until('group', group, ({ tables }) => tables.today.length > 0);
    await ada.send('player.forget', {});
    expect(findTraces(await createBackupText(server), ['Adalovelace', ada.playerId, '"result/'])).toEqual([]);
    await bo.send('party.create', { group });
    await bo.send('group.delete', { group });
    expect((await server.store.listPartitions()).filter((name) => /^(group|party):/.test(name))).toEqual([]);
  });

  test('wrong codes are limited for their sender, and not for the others at that address', async () => {
    const server = await startServer(createStore());
    const { inviteCode } = await createFriends(server, ['Ada']);
    const guesser = await connectBareSocket(server.url);
    const codes = [];
    for (let attempt = 0; attempt < 35; attempt++)
      codes.push((await guesser.request('group.join', { loginCode: 'LCCCCDDDDDDD' })).error.code);
    expect([codes[0], codes.at(-1)]).toEqual(['not_found', 'rate_limited']);
    await connectPlayer(server.url).send('group.join', { inviteCode: inviteCode.toLowerCase(), name: 'Bo' });
  });
});
