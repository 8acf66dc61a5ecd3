import { expect, test } from 'vitest';
import { checkScreen } from '../support/check-screen.ts';
import { runMazemind, toStoreArgs } from '../support/executable.ts';
import {
  connectSockets,
  createMaze,
  DAY,
  getWrongGuess,
  HALL,
  playGuesses,
  readSecret,
  walkMaze,
} from '../support/games.ts';
import { readPageToken, walkRouteOnPage } from '../support/maze-page.ts';
import { advanceToNoon, createBackupText, findTraces, readRoute, solveCode, solveMaze } from '../support/players.ts';
import { OWN_SHEET, typeGuess, waitForRaceCode } from '../support/race-page.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, press, useVisitors } from '../support/visitors.ts';

const embedded = useEmbedded();
const visit = useVisitors();

test('a player does today’s puzzles, is greeted on another device the next day, and is then forgotten', async () => {
  const server = await startServer(embedded());
  const bo = await server.socket();
  await advanceToNoon(server);
  const { maze } = await solveMaze(server, bo, 'Bo');
  const phone = await visit(server, '/', { screen: 'phone' });
  await phone.getByTitle('Change your name').click();
  await phone.getByLabel('Your name').fill('Zebedee');
  await phone.getByLabel('Describe yourself').fill('Carries a marmot');
  await press(phone, 'Save');
  await press(phone, 'Play today’s maze');
  await walkRouteOnPage(phone, await readRoute(server, maze));
  await press(phone, 'Mazemind');
  await press(phone, 'Play today’s code');
  const race = await waitForRaceCode(phone);
  await phone.locator(OWN_SHEET).waitFor();
  await typeGuess(phone, await readSecret(server, race));
  await press(phone, 'Mazemind');
  await expectText(phone, '.puzzles').toMatch(/points 2nd of 2 .* 1 guess/);
  await press(phone, 'Save my link');
  const link = await phone.locator('dialog .copy p').textContent();
  const { playerId } = await server.socket({ token: await readPageToken(phone) });
  await phone.close();

  await advanceToNoon(server);
  const laptop = await visit(server, link.replace(/^http:\/\/[^/]+/, ''));
  await expectText(laptop, '.greeting').toContain('Welcome back, Zebedee 1-day streak');
  await expectText(laptop, '.past-day').toMatch(/The maze 2nd of 2 .* The code 1st of 1/);
  await laptop.getByRole('img', { name: 'The whole maze' }).waitFor();

  const traces = ['Zebedee', 'marmot', playerId];
  const before = await createBackupText(server);
  expect(traces.filter((trace) => before.includes(trace))).toEqual(traces);
  await press(laptop, 'Your player');
  await press(laptop, 'Delete my data');
  await press(laptop, 'Delete everything');
  await expectText(laptop, 'body').toMatch(/Your data has been deleted.*Start a streak/);
  expect(findTraces(await createBackupText(server), traces)).toEqual([]);
  expect((await bo.send('player.look')).days).toMatchObject([{ maze: { rank: 1, of: 1 } }]);
});

test('a link that starts a game on a new device plays under the player’s own name, and an open page turns at midnight', async () => {
  const server = await startServer(embedded());
  const ada = await server.socket();
  await advanceToNoon(server);
  await solveMaze(server, ada);
  const page = await visit(server, `/code/daily#player=${ada.token}`, { prepare: (device) => device.clock.install() });
  expect((await ada.send('race.look', { race: await waitForRaceCode(page) })).players).toMatchObject([{ name: 'Ada' }]);

  await press(page, 'Mazemind');
  await expectText(page, '.puzzles').toMatch(/1st of 1 .* Go on with today’s code/);
  await advanceToNoon(server);
  await page.clock.fastForward(DAY);
  await expectText(page, '.puzzles').toMatch(/Play today’s maze .* Play today’s code/);
  await expectText(page, '.past-day').toContain('The maze 1st of 1');
});

test('a regular sees their results, week and history, and practises a past day', async () => {
  const server = await startServer(embedded());
  const [ada, bo] = await connectSockets(server, 2);
  await server.advanceTime(Date.UTC(new Date(server.now()).getUTCFullYear() + 1, 2, 10) - server.now());
  await advanceToNoon(server);
  await solveMaze(server, ada);
  await advanceToNoon(server);
  await solveMaze(server, bo, 'Bo');
  await walkMaze(ada, 'daily').then(({ maze, step }) => ada.send('maze.leave', { maze, step }));
  await solveMaze(server, ada);
  await solveCode(server, ada);
  await createMaze(ada, { ...HALL, title: '<b>The Long Hall</b>' });
  await ada.send('party.create', {});
  await advanceToNoon(server);
  const { title, you } = await solveMaze(server, ada);
  const { race } = await ada.send('race.daily', { name: 'Ada' });
  const secret = await readSecret(server, race);
  await playGuesses(
    ada,
    race,
    getWrongGuess(secret),
    `${secret.slice(0, 3)}${getWrongGuess(secret[3].repeat(4))[0]}`,
    secret,
  );
  await expect.poll(async () => (await ada.send('player.look')).days[0].code.rank).toBe(1);

  const page = await visit(server, `/#player=${ada.token}`, { screen: 'phone' });
  await expectText(page, '.greeting').toMatch(/13 March Welcome back, Ada 3-day streak/i);
  await expectText(page, '.puzzle').toMatch(new RegExp(`${you.best.points} points 1st of 1 .* 3 guesses 1st of 1`));
  await expectText(page, '.past-day').toMatch(/Yesterday .* 2nd of 2 .* The code 1st of 1 1 guess/);
  await checkScreen(page, 'front-solved');

  await page.getByLabel('Code of the day').getByRole('button', { name: 'Share' }).click();
  await expectText(page, 'dialog').toMatch(/-03-13 3\/10/);
  await press(page, 'Close');
  await page.getByLabel('Maze of the day').getByRole('button', { name: 'Share' }).click();
  await expectText(page, 'dialog').toContain(`${you.best.points} points`);
  await press(page, 'Close');
  await press(page, 'See your run');
  await expect.poll(() => page.title()).toContain(title);
  expect((await ada.send('maze.look', { maze: 'daily' })).you.lives).toBe(1);

  await page.goBack();
  await press(page, '3-day streak');
  await expectText(page, '.totals').toMatch(/Streak 3 Longest 3 Days played 3/);
  await expectText(page, '.own-games').toMatch(/Your mazes <b>The Long Hall<\/b> .* Your races Won solo/);
  await expectText(page, '.past-day').toMatch(/12 March .* 2nd of 2/);
  await checkScreen(page, 'history');
  await press(page, 'Earlier month');
  await expectText(page, 'main').toMatch(/February .* There are no puzzles from that day/);
  await press(page, 'Later month');
  await press(page, '11 March: one puzzle solved');
  await expectText(page, '.past-day').toMatch(/11 March .* 1st of 1/);
  await page.getByRole('button', { name: 'Play for practice' }).first().click();
  await page.waitForURL(/\/m\/M/);
});

test('a newcomer has both puzzles on a phone’s first screen, takes a name, and is told when their game is deleted', async () => {
  const store = embedded();
  const server = await startServer(store);
  const page = await visit(server, '/', { screen: 'phone' });
  for (const name of ['Play today’s maze', 'Play today’s code', 'Join']) {
    const { y, height } = await page.getByText(name, { exact: true }).boundingBox();
    expect(y + height, name).toBeLessThanOrEqual(page.viewportSize().height);
  }
  await checkScreen(page, 'front');

  await page.getByTitle('Change your name').click();
  await page.getByLabel('Your name').fill('sh1thead');
  await page.keyboard.press('Enter');
  await expectText(page, 'dialog').toContain('not allowed here');
  await page.getByLabel('Your name').fill('W'.repeat(24));
  await page.keyboard.press('Enter');
  await expectText(page, 'h1').toBe(`Hello, ${'W'.repeat(24)}`);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);

  await press(page, 'More games');
  await page.getByText('Play solo').waitFor();
  await checkScreen(page, 'games');

  await press(page, 'Play solo');
  expect(await runMazemind(['delete', await waitForRaceCode(page), ...toStoreArgs(store)])).toMatchObject({ code: 0 });
  await expectText(page, 'main').toContain('This race has gone');
});

test('after a day of two losses, history counts the day, and both puzzles stay covered and can be practised', async () => {
  const server = await startServer(embedded());
  const ada = await server.socket();
  await advanceToNoon(server);
  await walkMaze(ada, 'daily');
  const { race } = await ada.send('race.daily', { name: 'Ada' });
  await ada.send('race.resign', { race });
  await advanceToNoon(server);

  const page = await visit(server, `/#player=${ada.token}`);
  await expectText(page, '.past-day').toMatch(/No treasure Play for practice .* Not cracked Play for practice/);
  expect(await page.getByRole('img', { name: 'Covered' }).count()).toBe(2);
  await press(page, 'Start a streak');
  await expectText(page, '.totals').toContain('Days played 1');
  await page.getByRole('button', { name: 'Play for practice' }).nth(1).click();
  expect(await waitForRaceCode(page)).not.toBe(race);
});

test('the front page names the daily maze’s difficulty, and starts an easy maze in one tap', async () => {
  const server = await startServer(embedded());
  const ada = await server.socket();
  const page = await visit(server, '/');
  await expectText(page, '.puzzle .level').toMatch(
    RegExp((await ada.send('maze.look', { maze: 'daily' })).difficulty, 'i'),
  );
  await press(page, 'Easy maze');
  await page.waitForURL(/\/m\/M/);
  expect((await ada.send('maze.look', { maze: page.url().split('/').at(-1) })).difficulty).toBe('easy');
});
