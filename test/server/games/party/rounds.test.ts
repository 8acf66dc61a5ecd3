import { expect, test } from 'vitest';
import { buildMaze } from '../../../shared/games/maze/plans.ts';
import {
  DAY,
  fetchCsv,
  getLastUpdate,
  getMazeSnapshot,
  getOutcome,
  HALL,
  HOUR,
  walkMaze,
} from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';
import { createParty, formatStandings } from './setup.ts';

describeOnBothStores((emptyStore) => {
  test('points are the sum of each round’s first victory, and equal points go to whoever took less time', async () => {
    const server = await startServer(emptyStore());
    const { host, party, members, sendAsHost, startMaze } = await createParty(server, ['Ada', '=1+1', '李雷'], {
      rounds: 2,
    });
    const [ada, bo] = members;
    expect(await sendAsHost('look')).toMatchObject({ phase: 'waiting', round: 0, maze: null, roundSeconds: 120 });
    let maze = await startMaze(1);
    await expect.poll(() => getLastUpdate(ada, 'party', party)).toMatchObject({ phase: 'playing', round: 1, maze });
    await walkMaze(bo, maze, 'EE');
    expect((await walkMaze(ada, maze, '', 'Impostor')).you.name).toBe('Ada');
    await server.advanceTime(20_000);
    await walkMaze(ada, maze, 'EE');
    await walkMaze(bo, maze, 'NEE');
    await expect
      .poll(() => formatStandings(getLastUpdate(host, 'party', party)))
      .toEqual(['1 =1+1 135', '2 Ada 135', '3 李雷 0']);
    expect((await sendAsHost('end', { round: 1 })).phase).toBe('reveal');

    maze = await startMaze(2);
    await walkMaze(ada, maze, 'NEE');
    const over = await sendAsHost('end', { round: 2 });
    expect([over.phase, formatStandings(over)]).toEqual(['over', ['1 Ada 265', '2 =1+1 135', '3 李雷 0']]);
    expect(await fetchCsv(server, `/api/parties/${party.toLowerCase()}/results.csv`)).toMatch(
      /^\ufeffRank,Name,Points,Round 1,Round 2,Seconds,Bot,Tag,guessCount,hintCount\r\n1,Ada,265,135,130,\d\d(\.\d{1,3})?,,#\S{3},0,0\r\n2,'=1\+1,135,135,,[\d.]+,,#\S{3},0,0\r\n,李雷,0,,,0,,#\S{3},0,0\r\n$/,
    );
  });

  test('only members enter a round, a late joiner at once, and a bot is ranked apart', async () => {
    const server = await startServer(emptyStore());
    const { party, sendAsHost, startMaze } = await createParty(server, ['Ada']);
    const maze = await startMaze(1);
    const [late, robot] = [await server.socket(), await server.socket({ bot: true })];
    for (const name of ['maze.enter', 'maze.move', 'maze.leave']) {
      expect(await getOutcome(late, name, { maze, name: 'Late', direction: 'E', step: 3 })).toBe('forbidden');
    }
    for (const name of ['Late', 'Again']) await late.send('party.join', { party, name });
    await robot.send('party.join', { party, name: 'Robot' });
    await walkMaze(late, maze, 'NEE');
    await walkMaze(robot, maze, 'EE');
    expect(formatStandings(await sendAsHost('look'))).toEqual(['1 Late 130', '2 Ada 0', '1 Robot 135']);
  });

  test('starting twice starts one round, and each round is a new maze', async () => {
    const server = await startServer(emptyStore());
    const { host, party, sendAsHost } = await createParty(server, [], { rounds: 2, difficulty: 'easy' });
    const [first, second] = await Promise.all([sendAsHost('start', { round: 1 }), sendAsHost('start', { round: 1 })]);
    expect(second).toMatchObject({ maze: first.maze, round: 1, phase: 'playing' });
    expect((await host.send('maze.look', { maze: first.maze })).plan).toBeUndefined();
    expect(await getOutcome(host, 'party.start', { party, round: 3 })).toBe('stale');
    const { maze } = await sendAsHost('start', { round: 2 });
    expect(await sendAsHost('start', { round: 1 })).toMatchObject({ round: 2, phase: 'playing' });
    await sendAsHost('end', { round: 2 });
    expect(await getOutcome(host, 'party.start', { party, round: 3 })).toBe('not_playing');
    const plans = [];
    for (const code of [first.maze, maze]) plans.push((await server.json(`/api/mazes/${code}/reveal`)).plan.rooms);
    expect(plans[0]).not.toEqual(plans[1]);
  });

  test('the clock closes a round and reveals it, unless it was lengthened or is untimed', async () => {
    const server = await startServer(emptyStore());
    const { host, party, members, sendAsHost, startMaze } = await createParty(server, ['Ada'], { roundSeconds: 30 });
    const [ada] = members;
    const maze = await startMaze(1);
    await walkMaze(ada, maze, 'ENNNNNNNNN');
    const { step } = await walkMaze(ada, maze, 'E');
    for (const roundSeconds of [60, 60, 10]) {
      const { startedAt, endsAt } = await sendAsHost('lengthen', { round: 1, roundSeconds });
      expect(endsAt - startedAt).toBe(60_000);
    }
    await server.advanceTime(35_000);
    await walkMaze(ada, maze, 'N');
    await server.advanceTime(35_000);
    expect(await getOutcome(ada, 'maze.move', { maze, direction: 'E', step: step + 1 })).toBe('not_playing');
    await expect.poll(() => getLastUpdate(ada, 'party', party)?.phase).toBe('reveal');
    await expect.poll(() => getMazeSnapshot(ada, maze).closed).toBe(true);
    expect(await server.json(`/api/mazes/${maze}/reveal`)).toMatchObject({
      plan: HALL,
      route: 'EE',
      graves: [0, 1, 0],
      trails: [{ name: 'Ada', description: 'Ada was here', positions: [0, 1, 1], grave: 1 }],
    });
    const trails = async (query) => (await server.json(`/api/mazes/${maze}/reveal?${query}`)).trails;
    expect(await trails(`player=${ada.playerId}`)).toMatchObject([{ name: 'Ada', positions: [0, 1, 1] }]);
    expect([await trails(`player=${host.playerId}`), await trails('best=0')]).toEqual([[], []]);
    expect((await server.get(`/api/mazes/${maze}/reveal?player=%23`)).status).toBe(400);
    expect(await getOutcome(host, 'party.lengthen', { party, round: 1, roundSeconds: 600 })).toBe('not_playing');

    await sendAsHost('configure', { roundSeconds: null });
    await startMaze(2);
    expect((await sendAsHost('look')).endsAt).toBeUndefined();
    await server.advanceTime(HOUR);
    expect((await sendAsHost('look')).phase).toBe('playing');
    for (const settings of [{ roundSeconds: 9 }, { rounds: 21 }, { games: [] }, { games: ['chess'] }]) {
      expect(await getOutcome(host, 'party.create', settings)).toBe('invalid');
    }
  });

  test('a move that races the end of a round is either counted or refused', async () => {
    const server = await startServer(emptyStore());
    const names = Array.from({ length: 20 }, (_, index) => `P${index}`);
    const { members, sendAsHost, startMaze } = await createParty(server, names, { rounds: 3 });
    for (const round of [1, 2, 3]) {
      const maze = await startMaze(round, buildMaze('E0 W0$1'));
      await Promise.all(members.map((member) => walkMaze(member, maze)));
      const win = (member) => getOutcome(member, 'maze.move', { maze, direction: 'E', step: 1 });
      const early = members.slice(0, 5 * round).map(win);
      const ending = sendAsHost('end', { round });
      const outcomes = await Promise.all([...early, ...members.slice(5 * round).map(win)]);
      const { standings } = await ending;
      const scores = names.map((name) => standings.find((row) => row.name === name).scores[round - 1]);
      expect(outcomes).toEqual(scores.map((score) => (score === 101 ? 'ok' : 'not_playing')));
      expect((await sendAsHost('look')).standings).toEqual(standings);
    }
  });

  test('a restart in the middle of a round loses no run, no score and no time', async () => {
    const [store, time] = [emptyStore(), { ahead: 0 }];
    const first = await startServer(store, { time });
    const { party, members, startMaze } = await createParty(first, ['Ada', 'Bo']);
    const maze = await startMaze(1);
    await walkMaze(members[0], maze, 'NEE');
    await walkMaze(members[1], maze, 'E');
    await first.stop();
    time.ahead += HOUR;

    const server = await startServer(store, { time });
    const bo = await server.socket({ token: members[1].token });
    const { endsAt } = await bo.send('party.look', { party });
    expect(endsAt - server.now()).toBeGreaterThan(90_000);
    expect((await walkMaze(bo, maze, 'E')).score).toBe(135);
    await server.advanceTime(130_000);
    await expect.poll(() => getLastUpdate(bo, 'party', party)?.phase).toBe('reveal');
    expect(formatStandings(getLastUpdate(bo, 'party', party))).toEqual(['1 Bo 135', '2 Ada 130']);
  });

  test('a party that was never played lasts a day; results and a host’s own maze are kept', async () => {
    const server = await startServer(emptyStore());
    const [unplayed, played, authored] = [
      await createParty(server, ['A']),
      await createParty(server, ['B']),
      await createParty(server, []),
    ];
    await played.sendAsHost('start', { round: 1 });
    await authored.startMaze(1);
    await server.simulateOutage(DAY);
    await expect.poll(() => unplayed.host.events('unsubscribed')).toMatchObject([{ reason: 'gone' }]);
    for (const { sendAsHost } of [played, authored])
      expect((await sendAsHost('end', { round: 1 })).phase).toBe('reveal');
  });
});
