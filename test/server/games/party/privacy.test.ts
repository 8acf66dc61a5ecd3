import { expect, test } from 'vitest';
import { COMMANDS } from '../../../../scripts/reference.ts';
import { getLastUpdate, getMazeSnapshot, getOutcome, walkMaze } from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';
import { crackCode, createParty } from './setup.ts';

const getReason = async (socket, command, payload) => (await socket.request(command, payload)).error?.reason;

describeOnBothStores((emptyStore) => {
  test('a locked party, its mazes and its races reach only the host and the members', async () => {
    const server = await startServer(emptyStore());
    const setup = await createParty(server, ['Adelheid', 'Bogdan'], { games: ['maze', 'duel'] });
    const { host, party, members, sendAsHost, startMaze, getRaceCode } = setup;
    const maze = await startMaze(1);
    await walkMaze(members[0], maze, 'EE');
    await sendAsHost('start', { round: 2 });
    const race = await getRaceCode(members[0]);
    await sendAsHost('configure', { locked: true });

    const stranger = await server.socket();
    const fields = { name: 'Cy', direction: 'E', guess: 'rrrr', step: 0, turn: 0, round: 2, revision: 0, bot: 'knuth' };
    for (const [game, code] of Object.entries({ party, maze, race, invitation: race })) {
      const commands = Object.keys(COMMANDS).filter(
        (name) => name.startsWith(`${game}.`) && game in COMMANDS[name].entries,
      );
      for (const name of commands) await stranger.request(name, { ...fields, [game]: code });
      await stranger.request(`${game}.look`, { [game]: code, spectate: true });
    }
    expect(await getReason(stranger, 'maze.look', { maze })).toBe('party_locked');
    expect(await getReason(stranger, 'race.look', { race })).toBe('party_locked');
    expect(await stranger.send('party.look', { party })).toMatchObject({ locked: true, standings: [], count: 0 });
    expect(JSON.stringify(stranger.received)).not.toMatch(new RegExp(`Adelheid|Bogdan|${members[0].playerId}`));

    const paths = ['board', 'board.csv', 'reveal'].map((route) => `/api/mazes/${maze}/${route}`);
    for (const path of [...paths, `/api/parties/${party}/results.csv`]) {
      const getStatus = async (socket) => {
        const headers = socket && { Authorization: `Bearer ${socket.token}` };
        return (await fetch(server.url + path, { headers })).status;
      };
      const statuses = await Promise.all([undefined, stranger, members[1], host].map(getStatus));
      expect(statuses, path).toEqual([403, 403, 200, 200]);
    }
  });

  test('locking ends a stranger’s subscriptions, and removal ends a member’s', async () => {
    const server = await startServer(emptyStore());
    const { party, members, sendAsHost, startMaze } = await createParty(server, ['Ada', 'Bo']);
    const [ada, bo] = members;
    const maze = await startMaze(1);
    const stranger = await server.socket();
    await stranger.send('party.look', { party });
    for (const socket of [stranger, ada, bo]) await socket.send('maze.look', { maze });
    await sendAsHost('configure', { locked: true });
    await expect.poll(() => stranger.events('unsubscribed')).toMatchObject([{ code: maze }]);
    await expect.poll(() => getLastUpdate(stranger, 'party', party)?.standings).toEqual([]);
    await sendAsHost('remove', { playerId: bo.playerId });
    await expect.poll(() => bo.events('unsubscribed')).toMatchObject([{ code: maze }]);
    await expect.poll(() => getLastUpdate(bo, 'party', party)).toMatchObject({ membership: 'removed', standings: [] });

    const messageCount = stranger.events('maze.frame').length;
    await walkMaze(ada, maze, 'EE');
    await expect.poll(() => getMazeSnapshot(ada, maze)?.victories).toBe(1);
    expect(stranger.events('maze.frame')).toHaveLength(messageCount);
  });

  test('only the host and the members learn the next party’s code', async () => {
    const server = await startServer(emptyStore());
    const { party, members, sendAsHost, startMaze } = await createParty(server, ['Ada'], { rounds: 1 });
    await startMaze(1);
    await sendAsHost('end', { round: 1 });
    const { party: next } = await sendAsHost('again');
    expect((await members[0].send('party.look', { party })).next).toBe(next);
    expect(JSON.stringify(await (await server.socket()).send('party.look', { party }))).not.toContain(next);
  });

  test('a join code only joins, and only while the party takes members', async () => {
    const server = await startServer(emptyStore());
    const { party, sendAsHost, startMaze } = await createParty(server, ['Adelheid'], { rounds: 1 });
    const { joinCode } = await sendAsHost('look');
    expect([party.length, joinCode.length]).toEqual([13, 6]);
    const [bo, cy] = [await server.socket(), await server.socket()];
    expect(await bo.send('party.look', { party: joinCode })).toMatchObject({ party: joinCode, rounds: 1 });
    expect(JSON.stringify(bo.received)).not.toMatch(new RegExp(`Adelheid|${party}`));
    expect((await server.get(`/api/parties/${joinCode}/results.csv`)).status).toBe(404);
    const join = { party: joinCode.toLowerCase(), name: 'Bo' };
    expect(await bo.send('party.join', join)).toMatchObject({ party, membership: 'member', count: 2 });

    expect((await sendAsHost('configure', { locked: true })).joinCode).toBeUndefined();
    expect([await getOutcome(cy, 'party.join', join), await getOutcome(bo, 'party.join', join)]).toEqual([
      'not_found',
      'ok',
    ]);
    await sendAsHost('configure', { locked: false });
    await startMaze(1);
    await sendAsHost('end', { round: 1 });
    expect(await getOutcome(cy, 'party.look', { party: joinCode })).toBe('not_found');
    await sendAsHost('delete');
    expect((await server.store.dump(`party:${joinCode}`)).records).toEqual([]);
  });

  test.each([undefined, 'a seed'])(
    'a member who is forgotten and rejoins gets new secrets, with seed %s',
    async (seed) => {
      const server = await startServer(emptyStore());
      const { party, members, sendAsHost, getRaceCode } = await createParty(server, ['Ada'], { games: ['code'], seed });
      const [ada] = members;
      await sendAsHost('start', { round: 1 });
      const secrets = new Set();
      // A code has at least 6 permutations, so 12 equal deals have a probability below 1e-8.
      for (let attempt = 0; attempt < 12 && secrets.size < 2; attempt++) {
        secrets.add((await ada.send('race.resign', { race: await getRaceCode(ada) })).secret);
        await ada.send('player.forget');
        await ada.send('party.join', { party, name: 'Ada' });
      }
      expect(secrets.size).toBe(2);
    },
  );

  test('in a seeded contest, other tokens under an entrant’s name do not get that entrant’s secret', async () => {
    const server = await startServer(emptyStore());
    const settings = { games: ['code'], seed: 'a seed', contest: true, roundSeconds: 600 };
    const { members, sendAsHost, getRaceCode } = await createParty(server, Array(12).fill('Ada'), settings);
    await sendAsHost('start', { round: 1 });
    const secrets = [];
    for (const member of members) secrets.push((await crackCode(member, await getRaceCode(member))).secret);
    expect(new Set(secrets).size).toBeGreaterThan(1);
  });

  test('being forgotten does not undo a removal, in this party or the next', async () => {
    const server = await startServer(emptyStore());
    const { party, sendAsHost, startMaze } = await createParty(server, ['Ada'], { rounds: 1 });
    const [removed, sameDevice] = [await server.socket(), await server.socket()];
    await removed.send('party.join', { party, name: 'Rude', device: 'a phone' });
    await sendAsHost('remove', { playerId: removed.playerId });
    await removed.send('player.forget');
    expect(JSON.stringify(await server.store.dump(`party:${party}`))).not.toContain(removed.playerId);
    expect(await getReason(removed, 'party.join', { party, name: 'Rude' })).toBe('party_removed');
    expect(await getReason(sameDevice, 'party.join', { party, name: 'Rude', device: 'a phone' })).toBe('party_removed');
    await startMaze(1);
    await sendAsHost('end', { round: 1 });
    const { party: next } = await sendAsHost('again');
    expect(await getReason(removed, 'party.join', { party: next, name: 'Rude' })).toBe('party_removed');
  });

  test('a name typed for a party does not become the player’s public name', async () => {
    const server = await startServer(emptyStore());
    const { members, startMaze } = await createParty(server, ['Adelheid']);
    await walkMaze(members[0], await startMaze(1), 'EE');
    expect(JSON.stringify(await members[0].send('player.look'))).not.toContain('Adelheid');
  });
});
