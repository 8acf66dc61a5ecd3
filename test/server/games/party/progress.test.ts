import { describe, expect, test } from 'vitest';
import { StoreUnavailable } from '../../../../server/engine/store/core/contract.ts';
import { readRecords } from '../../../../server/engine/transactions/records.ts';
import { PARTY } from '../../../../server/games/party/dao/party.ts';
import { getLastUpdate, getMazeSnapshot, HALL, walkMaze } from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores, useRedis } from '../../../support/stores.ts';
import { crackCode, createParty, formatStandings, listPairs } from './setup.ts';

/** Waits until the server has, or has not, found that everyone present has finished. */
function pollIsClosing(server, party) {
  return expect.poll(
    async () => (await readRecords(server.store, `party:${party}`, [PARTY])).values[0].open.closingAt > 0,
  );
}

/** Lets `commitCount` more commits to the party succeed. The last is stored but reported as failed, and later ones fail. */
function failStoreAfter(server, party, commitCount) {
  const commit = server.store.commit.bind(server.store);
  const commitBudget = { left: commitCount };
  server.store.commit = async (pendingCommit) => {
    if (commitBudget.left > 0) {
      const seq = await commit(pendingCommit);
      if (pendingCommit.partition !== `party:${party}` || seq === 'conflict' || --commitBudget.left > 0) return seq;
    }
    throw new StoreUnavailable('Killed.');
  };
  return commitBudget;
}

/** A duel round is ended and the next one paired, by the host or by the clock, and the server dies at each commit in turn. */
async function testPairingAcrossKills(emptyStore, { byClock, together }) {
  for (let commitCount = 1, isKilled = true; isKilled; commitCount++) {
    const [store, time] = [emptyStore(), { ahead: 0 }];
    const killedServer = await startServer(store, { time });
    const other = together ? await startServer(store, { time }) : undefined;
    const settings = { games: ['duel'], roundSeconds: 10, pauseSeconds: byClock ? 0 : null };
    const { host, party, members, sendAsHost, waitForOnline, getRaceCode } = await createParty(
      killedServer,
      [...'ABCDE'],
      settings,
    );
    await waitForOnline();
    await sendAsHost('start', { round: 1 });
    await crackCode(members[1], await getRaceCode(members[1]));

    if (byClock) await killedServer.advanceTime(9500);
    const commitBudget = failStoreAfter(killedServer, party, commitCount);
    if (byClock)
      await expect.poll(() => commitBudget.left === 0 || getLastUpdate(host, 'party', party)?.round === 2).toBe(true);
    else await host.request('party.start', { party, round: 2 });
    isKilled = commitBudget.left === 0;
    await killedServer.stop();

    const server = other ?? (await startServer(store, { time }));
    const [hostAgain, ...again] = await Promise.all([host, ...members].map(({ token }) => server.socket({ token })));
    await Promise.all([hostAgain, ...again].map((player) => player.send('party.look', { party })));
    const look = () => hostAgain.send(byClock ? 'party.look' : 'party.start', { party, round: 2 });
    await expect.poll(async () => (await look()).round).toBe(2);
    const view = await look();
    expect([listPairs(view), view.bye.name], `after ${commitCount}`).toEqual([['E-B', 'D-A'], 'C']);
    expect(formatStandings(view).map((row) => row.slice(2))).toEqual(['C 225', 'E 150', 'B 150', 'D 75', 'A 0']);
    const races = await Promise.all(again.map(async (member) => (await member.send('party.look', { party })).race));
    expect(races).toEqual([2, 1, 0, 2, 1].map((table) => (table ? `${party}-2-${table}` : undefined)));
    await server.stop();
  }
}

describeOnBothStores((emptyStore) => {
  test('a round ends a few seconds after everyone present has a result, and waits for a latecomer', async () => {
    const server = await startServer(emptyStore());
    const { host, party, members, startMaze, waitForOnline } = await createParty(server, ['Ada', 'Bo', 'Gone']);
    const [ada, bo, gone] = members;
    const maze = await startMaze(1);
    await waitForOnline();
    await walkMaze(ada, maze, 'EE');
    await walkMaze(bo, maze, 'EE');
    gone.socket.disconnect();
    await waitForOnline([ada, bo]);
    await pollIsClosing(server, party).toBe(false);
    await server.advanceTime(5000);
    await pollIsClosing(server, party).toBe(true);

    const late = await server.socket();
    await late.send('party.join', { party, name: 'Late' });
    await pollIsClosing(server, party).toBe(false);
    await walkMaze(late, maze, 'EE');
    await pollIsClosing(server, party).toBe(true);
    await server.advanceTime(3000);
    await expect.poll(() => getLastUpdate(host, 'party', party)).toMatchObject({ phase: 'reveal', finished: 3 });
  });

  test.each(['maze', 'code'])('a %s round waits 45 s for a disconnected member who has begun it', async (game) => {
    const server = await startServer(emptyStore());
    const setup = await createParty(server, ['Ada', 'Bo'], { games: [game] });
    const { host, party, members, sendAsHost, startMaze, waitForOnline, getRaceCode } = setup;
    const [ada, bo] = members;
    await waitForOnline();
    if (game === 'maze') {
      const maze = await startMaze(1);
      await walkMaze(bo, maze, 'E');
      await walkMaze(ada, maze, 'EE');
    } else {
      await sendAsHost('start', { round: 1 });
      await bo.send('race.guess', { race: await getRaceCode(bo), guess: 'rrgg', turn: 0 });
      await crackCode(ada, await getRaceCode(ada));
    }
    bo.socket.disconnect();
    await waitForOnline([ada]);
    await server.advanceTime(30_000);
    // A change of settings reloads the party, which checks whether everyone has finished.
    await sendAsHost('configure', { hideDescriptions: true });
    await expect.poll(() => getLastUpdate(ada, 'party', party)?.hideDescriptions).toBe(true);
    const view = await sendAsHost('look');
    expect([view.phase, view.closingAt, view.offline]).toEqual(['playing', undefined, [bo.playerId]]);
    await server.advanceTime(15_000);
    await expect.poll(() => getLastUpdate(ada, 'party', party)?.closingAt).toBeDefined();
    await server.advanceTime(3000);
    await expect.poll(() => getLastUpdate(host, 'party', party)?.standings[1].zeroReason).toBe('away');
  });

  test('each member without points in a round has a reason, and a latecomer has their first round', async () => {
    const server = await startServer(emptyStore());
    const setup = await createParty(server, ['Ada', 'Bo'], { games: ['duel', 'maze'] });
    const { party, members, sendAsHost, getRaceCode } = setup;
    const join = async (name) => (await server.socket()).send('party.join', { party, name });
    const getByName = ({ standings }, field) => Object.fromEntries(standings.map((row) => [row.name, row[field]]));
    await sendAsHost('start', { round: 1 });
    await join('Cy');
    await members[0].send('race.resign', { race: await getRaceCode(members[0]) });
    const duel = await sendAsHost('end', { round: 1 });
    expect(getByName(duel, 'zeroReason')).toEqual({ Ada: 'lost', Cy: 'late' });
    expect([duel.participantCount, duel.races[0].players.map(({ points }) => points)]).toEqual([2, [0, 150]]);
    await sendAsHost('start', { round: 2 });
    await join('Di');
    await sendAsHost('end', { round: 2 });
    const maze = await join('Ed');
    expect(getByName(maze, 'zeroReason')).toMatchObject({ Cy: 'unfinished', Di: 'unfinished', Ed: 'late' });
    expect(getByName(maze, 'firstRound')).toEqual({ Cy: 2, Di: 2, Ed: 3 });
  });

  test('with no member present, a round does not end early and the next does not start', async () => {
    const server = await startServer(emptyStore());
    const { party, members, sendAsHost, startMaze, waitForOnline } = await createParty(server, ['Ada'], {
      pauseSeconds: 10,
    });
    await startMaze(1);
    await waitForOnline();
    members[0].socket.disconnect();
    await waitForOnline([]);
    await server.advanceTime(60_000);
    // A change of settings reloads the party, which checks whether everyone has finished.
    const watcher = await server.socket();
    await watcher.send('party.look', { party });
    expect((await sendAsHost('configure', { hideDescriptions: true })).offline).toHaveLength(1);
    await expect.poll(() => getLastUpdate(watcher, 'party', party)?.hideDescriptions).toBe(true);
    await server.advanceTime(30_000);
    expect((await sendAsHost('look')).phase).toBe('playing');
    await server.advanceTime(31_000);
    const view = await sendAsHost('look');
    expect([view.phase, view.nextAt]).toEqual(['reveal', undefined]);
  });

  test('rounds cycle through the games, after a countdown or by themselves, until the host says to wait', async () => {
    const server = await startServer(emptyStore());
    const settings = { games: ['code', 'maze'], pauseSeconds: 20 };
    const { party, members, sendAsHost, waitForOnline } = await createParty(server, ['Ada'], settings);
    const pollMemberView = () => expect.poll(() => getLastUpdate(members[0], 'party', party));
    await waitForOnline();
    const { nextAt } = await sendAsHost('start', { round: 1, countdown: true });
    expect(await sendAsHost('start', { round: 1, countdown: true })).toMatchObject({ phase: 'waiting', nextAt });
    await server.advanceTime(3000);
    await pollMemberView().toMatchObject({ phase: 'playing', round: 1, game: 'code', nextGame: 'maze' });
    await sendAsHost('end', { round: 1 });
    await server.advanceTime(20_000);
    await pollMemberView().toMatchObject({ phase: 'playing', round: 2, game: 'maze', nextGame: 'code' });
    expect((await sendAsHost('end', { round: 2 })).nextAt).toBeGreaterThan(server.now());
    await sendAsHost('configure', { pauseSeconds: null });
    await server.advanceTime(60_000);
    expect((await sendAsHost('look')).phase).toBe('reveal');
  });

  test('a contest goes on at once, shows no positions, and stops waiting for an entrant that has hung', async () => {
    const server = await startServer(emptyStore());
    const { host, party, members, sendAsHost, waitForOnline } = await createParty(server, ['Ada', 'Hung'], {
      contest: true,
      rounds: 30,
    });
    const [ada, hung] = members;
    await waitForOnline();
    for (const round of [1, 2, 3, 4]) await sendAsHost('queue', { round, definition: HALL });
    await sendAsHost('start', { round: 1 });
    for (const round of [1, 2, 3, 4]) {
      const maze = `${party}-${round}`;
      if (round === 1) await walkMaze(hung, maze, 'E');
      await walkMaze(ada, maze, 'EE');
      if (round === 1) await expect.poll(() => getMazeSnapshot(ada, maze)?.players).toMatchObject([{ position: -1 }]);
      if (round < 4) await server.advanceTime(10_000);
      await expect
        .poll(() => getLastUpdate(host, 'party', party), { timeout: 8000 })
        .toMatchObject({ round: round + 1 });
    }
  });

  test('a seed repeats the mazes and each entrant’s codes', async () => {
    const server = await startServer(emptyStore());
    async function playSeededParty(seed) {
      const { party, members, sendAsHost, getRaceCode } = await createParty(server, ['Ada'], {
        games: ['maze', 'code', 'code'],
        seed,
      });
      await sendAsHost('start', { round: 1 });
      const secrets = [];
      for (const round of [2, 3]) {
        await sendAsHost('start', { round });
        secrets.push((await crackCode(members[0], await getRaceCode(members[0]))).secret);
      }
      expect(JSON.stringify(members[0].received)).not.toContain(seed);
      return [(await server.json(`/api/mazes/${party}-1/reveal`)).plan, secrets];
    }
    const [first, again, other] = [
      await playSeededParty('first seed'),
      await playSeededParty('first seed'),
      await playSeededParty('other seed'),
    ];
    expect(again).toEqual(first);
    for (const part of [0, 1]) expect(other[part]).not.toEqual(first[part]);
  });

  test.each([{ byClock: false }, { byClock: true }])(
    'a kill between any two steps of pairing changes nothing: %o',
    (how) => testPairingAcrossKills(emptyStore, how),
  );
});

describe('two servers on one Redis', () => {
  const emptyStore = useRedis();

  test('one resumes the pairing wherever the other was killed', () =>
    testPairingAcrossKills(emptyStore, { together: true }));

  test('pair those who are present on either, and end the round when all have finished', async () => {
    const [store, time] = [emptyStore(), { ahead: 0 }];
    const [one, other] = [await startServer(store, { time }), await startServer(store, { time })];
    const { party, members, sendAsHost, waitForOnline } = await createParty(one, ['Ada'], { games: ['duel'] });
    const bo = await other.socket();
    await bo.send('party.join', { party, name: 'Bo' });
    await waitForOnline([members[0], bo]);
    await one.advanceTime(10_000);
    expect(listPairs(await sendAsHost('start', { round: 1 }))).toEqual(['Ada-Bo']);
    await expect.poll(() => getLastUpdate(bo, 'party', party)?.race).toBe(`${party}-1-1`);
    await crackCode(bo, `${party}-1-1`);
    await pollIsClosing(one, party).toBe(true);
    await one.advanceTime(3000);
    await expect.poll(() => getLastUpdate(members[0], 'party', party)?.phase).toBe('reveal');
    expect(formatStandings(await sendAsHost('look'))).toEqual(['1 Bo 150', '2 Ada 0']);
  });
});
