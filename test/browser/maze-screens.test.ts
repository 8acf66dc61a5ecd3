import { expect, test } from 'vitest';
import { SCREENS } from '../support/browser.ts';
import {
  BEST_ROUTE,
  enterMazeOnPage,
  FATAL_ROUTE,
  getRoomButton,
  playRoute,
  readPageToken,
  walkRouteOnPage,
} from '../support/maze-page.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();

async function publishCorridor(server, rows, columns, description = 'A corridor.') {
  const rooms = Array.from({ length: 16 }, (_, position) => ({
    description,
    penalty: 1,
    ...(position < 15 ? { doors: [rows > 1 ? 'S' : 'E'] } : { doors: [], treasure: 10 }),
  }));
  return (await server.player().send('maze.create', { definition: { title: 'Long', rows, columns, rooms } })).maze;
}

test('the rooms of a long maze stay large on a phone, and the map follows the player', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/', { screen: 'phone' });
  for (const [rows, columns, direction] of [
    [1, 16, 'E'],
    [16, 1, 'S'],
  ]) {
    await page.goto(new URL(`m/${await publishCorridor(server, rows, columns)}`, new URL(page.url()).origin).href);
    await enterMazeOnPage(page, 'Ada');
    await walkRouteOnPage(page, direction.repeat(9));
    const room = await getRoomButton(page, Math.min(rows, 10), Math.min(columns, 10)).boundingBox();
    const frame = await page.locator('.map-frame').boundingBox();
    expect(room.width).toBeGreaterThanOrEqual(44);
    expect([room.x > frame.x, room.x + room.width < frame.x + frame.width]).toEqual([true, true]);
    expect([room.y > frame.y, room.y + room.height < frame.y + frame.height]).toEqual([true, true]);
  }
});

test('a room’s text, however long, has a column to itself and is never covered by the move buttons', async () => {
  const server = await startServer(emptyStore());
  const maze = await publishCorridor(server, 1, 16, 'Mammoth wardrobes somewhere downstream. '.repeat(12));
  const page = await visit(server, `/m/${maze}`);
  await enterMazeOnPage(page, 'Ada');
  for (const size of [SCREENS.laptop, SCREENS.phone, { width: 740, height: 360 }, { width: 1024, height: 768 }]) {
    await page.setViewportSize(size);
    const [pad, text] = await Promise.all(['.pad', '.prose'].map((selector) => page.locator(selector).boundingBox()));
    expect(text.y >= pad.y + pad.height || text.x + text.width <= pad.x).toBe(true);
    expect(pad.y + pad.height).toBeLessThanOrEqual(size.height);
    expect(text.width).toBeGreaterThan(230);
  }
});

test('on a phone, the others’ deaths and victories are shown on the first screen', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/m/classic', { viewport: { width: 320, height: 568 } });
  await enterMazeOnPage(page, 'Ada');
  const bo = server.player();
  await playRoute(bo, 'classic', 'Bo');
  await expectText(page, '.roster').toBe('Bo 100');
  await playRoute(bo, 'classic', 'Bo', FATAL_ROUTE);
  await expectText(page, '.news').toContain('Bo died');
  await playRoute(server.player(), 'classic', 'Cy', 'SSESE');
  await expectText(page, '.news').toContain('Cy set the record');
  const news = await page.locator('.news').boundingBox();
  expect(news.y + news.height).toBeLessThanOrEqual(568);
});

test('a double tap on the last move does not start a new run, and the next run has the player’s new name', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/m/classic', { screen: 'phone' });
  await enterMazeOnPage(page, 'Ada');
  await walkRouteOnPage(page, BEST_ROUTE.slice(0, -1));
  // A long guard, so that the second tap is within it on the slowest machine.
  await page.evaluate(() => document.documentElement.style.setProperty('--tap-guard', '60000'));
  await press(page, 'west, door');
  const replayButton = page.getByRole('button', { name: 'Play again' });
  const { x, y } = await replayButton.boundingBox();
  await page.mouse.click(x + 20, y + 20);
  await server.player({ token: await readPageToken(page) }).send('player.rename', { name: 'Adele' });
  await page.reload();
  await expect.poll(() => page.evaluate(() => Object.values(localStorage))).toContain('Adele');
  await expectText(page, '.ending').toContain('144 score');

  const spectator = server.player();
  await spectator.send('maze.look', { maze: 'classic' });
  await replayButton.press('Enter');
  await expect.poll(() => spectator.picture('classic')?.players.map(({ name }) => name)).toEqual(['Adele']);
});
