import { expect, test } from 'vitest';
import { enterMazeOnPage, playRoute, publishHall, walkRouteOnPage } from '../support/maze-page.ts';
import { readRoute } from '../support/players.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();

test('a death in an uncertain room shows the clues that left it uncertain', async () => {
  const server = await startServer(emptyStore());
  const maze = await publishHall(server.player(), { 3: { penalty: 100 } });
  const page = await visit(server, `/m/${maze}`);
  await enterMazeOnPage(page, 'Ada');
  await walkRouteOnPage(page, 'S');
  await expectText(page, '.review-text').toMatch(
    /33% chance of a trap, and it was one\..* left it uncertain: A .*1 trap left in 3 rooms\.$/,
  );
});

test('a second win shows its own route, and the review stays available after leaving', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, `/m/${await publishHall(server.player())}`);
  const expectRoute = () => expect.poll(() => page.locator('.route-line').getAttribute('points'));
  await enterMazeOnPage(page, 'Ada');
  await walkRouteOnPage(page, 'EESS');
  await expectRoute().toBe('50,50 150,50 250,50 250,150 250,250');
  await press(page, 'Play again');
  await walkRouteOnPage(page, 'SEES');
  await expectRoute().toBe('50,50 50,150 150,150 250,150 250,250');
  await press(page, 'Leave the maze');
  await page.getByLabel('Your name').waitFor();
  await press(page, 'Step 1: proved safe');
  await expectText(page, '.proof-text').toContain('A counts the ticked room, so it is safe.');
});

test('the rank follows later results, practice is announced as practice, and the board is a spectator’s', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/m/daily');
  await enterMazeOnPage(page, 'Ada');
  const maze = page.url().split('/').at(-1);
  const route = await readRoute(server, maze);
  await walkRouteOnPage(page, route);
  await expectText(page, '.ending').toContain('You are the only winner so far.');
  const rival = server.player();
  await playRoute(rival, maze, 'Bo', route);
  await expectText(page, '.standing').toMatch(/^Place \d\w\w of 2/);
  await playRoute(rival, maze, 'Bo', route);
  await expectText(page, '.feed').toMatch(/^Bo finished a practice run .*Bo won \d+/);

  await playRoute(server.player(), maze, 'Cy', route[0]);
  await expect.poll(() => page.locator('.token').count()).toBe(1);
  await press(page, 'Watch the board');
  await expectText(page, '.contest').toContain('Where they are is a secret');
  expect(await page.locator('.map').count()).toBe(0);
  await page.goBack();
  await expectText(page, '.ending').toContain('Congratulations!');
});

test('an easy maze is one tap away from the daily maze', async () => {
  const page = await visit(await startServer(emptyStore()), '/m/daily', { screen: 'phone' });
  await press(page, 'Try an easy maze');
  await expectText(page, '.in-room .hud .eyebrow').toBe('EASY');
});
