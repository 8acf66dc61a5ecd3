import { expect, test } from 'vitest';
import { HALL } from '../support/games.ts';
import { walkRouteOnPage } from '../support/maze-page.ts';
import { addScriptedMember, hostParty, joinPartyOnPage, solveCodeOnPage } from '../support/party-page.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const createStore = useEmbedded();

async function joinOnPhone(server, party, name) {
  const page = await visit(server, `/p/${party}`, { screen: 'phone' });
  await joinPartyOnPage(page, name);
  await expectText(page, 'h1').not.toBe('Join the party');
  return page;
}

test('a duel between namesakes names the winner by their tag', async () => {
  const server = await startServer(createStore());
  const { party, path, command } = await hostParty(server, { rounds: 2, games: ['duel'] });
  const projector = await visit(server, path);
  const winner = await joinOnPhone(server, party, 'Sam');
  const loser = await joinOnPhone(server, party, 'Sam');
  await command('start', { round: 1 });
  await solveCodeOnPage(server, winner, party);
  await expectText(loser, 'h1').toMatch(/^You lost to Sam \S+$/);
  const winnerName = (await loser.locator('h1').innerText()).replace('You lost to ', '');
  await command('end', { round: 1 });
  await expectText(projector, 'h1').toBe(`${winnerName} has the fastest win`);
});

test('a drawn duel shows ½ for the player who was connected, and not for the one who was away', async () => {
  const server = await startServer(createStore());
  const { party, path, command } = await hostParty(server, { rounds: 2, games: ['duel'] });
  const [ada, bo] = await Promise.all(['Ada', 'Bo'].map((name) => addScriptedMember(server, party, name)));
  const projector = await visit(server, path);
  await command('start', { round: 1 });
  await ada.send('race.guess', { race: (await ada.send('party.look', { party })).race, guess: 'rrrr' });
  bo.close();
  await expect.poll(async () => (await command('look')).offline).toEqual([bo.playerId]);
  await server.advanceTime(60_000);
  await command('end', { round: 1 });
  await expectText(projector, '.party-away').toBe('Away: Bo');
  await expectText(projector, '.party-lane:has-text("Ada")').toContain('½');
  await expectText(projector, '.party-lane:has-text("Bo")').toBe('Bo');
});

test('a latecomer is welcomed between rounds, told their generated name, and promised no round after the last', async () => {
  const server = await startServer(createStore());
  const { party, command } = await hostParty(server, { rounds: 2, games: ['maze', 'duel'], generatedNames: true });
  await Promise.all(['Ada', 'Bo'].map((name) => addScriptedMember(server, party, name)));
  await command('start', { round: 1 });
  await command('end', { round: 1 });
  const between = await visit(server, `/p/${party}`, { screen: 'phone' });
  await press(between, 'Join');
  await expectText(between, 'h1').toBe('You’re in!');
  const { name } = (await command('look')).standings.find(({ zeroReason }) => zeroReason === 'late');
  await expectText(between, '.party-hero').toContain(`${name} 0 points You joined after this round.`);

  await command('start', { round: 2 });
  const last = await visit(server, `/p/${party}`, { screen: 'phone' });
  await expectText(last, '.party-hero').toContain('The last round has begun, so there is none left for you to play.');
  await press(last, 'Join');
  await expectText(last, '.party-hero').toContain('This is the last round. The podium follows it.');
});

test('the lobby counts the host’s own mazes, and a programme keeps the round length', async () => {
  const server = await startServer(createStore());
  const { path, command } = await hostParty(server, { rounds: 5, roundSeconds: 300 });
  for (const round of [1, 2, 3, 4]) await command('queue', { round, definition: HALL });
  const projector = await visit(server, path);
  await expectText(projector, '.party-programmes .chosen').toBe(
    'Mazes With 4 mazes of your own 5 rounds · up to 28 minutes',
  );
  await projector.getByLabel('A bit of everything').check();
  await expect.poll(() => command('look')).toMatchObject({ rounds: 8, roundSeconds: 300 });
});

test('a winner who leaves the maze keeps the victory, and waits for nobody once all are done', async () => {
  const server = await startServer(createStore());
  const { party, command } = await hostParty(server, { rounds: 2 });
  const ada = await joinOnPhone(server, party, 'Ada');
  const bo = await joinOnPhone(server, party, 'Bo');
  await command('start', { round: 1, definition: HALL });
  await walkRouteOnPage(ada, 'EE');
  await expectText(ada, 'main').toContain('1 of 2 done. Waiting for the others.');
  await press(ada, 'Leave the maze');
  await expectText(ada, 'main').toMatch(/Your victory counts: \d+ points/);
  await walkRouteOnPage(bo, 'EE');
  await expectText(bo, 'main').toContain('Everyone is done.');
});
