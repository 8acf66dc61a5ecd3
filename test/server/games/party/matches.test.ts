import * as v from 'valibot';
import { expect, test } from 'vitest';
import { createBuiltInGames } from '../../../../server/games/list.ts';
import { defineGame } from '../../../../server/matches/index.ts';
import { getLastUpdate, getOutcome } from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';
import { createParty, formatStandings } from './setup.ts';

/** Each seat bids once, in secret, and scores its bid. */
function defineBidding(name, seats) {
  return defineGame({
    name,
    seats,
    getPageUrl: (code) => `/${name}/${code}`,
    setup: ({ seats }) => ({ bids: seats.map(() => null) }),
    moves: {
      bid: {
        input: v.object({ amount: v.number() }),
        run: ({ bids }, { amount }, { seat }) => ({ bids: bids.with(seat, amount) }),
      },
    },
    view: ({ bids }, _playerId, { seat }) => ({ ownBid: bids[seat], bidCount: bids.filter(Number.isFinite).length }),
    getResult: ({ bids }) => (bids.includes(null) ? undefined : { scores: bids }),
  });
}

const DEFINITIONS = [
  defineBidding('alone', { min: 1, max: 1 }),
  defineBidding('pair', { min: 2, max: 2 }),
  defineBidding('crew', { min: 2, max: 4 }),
];

const listTables = ({ tables }) => tables.map(({ members }) => members.map(({ name }) => name).join(''));

describeOnBothStores((emptyStore) => {
  async function startParty(names, games) {
    const results = [];
    const server = await startServer(emptyStore(), {
      games(services) {
        services.results.subscribe('test', async (result) => void results.push(result));
        return createBuiltInGames(services, DEFINITIONS);
      },
    });
    const setup = await createParty(server, [...names], { games });
    async function bid(member, amount) {
      const { game, code } = (await member.send('party.look', { party: setup.party })).match;
      return member.send(`${game}.bid`, { [game]: code, amount, turn: 0 });
    }
    return { ...setup, server, results, bid };
  }

  test('a game of two seats is a Swiss cup, and each match and each round emits one result', async () => {
    const { party, members, results, sendAsHost, bid } = await startParty('ABCDE', ['pair']);
    const first = await sendAsHost('start', { round: 1 });
    expect([listTables(first), first.bye.name]).toEqual([['AB', 'CD'], 'E']);
    expect(first.availableGames).toEqual(['maze', 'code', 'duel', 'team', 'alone', 'pair', 'crew']);
    const code = `${party}-1-1`;
    expect((await members[0].send('party.look', { party })).match).toEqual({
      game: 'pair',
      code,
      pageUrl: `/pair/${code}`,
    });
    expect(await getOutcome(members[0], 'crew.look', { crew: code })).toBe('not_found');
    for (const [index, amount] of [1, 2, 3, 3].entries()) await bid(members[index], amount);

    const second = await sendAsHost('start', { round: 2 });
    expect(second.standings.map(({ name, scores }) => name + scores[0]).sort()).toEqual([
      'A0',
      'B150',
      'C75',
      'D75',
      'E150',
    ]);
    expect([listTables(second)[0], second.bye.name]).toEqual(['EB', expect.stringMatching(/[CD]/)]);
    await expect.poll(() => results.map(({ game }) => game).sort()).toEqual(['pair', 'pair', 'party']);
    const { seats, scores, ...result } = results.find(({ game }) => game === 'party');
    expect(result).toMatchObject({ game: 'party', code: `${party}-1`, details: { party, round: 1, game: 'pair' } });
    expect(seats.map(({ name }, seat) => name + scores[seat]).sort()).toEqual(['A0', 'B150', 'C75', 'D75', 'E150']);
  });

  test('a game of one seat is played alone, also by a latecomer', async () => {
    const { server, party, members, sendAsHost, bid } = await startParty('A', ['alone']);
    await sendAsHost('start', { round: 1 });
    const latecomer = await server.socket();
    await latecomer.send('party.join', { party, name: 'B' });
    await bid(members[0], 7);
    await bid(latecomer, 9);
    expect(formatStandings(await sendAsHost('look'))).toEqual(['1 B 9', '2 A 7']);
  });

  test('a game of more seats is played in teams, and the projector gets each team’s spectator view', async () => {
    const { host, party, members, sendAsHost, bid } = await startParty('ABCDE', ['crew']);
    const { tables } = await sendAsHost('start', { round: 1 });
    expect(tables.map(({ number, members }) => [number, members.length])).toEqual([
      [1, 3],
      [2, 2],
    ]);
    const [first, second] = tables[1].members.map(({ playerId }) =>
      members.find((member) => member.playerId === playerId),
    );
    expect((await first.send('party.look', { party })).team).toEqual({ number: 2, members: tables[1].members });
    await bid(first, 41);
    await expect.poll(() => getLastUpdate(host, 'party', party)?.tables?.[1].view?.bidCount).toBe(1);
    expect(JSON.stringify(host.received)).not.toContain('ownBid');
    await bid(second, 42);
    expect((await sendAsHost('look')).tables[1].members.map(({ points }) => points)).toEqual([41, 42]);

    await first.send('player.forget');
    expect((await sendAsHost('look')).tables[1].members.map(({ points }) => points)).toEqual([undefined, 42]);
    expect(JSON.stringify(await sendAsHost('look'))).not.toContain(first.playerId);
  });

  test('the host can fix the teams', async () => {
    const { host, party, members, sendAsHost } = await startParty('ABCDEF', ['crew']);
    const [a, b, c, d] = members.map(({ playerId }) => playerId);
    const configure = (teams) => getOutcome(host, 'party.configure', { party, teams, revision: 0 });
    expect([await configure([[a], [a]]), await configure([[a, 'nobody']])]).toEqual(['invalid', 'not_found']);
    const teams = [
      [a, d],
      [b, c],
    ];
    expect((await sendAsHost('configure', { teams })).teams).toEqual(teams);
    for (const round of [1, 2]) {
      expect(listTables(await sendAsHost('start', { round }))).toEqual(['AD', 'BC', expect.stringMatching(/EF|FE/)]);
    }
    await sendAsHost('configure', { teams: null });
    expect((await sendAsHost('start', { round: 3 })).tables).toHaveLength(2);
  });

  test('a team round does not start for one player', async () => {
    const { host, party } = await startParty('A', ['crew']);
    const { error, view } = await host.request('party.start', { party, round: 1, countdown: true });
    expect([error.reason, view.phase, view.nextAt]).toEqual(['party_too_few_players', 'waiting', undefined]);
  });
});
