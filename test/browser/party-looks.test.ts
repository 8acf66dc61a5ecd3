import { expect, test } from 'vitest';
import { addMember, saveResult } from '../../server/games/party/dao/members.ts';
import { getPartyPartition } from '../../server/games/party/dao/party.ts';
import { createSeededRandom } from '../../shared/engine/random.ts';
import { chooseDirection } from '../../shared/games/maze/explorer.ts';
import { generateMaze } from '../../shared/games/maze/generator.ts';
import { MAX_MEMBERS } from '../../shared/games/party/bounds.ts';
import { buildMaze } from '../shared/games/maze/plans.ts';
import { SCREENS } from '../support/browser.ts';
import { checkScreen } from '../support/check-screen.ts';
import { exploreMaze, solveRace } from '../support/entrants.ts';
import { playRoute } from '../support/maze-page.ts';
import { addScriptedMember, hostParty, joinPartyOnPage, solveCodeOnPage } from '../support/party-page.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { transact } from '../support/transact.ts';
import { expectText, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();

const NAMES = [
  'W'.repeat(24),
  'عبد الرحمن بن خالد',
  '<b>Bold</b>',
  '李小龍',
  'Priya',
  'Oskar 🦇',
  'Maximiliane Okafor-Smith',
];
const EPITAPHS = ['Came for the gold, stayed for the bats. '.repeat(4).slice(0, 140), 'لم يخف قط', 'Read no hints.'];

/** Nobody can scroll a projector, or lean in to it. */
async function checkProjector(page, name) {
  const faults = await page.evaluate(() => {
    const foot = document.querySelector('.party-bar').getBoundingClientRect();
    const lost = [...document.querySelectorAll('.party-screen :is(bdi, b, h1, h2, .map, .qr)')].filter(
      (part) =>
        part.getBoundingClientRect().bottom > foot.top ||
        (part.matches('bdi') && Number.parseFloat(getComputedStyle(part).fontSize) < 18),
    );
    return [...(foot.bottom > innerHeight + 1 ? ['The page scrolls.'] : []), ...lost.map((part) => part.outerHTML)];
  });
  expect(faults, name).toEqual([]);
  await checkScreen(page, name);
}

test('with 61 players, every screen of a party fits and can be read', { timeout: 180_000 }, async () => {
  const server = await startServer(emptyStore());
  const games = ['maze', 'code', 'duel'];
  const { party, path, command } = await hostParty(server, { rounds: 4, roundSeconds: 600, games, seed: 'looks' });
  const [host, phone] = await Promise.all([
    visit(server, path, { screen: 'projector' }),
    visit(server, `/p/${party}`, { screen: 'phone' }),
  ]);
  await phone.getByLabel('Your name').waitFor();
  await checkScreen(phone, 'party-door');
  await joinPartyOnPage(phone, NAMES[0]);
  const guests = [];
  for (let index = 0; index < 60; index++) {
    const name = index < 14 ? NAMES[index % NAMES.length] : `${NAMES[3 + (index % 3)]} ${index}`;
    guests.push(await addScriptedMember(server, party, name, EPITAPHS[index % 4]));
  }
  await expectText(host, '.party-tally').toBe('61 players');
  await Promise.all([checkProjector(host, 'party-arrivals'), checkScreen(phone, 'party-waiting')]);
  await host.setViewportSize({ width: 1024, height: 768 });
  const countHiddenNames = (names) =>
    names.filter(
      (name) => name.getBoundingClientRect().bottom > document.querySelector('.party-bar').getBoundingClientRect().top,
    ).length;
  await expect.poll(() => host.locator('.party-crowd li').evaluateAll(countHiddenNames)).toBe(0);
  await host.setViewportSize(SCREENS.projector);

  const { maze } = await command('start', { round: 1, definition: generateMaze('normal', 'a crowd') });
  await Promise.all(
    guests.map(async (guest, index) => {
      const random = createSeededRandom(String(index));
      const guessing = (view) => chooseDirection({ ...view, traps: undefined }, random);
      if (index < 12) return exploreMaze(guest, maze, random, guessing);
      let view = await playRoute(guest, maze, 'Guest');
      for (let moves = index % 6; moves > 0 && view.kind === 'room'; moves--) {
        view = await guest.send('maze.move', { maze, direction: guessing(view) });
      }
    }),
  );
  await expectText(host, '.party-totals').toContain('of 61 home');
  await Promise.all([checkProjector(host, 'party-round'), checkScreen(phone, 'party-playing')]);
  await command('end', { round: 1 });
  await Promise.all([host, phone].map((page) => page.locator('.party-best').waitFor({ state: 'attached' })));
  await Promise.all([checkProjector(host, 'party-reveal'), checkScreen(phone, 'party-between')]);
  const isCut = (names) =>
    names.some((name) => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 4);
  expect(await host.locator('.party-leaders bdi', { hasNotText: NAMES[0] }).evaluateAll(isCut)).toBe(false);

  async function playRaces(round) {
    await command('start', { round });
    const races = await Promise.all(guests.map((guest) => guest.until('party', party, (view) => view.round === round)));
    await Promise.all(
      guests.map((guest, index) => races[index].race && solveRace(guest, races[index].race, { most: index % 7 })),
    );
  }
  await playRaces(2);
  await solveCodeOnPage(server, phone, party);
  await Promise.all([checkProjector(host, 'party-codes'), checkScreen(phone, 'party-cracked')]);
  await playRaces(3);
  await host.locator('.party-lane.won').first().waitFor();
  await checkProjector(host, 'party-duels');
  expect(await host.locator('.party-screen .peg').count()).toBe(0);
  await command('end', { round: 3 });
  await host.locator('.party-winner').waitFor();
  await checkProjector(host, 'party-duels-reveal');

  await command('configure', { rounds: 3 });
  await press(host, 'Show the podium');
  await expectText(host, '.party-podium').toMatch(/1st.*(2nd|3rd)/);
  await expectText(phone, '.party-hero').toMatch(/the party is over/i);
  await checkProjector(host, 'party-podium');
  await press(host, 'Page 1 of 5');
  await expectText(host, '.party-leaders').toContain('Page 2 of 5');
});

test('a finished party says so, and a podium with nobody on it says that too', async () => {
  const server = await startServer(emptyStore());
  const { party, command } = await hostParty(server, { rounds: 1 });
  await addScriptedMember(server, party, 'Ada');
  const page = await visit(server, `/p/${party.toLowerCase()}`);
  await press(page, 'Just watch');
  await expectText(page, '.party-crowd').toBe('Ada');
  await command('start', { round: 1 });
  await command('end', { round: 1 });
  await expectText(page, '.party-story').toContain('Nobody died');
  expect(await page.getByRole('button', { name: 'Options' }).count()).toBe(0);
  await server.advanceTime(15_000);
  await expectText(page, '.party-stage').toContain('Nobody wins Nobody scored.');
  await expectText(page, '.party-leaders').toMatch(/Who played/i);
  await checkScreen(page, 'party-nobody');
  await page.goBack();
  await expectText(page, 'h1').toBe('This party has finished');
});

test('those who tie share a step of the podium, and the next step is left out', async () => {
  const server = await startServer(emptyStore());
  const { party, command } = await hostParty(server, { rounds: 1 });
  const members = await Promise.all(
    ['Ada', 'Maximilian Okafor-Smith', 'Cy', 'Di'].map((name) => addScriptedMember(server, party, name)),
  );
  const { maze } = await command('start', { round: 1, definition: buildMaze('0$35') });
  for (const member of members.slice(0, 3)) await playRoute(member, maze, 'Member');
  await command('end', { round: 1 });
  // A tie takes the same points in the same millisecond, which only the store can be made to hold.
  await transact(server.store, getPartyPartition(party), async (tx) => {
    for (const [index, ms] of [1000, 1000, 1500].entries()) {
      await saveResult(tx, members[index].playerId, 1, { points: 135, ms });
    }
  });

  await command('configure', { podium: true });
  const page = await visit(server, `/p/${party}?watch`);
  await expectText(page, 'h1').toBe('2 share the crown');
  await expectText(page, '.party-podium').toMatch(
    /^(Ada Max\S+ \S+|Max\S+ \S+ Ada) 1st 135 points in 1.0 s Cy 3rd 135 points in 1.5 s$/,
  );
  await expectText(page, '.party-leaders').toContain('– Di 0');
  const isCut = (names) => names.some((name) => name.scrollWidth > name.clientWidth);
  expect(await page.locator('.party-podium bdi').evaluateAll(isCut)).toBe(false);
  await checkScreen(page, 'party-tie');
});

test('a full party says so', async () => {
  const server = await startServer(emptyStore());
  const { party } = await hostParty(server);
  await transact(server.store, getPartyPartition(party), async (tx) => {
    const guest = { name: 'Guest', description: '', bot: false, joinedAt: 0, results: {} };
    for (let seat = 0; seat < MAX_MEMBERS; seat++) addMember(tx, `guest-${seat}`, { ...guest, seat });
  });
  await expectText(await visit(server, `/p/${party}`, { screen: 'phone' }), 'h1').toBe('This party is full');
});
