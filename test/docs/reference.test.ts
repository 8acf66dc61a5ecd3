import * as v from 'valibot';
import { expect, test } from 'vitest';
import { ALL_EVENTS, COMMANDS, generateReference, VIEWS } from '../../scripts/reference.ts';
import { CLASSIC, knuthGuess, solve } from '../../shared/index.ts';
import { getWrongGuess, playGuesses, readSecret, skipCountdown } from '../support/games.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';

const store = useEmbedded();

test('the reference matches the schemas (if not: npm run reference)', async () => {
  await expect(generateReference()).toMatchFileSnapshot('../../docs/reference.md');
});

test('the reference lists exactly the commands that a server accepts', async () => {
  const server = await startServer(store());
  const { parameters } = await server
    .player()
    .send('unknown.command', {})
    .catch((refusal) => refusal);
  const documented = Object.keys(COMMANDS).flatMap((command) =>
    ['race', 'team'].map((game) => command.replace('GAME', game)),
  );
  expect(new Set(parameters.commands.split(', '))).toEqual(new Set(documented));
});

async function solveRace(socket, { race }) {
  let view = await socket.send('race.look', { race });
  while (view.phase !== 'over') {
    view = await socket.send('race.guess', { race, guess: knuthGuess(view.guesses), turn: view.turn });
  }
}

test('the server sends no field that the reference omits, and every field that it requires', async () => {
  const server = await startServer(store());
  const [ann, bob] = [await server.socket(), await server.socket()];
  const sockets = [ann, bob];
  async function join(name, party) {
    sockets.push(await server.socket());
    await sockets.at(-1).send('party.join', { ...party, name });
  }
  await bob.send('ladder.look');

  const { party } = await ann.send('party.create', { rounds: 1 });
  await bob.send('party.join', { party, name: 'Bob', description: 'Lost' });
  const { maze } = await ann.send('party.start', { party, round: 1, definition: CLASSIC });
  await ann.send('maze.look', { maze });
  for (const route of [solve(CLASSIC).route, 'N'.repeat(100)]) {
    let view = await bob.send('maze.enter', { maze, name: 'Bob' });
    for (const direction of route) {
      if (view.kind === 'room') view = await bob.send('maze.move', { maze, direction, step: view.step });
    }
    await bob.send('maze.leave', { maze, step: view.step });
  }
  await expect.poll(() => ann.events('maze.frame').some((frame) => frame.deaths === 1)).toBe(true);
  await ann.send('party.remove', { party, playerId: bob.playerId, revision: 0 });

  const view = await ann.send('race.find', { name: 'Ann' });
  await bob.send('race.find', { name: 'Bob' });
  await skipCountdown(server, ann, view.race);
  await expect.poll(() => bob.events('ladder.update').at(-1)?.live.length).toBe(1);
  await playGuesses(bob, view.race, getWrongGuess(await readSecret(server, view.race)));
  await solveRace(ann, view);
  await expect.poll(() => bob.events('ladder.update').at(-1).rows.length).toBe(2);
  await ann.send('race.look', { race: view.race });
  await ann.send('player.look');

  const { race: invitation } = await ann.send('race.create', { name: 'Ann' });
  await ann.send('invitation.look', { invitation });
  await bob.send('race.join', { race: invitation, name: 'Bob' });
  await expect.poll(() => ann.events('invitation.update').at(-1)?.players.length).toBe(2);

  await solveRace(ann, await ann.send('race.daily', { name: 'Ann' }));
  await expect.poll(async () => (await ann.send('puzzle.look')).you).toBeDefined();
  const { maze: own } = await ann.send('maze.create', { difficulty: 'easy' });
  await bob.send('maze.enter', { maze: own, name: 'Bob' });
  await ann.send('maze.enter', { maze: 'daily', name: 'Ann' });
  await ann.send('player.look');

  const duel = { party: (await ann.send('party.create', { games: ['duel'], rounds: 2 })).party };
  await ann.send('party.queue', { ...duel, round: 2, definition: CLASSIC, revision: 0 });
  for (const name of ['Cy', 'Di', 'Ed']) await join(name, duel);
  await ann.send('party.start', { ...duel, round: 1 });
  await ann.send('party.end', { ...duel, round: 1 });

  const { group } = await ann.send('group.create', { title: 'Class' });
  const { members } = await ann.send('group.addMembers', { group, names: ['Flo'] });
  await ann.send('group.configure', { group, hideLowerRanks: true });
  await ann.send('party.create', { group, rounds: 1, dueAt: Date.now() + 3_600_000 });
  await ann.send('group.look', { group });
  await bob.send('login.redeem', { loginCode: members[0].loginCode });

  const { team } = await ann.send('team.create', { name: 'Ann' });
  await bob.send('team.join', { team, name: 'Bob' });
  await expect.poll(() => ann.events('team.update').at(-1)?.match.status).toBe('playing');
  await ann.send('team.mark', { team, position: 1, mark: 'safe' });
  await bob.send('team.ask', { team, position: 4 });
  for (const socket of [ann, bob]) await socket.send('team.resign', { team });

  const AnyView = v.union(Object.values(VIEWS));
  const kinds = new Set();
  for (const { event, body } of sockets.flatMap(({ received }) => received)) {
    const [schema, sent] = event === 'answer' ? [AnyView, body.view] : [ALL_EVENTS[event], body];
    const parsed = v.parse(schema, sent);
    // The reference says in a comment that a ladder repeats each live match's code under its game's name.
    for (const match of parsed.live ?? []) match.race = match.code;
    expect(parsed).toEqual(sent);
    kinds.add(sent.kind);
  }
  const documented = Object.values(VIEWS).flatMap((view) => view.options ?? view);
  expect([...kinds]).toEqual(expect.arrayContaining(documented.map(({ entries }) => entries.kind.literal)));
});
