import { expect, test } from 'vitest';
import { COMMANDS } from '../../../../scripts/reference.ts';
import { buildMaze } from '../../../shared/games/maze/plans.ts';
import { fetchCsv, getLastUpdate, getMazeSnapshot, getOutcome, HALL, walkMaze } from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';
import { crackCode, createParty, formatStandings, REVISING_COMMANDS } from './setup.ts';

const HOST_COMMANDS = Object.keys(COMMANDS).filter((name) => /^party\.(?!create|join|look)/.test(name));

const listNames = (rows) => rows?.map(({ name }) => name);

describeOnBothStores((emptyStore) => {
  test('nobody but the host can run a party, and the host can from any device', async () => {
    const server = await startServer(emptyStore());
    const { host, party, members, startMaze } = await createParty(server, ['Ada'], { key: 'k' });
    await startMaze(1);
    const payload = {
      party,
      round: 2,
      roundSeconds: 600,
      locked: true,
      playerId: members[0].playerId,
      name: 'X',
      revision: 0,
    };
    for (const other of [members[0], await server.socket()]) {
      for (const name of HOST_COMMANDS) expect(await getOutcome(other, name, payload), name).toBe('forbidden');
    }
    host.socket.disconnect();
    const phone = await server.socket({ token: host.token });
    expect(await phone.send('party.create', { key: 'k' })).toMatchObject({
      party,
      isHost: true,
      revision: 0,
      round: 1,
    });
    expect((await phone.send('party.end', { party, round: 1 })).phase).toBe('reveal');
  });

  test('a wrong, locked or finished party says which it is', async () => {
    const server = await startServer(emptyStore());
    const { party, members, sendAsHost, startMaze } = await createParty(server, ['Ada'], { rounds: 1 });
    const stranger = await server.socket();
    const getJoinReason = async (party) => (await stranger.request('party.join', { party, name: 'Bo' })).error.reason;
    expect(await getJoinReason('PXXXXX')).toBe('game_not_found');
    await sendAsHost('configure', { locked: true });
    expect(await getJoinReason(party)).toBe('party_locked');
    expect(await getOutcome(members[0], 'party.join', { party, name: 'Ada' })).toBe('ok');
    await walkMaze(members[0], await startMaze(1));
    await sendAsHost('end', { round: 1 });
    expect(await getJoinReason(party)).toBe('party_locked');
    await sendAsHost('configure', { locked: false });
    expect(await getJoinReason(party)).toBe('party_finished');
  });

  test('the host’s own maze is checked, and only the host is sent its plan', async () => {
    const server = await startServer(emptyStore());
    const { host, party, members, startMaze } = await createParty(server, ['Ada']);
    expect(await getOutcome(host, 'party.start', { party, round: 1, definition: buildMaze('0 0$1') })).toBe('invalid');
    const maze = await startMaze(1);
    expect((await host.send('maze.look', { maze })).plan).toEqual(HALL);
    expect((await walkMaze(members[0], maze)).plan).toBeUndefined();
  });

  test('a new name shows everywhere, in past rounds too', async () => {
    const server = await startServer(emptyStore());
    const { host, party, members, sendAsHost, startMaze } = await createParty(server, ['Rude']);
    const [member] = members;
    const past = await startMaze(1);
    await walkMaze(member, past, 'EE');
    const maze = await startMaze(2);
    await walkMaze(member, maze, 'E');
    expect(await getOutcome(host, 'party.rename', { party, playerId: 'nobody', name: 'Kind', revision: 0 })).toBe(
      'not_found',
    );
    expect(formatStandings(await sendAsHost('rename', { playerId: member.playerId, name: 'Kind' }))).toEqual([
      '1 Kind 135',
    ]);
    await expect.poll(() => listNames(getMazeSnapshot(member, maze)?.players)).toEqual(['Kind']);
    await member.send('party.join', { party, name: 'Rude' });
    expect((await walkMaze(member, maze, 'E', 'Rude')).highScore.name).toBe('Kind');
    expect(listNames((await server.json(`/api/mazes/${past}/board`)).rows)).toEqual(['Kind']);
    expect(listNames((await server.json(`/api/mazes/${past}/reveal`)).trails)).toEqual(['Kind']);
  });

  test('a removed player is excluded and hidden, until they are readmitted with their scores', async () => {
    const server = await startServer(emptyStore());
    const { host, party, members, sendAsHost, startMaze } = await createParty(server, ['Ada', 'Bo']);
    const [ada, bo] = members;
    const maze = await startMaze(1);
    await walkMaze(ada, maze, 'NEE');
    await walkMaze(bo, maze, 'EE');
    const { step } = await walkMaze(bo, maze, 'E');
    await host.send('maze.look', { maze });

    const view = await sendAsHost('remove', { playerId: bo.playerId });
    expect([formatStandings(view), listNames(view.removed)]).toEqual([['1 Ada 130'], ['Bo']]);
    expect((await ada.send('party.look', { party })).removed).toBeUndefined();
    await expect.poll(() => getLastUpdate(bo, 'party', party)?.membership).toBe('removed');
    await expect
      .poll(() => getMazeSnapshot(host, maze))
      .toMatchObject({ players: [], board: [{ name: 'Ada', rank: 1 }] });
    for (const name of ['party.join', 'maze.enter', 'maze.move']) {
      const where = name === 'party.join' ? { party } : { maze };
      expect(await getOutcome(bo, name, { ...where, name: 'Bo', direction: 'E', step })).toBe('forbidden');
    }
    expect(await fetchCsv(server, `/api/parties/${party}/results.csv`)).not.toContain('Bo,');

    expect(formatStandings(await sendAsHost('readmit', { playerId: bo.playerId }))).toEqual(['1 Bo 135', '2 Ada 130']);
    await expect.poll(() => listNames(getMazeSnapshot(host, maze).players)).toEqual(['Bo']);
    expect((await walkMaze(bo, maze, 'E')).you.best).toMatchObject({ rank: 1, of: 2 });
  });

  test('a late copy of a host’s command does not undo what they did since', async () => {
    const server = await startServer(emptyStore());
    const { host, party, members, sendAsHost } = await createParty(server, ['Ada']);
    const { playerId } = members[0];
    for (const [name, first, undoName, second] of [
      ['remove', { playerId }, 'readmit', { playerId }],
      ['rename', { playerId, name: 'First' }, 'rename', { playerId, name: 'Second' }],
      ['configure', { locked: true }, 'configure', { locked: false }],
      ['queue', { round: 1, definition: HALL }, 'queue', { round: 1 }],
    ]) {
      const copy = { party, ...first, revision: (await sendAsHost('look')).revision };
      await sendAsHost(name, copy);
      const after = await sendAsHost(undoName, second);
      expect(await host.request(`party.${name}`, copy)).toMatchObject({
        error: { code: 'stale' },
        view: { ...after, seq: expect.any(Number), offline: expect.any(Array) },
      });
    }

    const client = server.player({ token: host.token });
    const rename = client.send('party.rename', { party, playerId, name: 'Third' });
    const lock = client.send('party.configure', { party, locked: true });
    expect([(await rename).revision, (await lock).revision]).toEqual([9, 10]);
    // Another device's change reaches the server before this client receives its update.
    client.link.socket.offAny();
    await sendAsHost('configure', { locked: false });
    await expect(client.send('party.configure', { party, locked: true })).rejects.toMatchObject({ code: 'stale' });
  });

  test('a resent command is acknowledged only if it is itself the one that was stored', async () => {
    const server = await startServer(emptyStore());
    const { host, party } = await createParty(server, []);
    const lock = (commandId) => getOutcome(host, 'party.configure', { party, locked: true, revision: 0, commandId });
    expect([await lock('first'), await lock('first'), await lock('second')]).toEqual(['ok', 'ok', 'stale']);
    expect((await host.send('party.look', { party })).revision).toBe(1);
  });

  test('a command that could undo a later one is refused without a revision', async () => {
    const server = await startServer(emptyStore());
    const { host, party, members } = await createParty(server, ['Ada']);
    const payload = { party, round: 1, playerId: members[0].playerId, name: 'Bo' };
    for (const name of REVISING_COMMANDS)
      expect(await getOutcome(host, `party.${name}`, payload), name).toBe('invalid');
  });

  test('going again keeps the host’s own mazes, played or not', async () => {
    const server = await startServer(emptyStore());
    const { host, members, sendAsHost, startMaze } = await createParty(server, ['Ada'], { rounds: 2 });
    await sendAsHost('queue', { round: 2, definition: { ...HALL, title: 'Unplayed' } });
    await startMaze(1, { ...HALL, title: 'Played' });
    await sendAsHost('end', { round: 1 });
    await sendAsHost('configure', { rounds: 1 });
    const { party, queue } = await sendAsHost('again');
    expect(queue.map(({ title }) => title)).toEqual(['Played', 'Unplayed']);
    expect((await members[0].send('party.look', { party })).ownMazeRounds).toEqual([1, 2]);
    const { maze } = await host.send('party.start', { party, round: 1 });
    expect((await walkMaze(members[0], maze)).title).toBe('Played');
  });

  test('a queued maze is played whichever device starts its round, and whatever the games are', async () => {
    const server = await startServer(emptyStore());
    const { host, party, members, sendAsHost } = await createParty(server, ['Ada'], { games: ['code'], rounds: 2 });
    const definition = { ...HALL, description: 'Mind the step.' };
    expect(await getOutcome(host, 'party.queue', { party, round: 3, definition, revision: 0 })).toBe('invalid');
    expect(await sendAsHost('queue', { round: 1, definition })).toMatchObject({
      nextGame: 'maze',
      queue: [{ round: 1, title: HALL.title }],
    });
    expect((await members[0].send('party.look', { party })).queue).toBeUndefined();
    const laptop = await server.socket({ token: host.token });
    const { maze, queue, nextGame } = await laptop.send('party.start', { party, round: 1 });
    expect([queue, nextGame]).toEqual([[], 'code']);
    expect(await walkMaze(members[0], maze)).toMatchObject({ title: HALL.title, description: 'Mind the step.' });
    expect(await getOutcome(host, 'party.queue', { party, round: 1, revision: 1 })).toBe('not_playing');
  });

  test('while a member is removed, no other player joins from their device', async () => {
    const server = await startServer(emptyStore());
    const { party, sendAsHost } = await createParty(server, []);
    const [rude, second, other] = [await server.socket(), await server.socket(), await server.socket()];
    const join = (player, device) => getOutcome(player, 'party.join', { party, name: 'Someone', device });
    await join(rude, 'a phone');
    await sendAsHost('remove', { playerId: rude.playerId });
    expect([await join(second, 'a phone'), await join(other, 'a tablet')]).toEqual(['forbidden', 'ok']);
    await sendAsHost('readmit', { playerId: rude.playerId });
    expect(await join(second, 'a phone')).toBe('ok');
  });

  test('with generated names, nothing that a member typed is shown, but the host can still rename', async () => {
    const server = await startServer(emptyStore());
    const settings = { generatedNames: true, games: ['maze', 'duel'] };
    const { host, members, sendAsHost, startMaze, getRaceCode } = await createParty(
      server,
      ['Typed 1', 'Typed 2'],
      settings,
    );
    const maze = await startMaze(1);
    await host.send('maze.look', { maze });
    await walkMaze(members[0], maze, 'EE', 'Typed 1');
    await sendAsHost('start', { round: 2 });
    await host.send('race.look', { race: await getRaceCode(members[0]) });
    expect(JSON.stringify([host.received, await server.json(`/api/mazes/${maze}/reveal`)])).not.toContain('Typed');
    const { standings } = await sendAsHost('rename', { playerId: members[0].playerId, name: 'Ada' });
    expect(listNames(standings)).toEqual(['Ada', expect.stringMatching(/^[A-Z][a-z]+ [A-Z][a-z]+$/)]);
  });

  test('the podium follows the last round by itself or on the host’s command, and a finished party can go on', async () => {
    const server = await startServer(emptyStore());
    const { host, party, members, sendAsHost, startMaze } = await createParty(server, ['Ada']);
    const pollPodium = () => expect.poll(() => getLastUpdate(members[0], 'party', party)?.podium);
    await startMaze(1);
    await sendAsHost('end', { round: 1 });
    expect(await getOutcome(host, 'party.configure', { party, podium: true, revision: 0 })).toBe('not_playing');
    expect(await sendAsHost('configure', { rounds: 1 })).toMatchObject({ phase: 'over', podium: false });
    await server.advanceTime(15_000);
    await pollPodium().toBe(true);
    await sendAsHost('configure', { podium: false });
    await pollPodium().toBe(false);
    await sendAsHost('configure', { podium: true });
    await pollPodium().toBe(true);
    expect(await sendAsHost('configure', { rounds: 2 })).toMatchObject({ phase: 'reveal', podium: false });
    expect((await sendAsHost('start', { round: 2 })).phase).toBe('playing');
  });

  test('a forgotten member or host leaves no trace, and the others’ results stand', async () => {
    const server = await startServer(emptyStore());
    const games = ['maze', 'code', 'duel'];
    const { host, party, members, sendAsHost, startMaze, getRaceCode } = await createParty(server, ['Ada', 'Zorro'], {
      games,
    });
    const [ada, zorro] = members;
    await walkMaze(zorro, await startMaze(1, { ...HALL, title: 'By the host' }), 'EE');
    await sendAsHost('start', { round: 2 });
    const solo = await getRaceCode(zorro);
    await crackCode(zorro, solo);
    await sendAsHost('start', { round: 3 });
    const duel = await getRaceCode(ada);
    await crackCode(ada, duel);
    await sendAsHost('remove', { playerId: zorro.playerId });
    await zorro.send('unsubscribe', { party });

    for (const player of [zorro, host]) await player.send('player.forget');
    const stored = JSON.stringify(await server.store.dump(`party:${party}`));
    for (const trace of ['Zorro', zorro.playerId, solo.split('-')[2], host.playerId, 'By the host']) {
      expect(stored).not.toContain(trace);
    }
    const view = await ada.send('party.look', { party });
    expect([view.phase, formatStandings(view)]).toEqual(['over', ['1 Ada 150']]);
    expect((await ada.send('race.look', { race: duel })).winner).toBe(ada.playerId);
  });

  test('a victory just before the round ends is still announced', async () => {
    const server = await startServer(emptyStore());
    const { host, members, sendAsHost, startMaze } = await createParty(server, ['Ada']);
    const maze = await startMaze(1);
    await host.send('maze.look', { maze });
    await walkMaze(members[0], maze, 'E');
    await expect.poll(() => getMazeSnapshot(host, maze)?.players).toMatchObject([{ health: 90 }]);
    await walkMaze(members[0], maze, 'E');
    await sendAsHost('end', { round: 1 });
    await expect.poll(() => getMazeSnapshot(host, maze).closed).toBe(true);
    const events = host.events('maze.frame').flatMap(({ events }) => events);
    expect(events.map(({ type }) => type)).toEqual(['victory', 'record']);
  });

  test('hidden descriptions are in no view, frame or reveal, until they are shown again', async () => {
    const server = await startServer(emptyStore());
    const { party, members, sendAsHost, startMaze } = await createParty(server, ['Ada', 'Bo']);
    const past = await startMaze(1);
    await walkMaze(members[0], past);
    const getShownDescription = () => getMazeSnapshot(members[0], past)?.players[0]?.description;
    await expect.poll(getShownDescription).toBe('Ada was here');
    const projector = await server.socket();
    await sendAsHost('configure', { hideDescriptions: true });
    await projector.send('maze.look', { maze: past });
    await expect.poll(getShownDescription).toBe('');
    await projector.send('party.look', { party });
    const maze = await startMaze(2);
    await walkMaze(members[0], maze);
    for (const code of [past, maze]) await projector.send('maze.look', { maze: code });
    await walkMaze(members[1], maze);
    await expect.poll(() => getMazeSnapshot(projector, maze)?.players).toHaveLength(2);
    const reveal = await server.json(`/api/mazes/${past}/reveal`);
    expect(JSON.stringify([projector.received, reveal])).not.toContain('was here');

    expect((await sendAsHost('configure', { hideDescriptions: false })).standings[0].description).toBe('Ada was here');
    await expect.poll(() => JSON.stringify(getMazeSnapshot(projector, maze))).toContain('Bo was here');
  });

  test('going again makes one new party of the same people, and keeps the results', async () => {
    const server = await startServer(emptyStore());
    const { host, party, members, sendAsHost, startMaze } = await createParty(server, ['Ada', 'Bo'], { rounds: 3 });
    const [ada, bo] = members;
    await walkMaze(ada, await startMaze(1), 'EE');
    await sendAsHost('remove', { playerId: bo.playerId });
    expect(await getOutcome(host, 'party.again', { party })).toBe('not_playing');
    await sendAsHost('end', { round: 1 });
    expect((await sendAsHost('configure', { rounds: 1 })).phase).toBe('over');

    const [next, same] = await Promise.all([sendAsHost('again'), sendAsHost('again')]);
    expect([same.party, next.phase, formatStandings(next)]).toEqual([next.party, 'waiting', ['1 Ada 0']]);
    await expect.poll(() => getLastUpdate(ada, 'party', party)?.next).toBe(next.party);
    expect(formatStandings(await sendAsHost('look'))).toEqual(['1 Ada 135']);
    expect(await getOutcome(bo, 'party.join', { party: next.party, name: 'Bo' })).toBe('forbidden');
    // It is the next party that they can be readmitted to, so they too are told of it.
    await expect.poll(() => getLastUpdate(bo, 'party', party)?.next).toBe(next.party);
    expect(await getOutcome(host, 'party.configure', { party, rounds: 2, revision: 2 })).toBe('not_playing');

    expect((await sendAsHost('again')).party).toBe(next.party);
    await host.send('party.delete', { party: next.party });
    const [third, repeated] = await Promise.all([sendAsHost('again'), sendAsHost('again')]);
    expect([repeated.party, (await sendAsHost('look')).next]).toEqual([third.party, third.party]);
    expect(await getOutcome(host, 'party.look', { party: next.party })).toBe('not_found');
  });

  test('deleting a party deletes its rounds, and tells everyone', async () => {
    const server = await startServer(emptyStore());
    const { party, members, sendAsHost, startMaze } = await createParty(server, ['Ada']);
    const [ada] = members;
    const maze = await startMaze(1);
    await walkMaze(ada, maze, 'E');
    await sendAsHost('delete');
    await expect
      .poll(() =>
        ada
          .events('unsubscribed')
          .map(({ code }) => code)
          .sort(),
      )
      .toEqual([party, maze]);
    expect(await getOutcome(ada, 'maze.move', { maze, direction: 'E', step: 2 })).toBe('not_found');
    expect((await server.get(`/api/parties/${party}/results.csv`)).status).toBe(404);
    expect(await server.store.dump(`party:${party}`)).toMatchObject({ records: [], entries: [], wakeAt: null });
  });
});
