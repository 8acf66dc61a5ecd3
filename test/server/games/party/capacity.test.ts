import { describe, expect, test, vi } from 'vitest';
import { MAX_MEMBERS } from '../../../../shared/games/party/bounds.ts';
import { connectSockets, fetchCsv, getLastUpdate, getOutcome, walkMaze } from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { useEmbedded, useRedis } from '../../../support/stores.ts';
import { createParty } from './setup.ts';

const LONGEST_PROFILE = { name: '李'.repeat(24), description: '李'.repeat(140) };

/** Sends `MAX_MEMBERS` + 1 concurrent joins, spread over `servers`. */
async function fillParty(servers) {
  const hosting = await createParty(servers[0], []);
  const { host, party } = hosting;
  const each = MAX_MEMBERS / servers.length;
  const sockets = (
    await Promise.all(servers.map((server, index) => connectSockets(server, each + (index ? 0 : 1))))
  ).flat();
  const outcomes = await Promise.all(
    sockets.map((one) => getOutcome(one, 'party.join', { party, ...LONGEST_PROFILE })),
  );
  expect(outcomes.toSorted()).toEqual(['full', ...Array(MAX_MEMBERS).fill('ok')]);
  await expect.poll(() => getLastUpdate(host, 'party', party)?.standings.length).toBe(MAX_MEMBERS);
  const outsider = sockets[outcomes.indexOf('full')];
  return { ...hosting, outsider, members: sockets.filter((one) => one !== outsider) };
}

describe('on the embedded store', () => {
  const emptyStore = useEmbedded();

  test('in a full party the host has everyone, and a member the leaders, their own row and the count', async () => {
    const server = await startServer(emptyStore());
    const { host, party, members, outsider, sendAsHost, startMaze } = await fillParty([server]);
    const maze = await startMaze(1);
    await walkMaze(members[7], maze, 'EE');
    await sendAsHost('end', { round: 1 });
    const { standings: all } = await sendAsHost('look');
    const last = members.find(({ playerId }) => playerId === all.at(-1).playerId);
    await expect.poll(() => getLastUpdate(last, 'party', party)?.phase).toBe('reveal');
    const view = getLastUpdate(last, 'party', party);
    const ids = (rows) => rows.map(({ playerId }) => playerId);
    expect([view.count, ids(view.standings)]).toEqual([MAX_MEMBERS, ids([...all.slice(0, 10), all.at(-1)])]);
    expect(view.standings[0]).toMatchObject({ playerId: members[7].playerId, points: 135 });
    expect(Buffer.byteLength(JSON.stringify(view))).toBeLessThan(3500);
    expect((await fetchCsv(server, `/api/parties/${party}/results.csv`)).trim().split('\n')).toHaveLength(
      MAX_MEMBERS + 1,
    );

    const reads = vi.spyOn(server.store, 'read');
    for (let looks = 0; looks < 20; looks++) await last.send('party.look', { party });
    // The round's maze reads its own players again when it closes, which may be only now.
    const ofParty = reads.mock.calls.filter(([{ keys }]) => !keys.includes('1/maze'));
    expect(ofParty.filter(([{ ranges }]) => ranges.some(({ join }) => join === 'member/'))).toEqual([]);

    const latecomer = await server.socket();
    expect(await getOutcome(latecomer, 'party.join', { party, name: 'Late' })).toBe('full');
    expect((await latecomer.send('player.look')).parties).toEqual([]);

    await sendAsHost('remove', { playerId: last.playerId });
    expect(await getOutcome(outsider, 'party.join', { party, name: 'Late' })).toBe('ok');
    expect(await getOutcome(host, 'party.readmit', { party, playerId: last.playerId, revision: 1 })).toBe('full');
    await sendAsHost('configure', { rounds: 1 });
    expect((await sendAsHost('again')).count).toBe(MAX_MEMBERS);
  });

  test('up to fifty members, every view has all standings', async () => {
    const server = await startServer(emptyStore());
    const { party, members } = await createParty(server, Array(50).fill('Someone'));
    expect((await members[0].send('party.look', { party })).standings).toHaveLength(50);
    const view = await (await server.socket()).send('party.join', { party, name: 'One more' });
    expect([view.count, view.standings.length, view.standings.at(-1).name]).toEqual([51, 4, 'One more']);
  });
});

describe('two servers on one Redis', () => {
  const emptyStore = useRedis();

  test('fill a party exactly, and pair all of it', async () => {
    const store = emptyStore();
    const { party, members, sendAsHost } = await fillParty([await startServer(store), await startServer(store)]);
    await sendAsHost('configure', { games: ['duel'] });
    await expect.poll(async () => (await sendAsHost('look')).offline, { interval: 500 }).toEqual([]);
    await sendAsHost('start', { round: 1 });
    const races = () => new Set(members.map((member) => getLastUpdate(member, 'party', party)?.race));
    await expect.poll(() => races().size === MAX_MEMBERS / 2 && !races().has(undefined)).toBe(true);
  });
});
