import { expect, test } from 'vitest';
import { formatDate } from '../../shared/engine/days.ts';
import { checkScreen } from '../support/check-screen.ts';
import { connectSockets, DAY, getWrongGuess, HOUR, MINUTE, playGuesses, readSecret } from '../support/games.ts';
import {
  expectAnsweredRowCount,
  formatColorNames,
  OWN_SHEET,
  typeGuess,
  waitForRaceCode,
} from '../support/race-page.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();

test('the code of the day is played near midnight, shared without spoiling it, and practised the day after', async () => {
  const server = await startServer(emptyStore(), { time: { ahead: 2 * DAY - (Date.now() % DAY) - 10 * MINUTE } });
  const date = formatDate(server.now());
  const page = await visit(server, '/code/daily', { screen: 'phone', forcedColors: 'active' });
  const race = await waitForRaceCode(page);
  const secret = await readSecret(server, race);
  const wrong = getWrongGuess(secret);
  for (const [index, other] of (await connectSockets(server, 7)).entries()) {
    const own = await other.send('race.daily', { name: ['Ines', 'Kofi', 'Mei', 'Olu', 'Sven', 'Tam', 'Uma'][index] });
    const ownSecret = await readSecret(server, own.race);
    await playGuesses(
      other,
      own.race,
      ...Array([1, 3, 3, 4, 4, 4, 5][index]).fill(getWrongGuess(ownSecret)),
      ownSecret,
    );
  }
  await expectText(page, '.race-notice').toMatch(/board closes in 2\d:\d\d/);

  // A Russian keyboard has К where a US one has R.
  await page.dispatchEvent('main', 'keydown', { key: 'к', code: 'KeyR', bubbles: true });
  await page.locator(`${OWN_SHEET} .peg[data-color=r]`).waitFor();
  await page.keyboard.press('Backspace');
  const nearGuess = secret.slice(0, 3) + (secret[3] === 'r' ? 'o' : 'r');
  await page.keyboard.type(nearGuess);
  await press(page, 'How to play');
  await press(page, 'Close');
  await page.keyboard.press('Enter');
  await expectAnsweredRowCount(page, OWN_SHEET).toBe(1);
  const getBackgroundColor = (selector) =>
    page
      .locator(selector)
      .first()
      .evaluate((node) => getComputedStyle(node).backgroundColor);
  expect(['rgba(0, 0, 0, 0)', await getBackgroundColor('.race-sheet')]).not.toContain(
    await getBackgroundColor('.answered .pin.exact'),
  );
  await page.emulateMedia({ forcedColors: 'none' });
  await typeGuess(page, wrong === nearGuess ? 'gggg' : wrong);
  await typeGuess(page, secret);
  await expectText(page, '.race-result').toMatch(/2nd of 8 · 3 guesses in 0:\d\d/);
  await expectText(page, '.race-result .copy p').toMatch(
    new RegExp(`^Mazemind code ${date} 3/10 🟢🟢🟢\\S+ \\S+ 🟢🟢🟢🟢 http\\S+/code/daily$`),
  );
  await checkScreen(page, 'code-result');

  const friend = await visit(server, `/r/${race}`);
  await expectText(friend, '.race-result').toContain('stays hidden');
  expect(await friend.locator('.peg[data-color]:not([data-color="?"])').count()).toBe(0);
  await checkScreen(friend, 'code-sealed');
  await friend.goto(friend.url().replace(`r/${race}`, 'board/mastermind'));
  await expectText(friend, '.today .rank-list').toMatch(/^1 Ines/);
  await friend.locator('.qr').waitFor();
  await checkScreen(friend, 'race-board-quiet');

  await server.advanceTime(HOUR);
  await friend.goto(friend.url().replace('board/mastermind', `code/${date}`));
  await press(friend, 'Show the code');
  const closedDay = await (await server.socket()).send('puzzle.look', { date });
  await friend.getByRole('img', { name: formatColorNames(closedDay.secret) }).waitFor();
  await checkScreen(friend, 'code-day');
  await press(friend, 'Play it for practice');
  await expectText(friend, 'h1').toMatch(/^Practice · \w+ \d+, \d{4}|^Practice · \d+ \w+ \d{4}/i);
  await typeGuess(friend, await readSecret(server, await waitForRaceCode(friend)));
  await expectText(friend, 'h1').toBe('You cracked it!');
});

test('a past code that the player failed can be practised', async () => {
  const server = await startServer(emptyStore(), { time: { ahead: DAY - (Date.now() % DAY) + 12 * HOUR } });
  const ada = await server.socket();
  const { race, daily } = await ada.send('race.daily', { name: 'Ada' });
  await ada.send('race.resign', { race });
  await expect.poll(async () => (await ada.send('puzzle.look')).you).toBeDefined();
  await server.advanceTime(DAY);

  const page = await visit(server, `/code/${daily.date}#player=${ada.token}`);
  await page.getByRole('link', { name: 'See your game' }).waitFor();
  await press(page, 'Play it for practice');
  await typeGuess(page, await readSecret(server, await waitForRaceCode(page, race)));
  await expectText(page, 'h1').toBe('You cracked it!');
});
