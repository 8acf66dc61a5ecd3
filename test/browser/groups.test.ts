import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { createSeededRandom } from '../../shared/engine/random.ts';
import { chooseDirection } from '../../shared/games/maze/explorer.ts';
import { checkScreen } from '../support/check-screen.ts';
import { connectBareSocket, connectPlayer } from '../support/clients.ts';
import { exploreMaze, solveRace } from '../support/entrants.ts';
import { DAY } from '../support/games.ts';
import { connectMember, readPoints, winMaze } from '../support/groups.ts';
import { readPageToken, walkRouteOnPage } from '../support/maze-page.ts';
import { advanceToNoon, readRoute } from '../support/players.ts';
import { scanQrCode } from '../support/qr-code.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const createStore = useEmbedded();

const GIVEN_NAMES = 'Ana Li Sam Femi Yuki Ivo Noor'.split(' ');
const ROSTER = ['Ruiz', 'Wei', 'Okafor', 'Lindqvist'].flatMap((family) =>
  GIVEN_NAMES.map((given) => `${given}\t${family}`),
);

test('a teacher runs a class for a term', { timeout: 240_000 }, async () => {
  const server = await startServer(createStore());
  const stranger = await connectBareSocket(server.url);
  await stranger.send('maze.look', { maze: 'daily' });
  const teacher = await visit(server);
  await press(teacher, 'Groups for friends and classes');
  await teacher.getByLabel('The group’s name').fill('Class 7b');
  await press(teacher, 'Create the group');
  await teacher.getByLabel('Paste the names').fill(['First name\tLast name', ...ROSTER].join('\r\n'));
  await checkScreen(teacher, 'group-roster');
  await press(teacher, 'Add 28 members');
  await press(teacher, 'Print the login cards');
  const cards = teacher.locator('.login-cards li');
  await expect.poll(() => cards.count()).toBe(28);
  await checkScreen(teacher, 'group-cards');
  const cardLinks = [await scanQrCode(cards.nth(0)), await scanQrCode(cards.nth(1))];
  const typedCode = await cards.nth(1).locator('code').innerText();
  const group = new URL(teacher.url()).pathname.slice(3);
  const owner = connectPlayer(server.url, { token: await readPageToken(teacher) });
  const { members } = await owner.send('group.look', { group });
  const pupils = await Promise.all(members.slice(2, 14).map((member) => connectMember(server, member)));

  // Two pupils share one tablet in each of two parties: by scanning in the first, and by typing in the second.
  const tablet = await visit(server, cardLinks[0], { screen: 'phone' });
  for (const switchPupil of [
    () => tablet.goto(cardLinks[1]),
    async () => {
      await press(tablet, 'Mazemind');
      await press(tablet, 'Next pupil');
      await tablet.getByLabel('The code on your card').fill(typedCode.toLowerCase());
      await press(tablet, 'Log in');
    },
  ]) {
    const { party } = await owner.send('party.create', { group, rounds: 1, roundSeconds: null });
    for (const pupil of pupils) await pupil.send('party.join', { party });
    const { maze } = await owner.send('party.start', { party, round: 1 });
    async function playOnTablet(name, otherName) {
      await expectText(tablet, '.group-heading').toContain(`Logged in as ${name}`);
      expect(await tablet.evaluate(() => JSON.stringify(localStorage))).not.toContain(otherName);
      await tablet.locator(`a[href="p/${party}"]`).click();
      await press(tablet, 'Join');
      await walkRouteOnPage(tablet, await readRoute(server, maze));
      await tablet.getByText('Waiting for the others').waitFor();
    }
    await playOnTablet('Ana Ruiz', 'Li Ruiz');
    await switchPupil();
    await playOnTablet('Li Ruiz', 'Ana Ruiz');
    await owner.send('party.end', { party, round: 1 });
    await tablet.goto(cardLinks[0]);
  }
  await expect.poll(async () => Object.values(await readPoints(owner, group)).filter(Boolean)).toHaveLength(2);

  await press(teacher, 'Back to the members');
  await press(teacher, /^Play$/);
  await press(teacher, 'Set an assignment');
  await teacher.getByRole('combobox', { name: 'Mazes' }).selectOption('1');
  await teacher.getByRole('combobox', { name: 'Codes' }).selectOption('1');
  await checkScreen(teacher, 'group-assign');
  await press(teacher, 'Assign it');
  await tablet.getByRole('link', { name: 'Assignment, due' }).waitFor();
  await checkScreen(tablet, 'group-pupil');
  await press(tablet, 'Assignment, due');
  await checkScreen(tablet, 'assignment');
  await press(tablet, '1. Maze');
  const [{ party: assignment }] = (await owner.send('group.look', { group })).parties;
  await walkRouteOnPage(tablet, await readRoute(server, `${assignment}-1`));
  await press(tablet, 'Back to the other puzzles');
  await expectText(tablet, '.party-assignment').toMatch(/1\. Maze \d+ points 2\. Crack the code to play/);
  for (const [index, pupil] of pupils.entries()) {
    const [maze, race] = (await pupil.send('party.join', { party: assignment })).assignedRounds;
    const random = createSeededRandom(`${index}`);
    await exploreMaze(pupil, maze.code, random, (view) =>
      chooseDirection(index % 2 ? view : { ...view, traps: undefined }, random),
    );
    await solveRace(pupil, race.code, index % 4 ? {} : { choose: () => 'rrrr' });
  }

  const pointsBefore = (await readPoints(owner, group))['Ana Ruiz'];
  await press(teacher, 'Members');
  await press(teacher, 'Ana Ruiz');
  await press(teacher, 'Replace a lost card');
  await press(teacher, 'Yes, do it');
  await expect.poll(() => cards.count()).toBe(1);
  const home = await visit(server, await scanQrCode(cards), { screen: 'phone' });
  await press(home, 'Season');
  await expectText(home, '.rank-list [aria-current=true]').toContain(`Ana Ruiz ${pointsBefore}`);
  await press(tablet, 'Mazemind');
  await expectText(tablet, 'h1').toBe('This card no longer works');

  await server.advanceTime(8 * DAY);
  await press(teacher, 'Back to the members');
  await press(teacher, 'Report');
  await teacher.locator('.group-report mark').first().waitFor();
  await checkScreen(teacher, 'group-report');
  const [download] = await Promise.all([teacher.waitForEvent('download'), press(teacher, 'Download the spreadsheet')]);
  const rows = (await readFile(await download.path(), 'utf8'))
    .trim()
    .split('\r\n')
    .slice(1)
    .map((line) => line.split(','));
  expect(new Set(rows.map(([name]) => name)).size).toBe(28);
  expect(rows.filter(([name]) => name === 'Ana Ruiz').reduce((sum, row) => sum + Number(row[7]), 0)).toBe(pointsBefore);
  await press(teacher, 'Sam Ruiz');
  await teacher.getByRole('link', { name: 'Maze, assigned' }).waitFor();
  await checkScreen(teacher, 'group-member-report');
  await press(teacher, 'Maze, assigned');
  await teacher.locator('dialog .map').waitFor();
  await checkScreen(teacher, 'group-run-review');
  await press(teacher, 'Close');
  await expectText(teacher, 'main').toMatch(
    /Ana Ruiz tried.*Li Ruiz not started.*Sam Ruiz done.*\d+ of 13 first went wrong at this step/,
  );
  await checkScreen(teacher, 'group-party-report');
  expect(JSON.stringify(stranger.received)).not.toMatch(/Ruiz|Wei|Class 7b/);
});

test('six friends join by a link, and see today’s and this week’s table', async () => {
  const server = await startServer(createStore());
  await advanceToNoon(server, 8 - new Date(server.now()).getUTCDay());
  const friends = Array.from({ length: 5 }, () => connectPlayer(server.url));
  const { group, inviteCode } = await friends[0].send('group.create', { title: 'The regulars' });
  for (const [index, friend] of friends.entries())
    await friend.send('group.join', { inviteCode, name: GIVEN_NAMES[index] });
  const monday = await winMaze(server, friends[0], 'daily');
  await advanceToNoon(server);

  const page = await visit(server, `/j/${inviteCode}`, { screen: 'phone' });
  await page.getByLabel('Your name').fill('Ada');
  await press(page, 'Join the group');
  await press(page, /^Today/);
  await expectText(page, 'main').toContain('Nobody has any points yet.');
  const tuesday = await winMaze(server, friends[0], 'daily');
  await expectText(page, '.rank-list').toBe(`1 Ana ${tuesday}`);
  for (const friend of friends.slice(1)) await winMaze(server, friend, 'daily');
  await press(page, 'Week');
  await expectText(page, '.rank-list').toContain(`1 Ana ${monday + tuesday} 2 `);
  await checkScreen(page, 'group-friends');
  await press(page, 'Show on a big screen');
  await checkScreen(page, 'group-screen');
  expect(page.url()).toContain(`/c/${group}?screen`);
});
