import { expect, test } from 'vitest';
import { solve } from '../../shared/games/maze/solver.ts';
import { checkScreen } from '../support/check-screen.ts';
import { BEST_ROUTE, enterMazeOnPage, FATAL_ROUTE, playRoute, walkRouteOnPage } from '../support/maze-page.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, OUTAGE, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();
const DAY_MS = 86_400_000;
const NAMES = [
  'W'.repeat(24),
  'ليلى بنت عبد الرحمن',
  'Sam',
  'Sam',
  'נועה',
  '🦊 Yuki',
  'Priya',
  'Oskar',
  'Chidi',
  'Inés',
];

test('every view of an empty server is accessible and fits a phone', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/', { tolerate: OUTAGE });
  await press(page, 'Your player');
  await press(page, 'Continue on another device');
  await page.locator('.qr').waitFor();
  await checkScreen(page, 'private-link');
  await press(page, 'Close');
  await press(page, 'More games');
  await press(page, 'Watch the board');
  await page.locator('.qr').waitFor();
  await checkScreen(page, 'board-empty');
  await press(page, 'Mazemind');
  await page.getByLabel('Code or link').fill('mxxxxx');
  await press(page, 'Join');
  await expectText(page, 'main').toContain('No maze has that code.');
  await server.stop();
  await expectText(page, '.status').toBe('reconnecting');
  await checkScreen(page, 'wrong-code-offline');
});

test('every view of a crowded maze is accessible and fits a phone', async () => {
  const server = await startServer(emptyStore());
  const board = await visit(server, '/board/classic');
  const page = await visit(server, '/m/classic');
  await enterMazeOnPage(page, 'Ada');
  const routes = ['EES', 'E', 'EES', 'EES', 'SS', 'EESE', 'EESES', 'SE', 'EES', 'EEE', 'S', '', 'EES', 'EESESS'];
  const endings = [BEST_ROUTE, FATAL_ROUTE, 'SEEESSW', 'EEESSSW', 'SSESE'];
  const play = (route, index) => {
    const name = NAMES[index % NAMES.length];
    const description = index === 0 ? 'W'.repeat(140) : 'Came for the gold, stayed for the bats.';
    return playRoute(server.player({ bot: index % 11 === 10 }), 'classic', name, route, description);
  };
  await Promise.all(Array.from({ length: 24 }, (_, index) => play(endings[index % endings.length], index)));
  await Promise.all(Array.from({ length: 70 }, (_, index) => play(routes[index % routes.length], index)));

  await walkRouteOnPage(page, 'EES');
  await expectText(page, '.aside').toContain('A crowd of');
  await checkScreen(page, 'room');
  await expectText(board, '.totals').toContain('71 inside');
  await checkScreen(board, 'board-crowded');
  await walkRouteOnPage(page, 'SSSS');
  await expectText(page, '.ending').toContain('You died');
  await checkScreen(page, 'death');
  await press(page, 'Try again');
  await walkRouteOnPage(page, BEST_ROUTE);
  await expectText(page, '.ending').toContain('Another maze'.toUpperCase());
  await checkScreen(page, 'victory');
  await press(page, 'Leave the maze');
  await page.getByLabel('Your name').fill(' ');
  await press(page, 'Enter the maze');
  await expectText(page, '[role=alert]').toContain('at least one visible character');
  await checkScreen(page, 'lobby');
});

test('the longest texts leave the controls on a phone’s first screen', async () => {
  const server = await startServer(emptyStore());
  const description = 'Mammoth wardrobes somewhere downstream. '.repeat(14).slice(0, 500);
  const rooms = [
    { description, penalty: 0, doors: ['E'], dark: true },
    { description, penalty: 1, doors: [], treasure: 1_000_000 },
  ];
  const definition = { title: 'W'.repeat(60), description, rows: 1, columns: 2, rooms };
  const { maze } = await server.player().send('maze.create', { definition });
  const page = await visit(server, `/m/${maze}`, { screen: 'phone' });
  await enterMazeOnPage(page, NAMES[0]);
  const pad = await page.locator('.pad').boundingBox();
  expect(pad.y + pad.height).toBeLessThanOrEqual(740);
  await checkScreen(page, 'longest');
  await walkRouteOnPage(page, 'E');
  await expectText(page, '.sum').toContain('1,000,099');
  await checkScreen(page, 'longest-victory');

  const board = await visit(server, `/board/${maze}`, { screen: 'projector' });
  await expectText(board, '.totals').toContain('1 victory');
  const title = await board.locator('.maze-board h1').boundingBox();
  expect(title.height).toBeLessThan(80);
  await checkScreen(board, 'longest-board');
});

test('yesterday’s maze is revealed to those who have it open, while the board goes on to today’s', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/m/daily');
  const board = await visit(server, '/board');
  await enterMazeOnPage(page, 'Ada');
  const maze = page.url().split('/').at(-1);
  const day = (time) => new Date(time).toLocaleDateString('en-GB', { day: 'numeric', month: 'long', timeZone: 'UTC' });
  await expectText(board, '.heading').toContain(day(server.now()).toUpperCase());

  await server.simulateOutage(2 * DAY_MS);
  await board.clock.setSystemTime(server.now());
  await expectText(board, '.heading').toContain(day(server.now()).toUpperCase());
  await expectText(page, 'main').toContain('The best route was');
  const { plan } = await server.json(`/api/mazes/${maze}/reveal`);
  expect(await page.locator('.revealed .prose').allTextContents()).toEqual(plan.rooms.map((room) => room.description));
  const points = await page.locator('.route-line').getAttribute('points');
  expect(points.split(' ')).toHaveLength(solve(plan).route.length + 1);
  await checkScreen(page, 'revealed');
});
