import { expect, test } from 'vitest';
import { checkScreen } from '../support/check-screen.ts';
import { startNetworkFilter } from '../support/filter.ts';
import { getWrongGuess, playGuesses, startRace } from '../support/games.ts';
import {
  expectAnsweredRowCount,
  formatColorNames,
  OPPONENT_SHEET,
  OWN_SHEET,
  skipCountdown,
  typeGuess,
  waitForRaceCode,
} from '../support/race-page.ts';
import { startRelay } from '../support/relay.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, OUTAGE, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();

const LATENCY_MS = 60;
const delayPackets = ({ isWebSocket }) => (isWebSocket ? LATENCY_MS : 'pass');
const dropPackets = () => 'drop';
const expectDraft = (page) =>
  expect.poll(() => page.locator(`${OWN_SHEET} [aria-current=true] .pegs`).getAttribute('aria-label'));

test('two people race on bad networks, and one loses the connection', async () => {
  const server = await startServer(emptyStore());
  const { race, secret, ...players } = await startRace(server, { quick: true });
  const networks = [await startNetworkFilter(server, delayPackets), await startNetworkFilter(server, delayPackets)];
  const [ada, firstTab] = await Promise.all(
    [players.ada, players.bo].map(({ token }, index) =>
      visit(networks[index], `/r/${race}#player=${token}`, { screen: 'phone', tolerate: OUTAGE }),
    ),
  );
  let bo = firstTab;
  for (const page of [ada, bo]) await page.getByRole('timer').waitFor();
  for (const { socket } of [players.ada, players.bo]) socket.disconnect();
  const absentColorGuess = [...'roygbp'].find((color) => !secret.includes(color)).repeat(4);
  await typeGuess(ada, absentColorGuess);
  await bo.locator(`${OPPONENT_SHEET} .answered .pins.none`).waitFor();

  // Nothing tells either end that the packets have stopped.
  networks[1].intercept = dropPackets;
  await bo.keyboard.type(`${absentColorGuess}\ngb`);
  await bo.locator(`${OWN_SHEET} .pending`).waitFor();
  expect(await bo.locator('.pending .pin:visible').count()).toBe(0);
  await expectText(bo, '.offline').toMatch(/No connection(?=.*still be running)(?=.*guess is waiting)/);
  await expectText(bo, '.race-notice').toContain('your opponent may claim the win');
  await expectText(ada, '.race-notice').toMatch(/Bo is away. You can claim the win in \d+ s/);
  await press(bo, 'Resign');
  await press(bo, 'Yes, resign');
  await expectText(bo, 'dialog').toContain('nothing was sent');
  await press(bo, 'Cancel');
  await checkScreen(bo, 'race-offline', { switchesLanguage: false });

  // The tab is closed before it has reconnected, and the race is opened in another.
  const url = bo.url();
  bo = await firstTab.context().newPage();
  await firstTab.close();
  networks[1].intercept = delayPackets;
  await bo.goto(url);
  await bo
    .locator(`${OWN_SHEET} .answered`)
    .getByRole('img', { name: formatColorNames(absentColorGuess) })
    .waitFor();
  await expectDraft(bo).toBe('Green, Blue');
  await expectAnsweredRowCount(ada, OPPONENT_SHEET).toBe(1);
  await expectText(ada, '.race-notice').toBe('');

  await bo.goto('about:blank');
  await expectText(ada, '.race-notice').toContain('is away');
  await server.advanceTime(30_000);
  await ada.reload();
  await ada.getByRole('button', { name: 'Claim the win' }).waitFor();
  await checkScreen(ada, 'race-claim');
  await press(ada, 'Claim the win');
  await expectText(ada, '.race-result').toMatch(/You win! Bo was away for too long.* Ada 1662\? \+162/);
  await bo.goto(new URL('/', url).href);
  await press(bo, 'You lost your race while you were away');
  await expectText(bo, '.race-result').toContain('You were away for too long.');
});

test('someone on another page is called to their rematch, and no clock runs until they come', async () => {
  const server = await startServer(emptyStore());
  const { ada, bo, race, secret } = await startRace(server);
  await playGuesses(bo, race, getWrongGuess(secret), secret);
  const page = await visit(server, `/r/${race}#player=${ada.token}`, { screen: 'phone' });
  await expectText(page, '.race-result .eyebrow').toMatch(/unrated/i);
  await press(page, 'Rematch');
  await expectText(page, '.race-offer').toContain('Waiting for your opponent');
  await press(page, 'Mazemind');

  const opponent = await visit(server, `/r/${race}#player=${bo.token}`, { screen: 'phone' });
  await expectText(opponent, '.race-offer').toContain('has stepped away');
  await press(opponent, 'Accept the rematch');
  await expectText(opponent, 'h1').toMatch(/Waiting for Ada to come back/);
  await expectText(page, '.race-banner').toContain('Bo is waiting to race you');
  expect(await page.title()).toBe('Bo is waiting to race you');
  await checkScreen(page, 'race-banner', { switchesLanguage: false });
  await press(page, 'Go to the race');
  expect(await waitForRaceCode(page, race)).toBe(await waitForRaceCode(opponent, race));
  await skipCountdown(server, page, opponent);
  expect(await page.locator('.race-banner').count()).toBe(0);
});

test('a player whose connection is reset is not promised a stopped clock', async () => {
  const server = await startServer(emptyStore());
  const { ada, race } = await startRace(server, { quick: true });
  const relay = await startRelay(server);
  const page = await visit(relay, `/r/${race}#player=${ada.token}`, { tolerate: OUTAGE });
  await page.getByRole('timer').waitFor();
  relay.close();
  await expectText(page, '.offline').toMatch(/not answering.*may still be running/);
  await expectText(page, '.race-notice').toContain('your opponent may claim the win');
  await expectText(page, '.race-clock').toMatch(/^\d:\d\d$/);
});

test('watching one’s own race on the board is not presence', async () => {
  const server = await startServer(emptyStore());
  const { ada, bo, race, wrong } = await startRace(server, { quick: true });
  ada.socket.disconnect();
  await expect.poll(async () => (await bo.send('race.look', { race })).players[0].online).toBe(false);
  const page = await visit(server, `/board/mastermind#player=${ada.token}`);
  await expectText(page, '.featured .away h2').toContain('Ada');
  await playGuesses(bo, race, wrong);
  await expectAnsweredRowCount(page, '.featured').toBe(1);
  await server.advanceTime(10_000);
  expect((await bo.send('race.look', { race })).players[0].online).toBe(false);

  await press(page, /Ada.*Bo.*Watch/);
  await typeGuess(page, wrong);
  await expect.poll(async () => (await bo.send('race.look', { race })).players[0].online).toBe(true);
});

test('going Back to a result does not start its accepted rematch', async () => {
  const server = await startServer(emptyStore());
  const { ada, bo, race, secret } = await startRace(server);
  await playGuesses(bo, race, secret);
  const page = await visit(server, `/r/${race}#player=${ada.token}`);
  await press(page, 'Rematch');
  await expectText(page, '.race-offer').toContain('Waiting for your opponent');
  await press(page, 'Mazemind');
  const { next } = await bo.send('race.look', { race });
  await expect.poll(async () => (await bo.send('invitation.look', { invitation: next })).players[0].online).toBe(false);
  await bo.send('race.rematch', { race });

  await page.locator('.race-banner').waitFor();
  await page.goBack();
  await page.getByRole('link', { name: 'Go to the rematch' }).waitFor();
  await server.advanceTime(10_000);
  expect((await bo.send('race.look', { race: next })).phase).toBe('waiting');
  await page.getByRole('link', { name: 'Go to the race' }).click();
  await skipCountdown(server, page);
});
