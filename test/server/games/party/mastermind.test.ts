import { expect, test } from 'vitest';
import { fetchCsv, getLastUpdate, getOutcome } from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';
import { crackCode, createParty, formatStandings, listPairs } from './setup.ts';

const createNames = (count) => Array.from({ length: count }, (_, index) => `P${index}`);

/** How many pegs share each colour, which no shuffle changes. */
const getPattern = (code) => [...code].map((peg) => code.split(peg).length - 1).sort();

async function exhaustGuesses(member, race) {
  let view = await member.send('race.guess', { race, guess: 'rrrr', turn: 0 });
  while (view.phase === 'playing' && view.guesses.length < 10) {
    view = await member.send('race.guess', { race, guess: 'rrrr', turn: view.guesses.length });
  }
  return view;
}

describeOnBothStores((emptyStore) => {
  test('in a code round everyone has a shuffle of one code, and scores 220 less 15 a guess', async () => {
    const server = await startServer(emptyStore());
    const { host, party, members, sendAsHost, getRaceCode } = await createParty(server, createNames(6), {
      games: ['code'],
      seed: 'a',
    });
    expect(await sendAsHost('start', { round: 1 })).toMatchObject({ game: 'code', maze: null });
    const late = await server.socket();
    await late.send('party.join', { party, name: 'Late' });
    const [failing, idle, ...others] = members;
    const cracked = [];
    for (const member of [...others, late]) cracked.push(await crackCode(member, await getRaceCode(member)));
    expect(new Set(cracked.map(({ secret }) => secret)).size).toBeGreaterThan(2);
    expect(new Set(cracked.map(({ secret }) => getPattern(secret).join())).size).toBe(1);
    expect((await exhaustGuesses(failing, await getRaceCode(failing))).ending).toBe('exhausted');

    const [{ race, secret }] = cracked;
    expect(await getOutcome(idle, 'race.guess', { race, guess: secret, turn: 0 })).toBe('forbidden');
    await host.send('race.look', { race });
    await sendAsHost('look');
    expect(JSON.stringify(host.received)).not.toMatch(/"secret"|"guess"/);
    const own = await getRaceCode(idle);
    const { standings, best } = await sendAsHost('end', { round: 1 });
    expect(await getOutcome(idle, 'race.guess', { race: own, guess: 'rrrr', turn: 0 })).toBe('not_playing');
    const getScore = ({ playerId }) => standings.find((row) => row.playerId === playerId).scores[0];
    const expected = cracked.map(({ guesses }) => 220 - 15 * guesses.length);
    expect([...others, late, failing, idle].map(getScore)).toEqual([...expected, 0, null]);
    expect(best[0].points).toBe(Math.max(...expected));
    expect(await fetchCsv(server, `/api/parties/${party}/results.csv`)).toContain('Points,Round 1 (code),Seconds');
    expect((await others[0].send('player.look')).rating).toBeUndefined();
  });

  test('a guess counts once, and only in a race that exists', async () => {
    const server = await startServer(emptyStore());
    const { party, members, sendAsHost, getRaceCode } = await createParty(server, ['Ada'], {
      games: ['code'],
      seed: 'a',
    });
    const [ada] = members;
    await sendAsHost('start', { round: 1 });
    const race = await getRaceCode(ada);
    const guess = () => getOutcome(ada, 'race.guess', { race, guess: 'rrgg', turn: 0 });
    expect((await Promise.all([guess(), guess()])).sort()).toEqual(['ok', 'stale']);
    for (const wrong of [`${party}-1-7`, `${race}Z`, race.replace('-1-', '-2-'), `${party}-1`]) {
      expect(await getOutcome(ada, 'race.look', { race: wrong }), wrong).toBe('not_found');
    }
    expect(await getOutcome(ada, 'maze.look', { maze: `${party}-1` })).toBe('not_found');
    expect(await getOutcome(ada, 'race.rematch', { race })).toBe('not_playing');
    await sendAsHost('remove', { playerId: ada.playerId });
    expect(await getOutcome(ada, 'race.guess', { race, guess: 'rrgg', turn: 1 })).toBe('forbidden');
  });

  test('a duel is won for 150 and drawn for 75, a bye is worth 150, and the winners meet next', async () => {
    const server = await startServer(emptyStore());
    const names = ['Ada', 'Bo', 'Cy', 'Di', 'Ed', 'Flo', 'Gus'];
    const { host, party, members, sendAsHost, getRaceCode } = await createParty(server, names, {
      games: ['duel'],
      seed: 'a',
    });
    const [ada, bo, cy, di, ed, , gus] = members;
    const view = await sendAsHost('start', { round: 1 });
    expect([listPairs(view), view.bye.name, await getRaceCode(gus)]).toEqual([
      ['Ada-Bo', 'Cy-Di', 'Ed-Flo'],
      'Gus',
      undefined,
    ]);
    const top = await getRaceCode(ada);
    expect((await ada.send('race.look', { race: top })).players[0].endsAt).toBe(view.endsAt);
    const { guesses } = await crackCode(bo, top);
    await expect.poll(() => getLastUpdate(ada, 'race', top)?.winner).toBe(bo.playerId);
    await expect
      .poll(() => getLastUpdate(host, 'party', party).races[0].players[1].feedback)
      .toEqual(guesses.map(({ exact, misplaced }) => ({ exact, misplaced })));
    await server.advanceTime(1000);
    await cy.send('race.resign', { race: await getRaceCode(cy) });

    const drawn = await getRaceCode(ed);
    await ed.send('race.look', { race: drawn });
    await sendAsHost('rename', { playerId: ed.playerId, name: 'Edda' });
    const { endsAt } = await sendAsHost('lengthen', { round: 1, roundSeconds: 600 });
    await expect.poll(() => getLastUpdate(ed, 'race', drawn)?.players[0]).toMatchObject({ name: 'Edda', endsAt });
    const ended = await sendAsHost('end', { round: 1 });
    expect(formatStandings(ended)).toEqual([
      '1 Gus 150',
      '2 Bo 150',
      '3 Di 150',
      '4 Edda 75',
      '4 Flo 75',
      '6 Ada 0',
      '6 Cy 0',
    ]);
    await expect.poll(() => getLastUpdate(ed, 'race', drawn)).toMatchObject({ phase: 'over', winner: null });
    expect(listPairs(await sendAsHost('start', { round: 2 }))).toEqual(['Gus-Bo', 'Di-Edda', 'Flo-Ada']);
    expect((await di.send('player.look')).recent).toEqual([]);
  });

  test('someone who is away is not paired, and a latecomer joins the next pairing', async () => {
    const server = await startServer(emptyStore());
    const { party, members, sendAsHost, waitForOnline, getRaceCode } = await createParty(server, ['Ada', 'Bo', 'Cy'], {
      games: ['duel'],
    });
    const [ada, bo, cy] = members;
    await waitForOnline();
    bo.socket.disconnect();
    await waitForOnline([ada, cy]);
    await server.advanceTime(5000);
    expect(listPairs(await sendAsHost('start', { round: 1 }))).toEqual(['Ada-Cy']);
    const [late, back] = [await server.socket(), await server.socket({ token: bo.token })];
    expect((await late.send('party.join', { party, name: 'Di' })).race).toBeUndefined();
    expect(await getRaceCode(back)).toBeUndefined();
    await waitForOnline([ada, back, cy, late]);
    const duel = await getRaceCode(ada);
    await ada.send('race.look', { race: duel });
    await cy.send('unsubscribe', { party });
    await expect
      .poll(() => getLastUpdate(ada, 'race', duel)?.players.map(({ online }) => online))
      .toEqual([true, false]);
    await cy.send('party.look', { party });
    await crackCode(ada, duel);
    expect(listPairs(await sendAsHost('start', { round: 2 }))).toEqual(['Ada-Bo', 'Cy-Di']);
  });
});
