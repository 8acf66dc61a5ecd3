import { expect, test } from 'vitest';
import { enterMazeOnPage, getRoomButton, publishHall, walkRouteOnPage } from '../support/maze-page.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();

async function enterHall(roomOverrides) {
  const server = await startServer(emptyStore());
  const maze = await publishHall(server.player(), roomOverrides);
  const page = await visit(server, `/m/${maze}`, { screen: 'phone', hasTouch: true });
  await enterMazeOnPage(page, 'Ada');
  return page;
}

test('a tap on a given clue highlights its region, and only the button walks into its room', async () => {
  const page = await enterHall({ 1: { given: true, region: 'column' } });
  await getRoomButton(page, 1, 2).tap();
  await expectText(page, '.map-notice').toBe('1 trap in this column. The room itself is not counted. Walk here');
  const transforms = await page
    .locator('.highlight rect')
    .evaluateAll((rooms) => rooms.map((room) => room.getAttribute('transform')));
  expect(transforms).toEqual(['translate(150,150)', 'translate(150,250)']);
  await getRoomButton(page, 1, 2).tap();
  await page.locator('.highlight').waitFor({ state: 'detached' });
  await getRoomButton(page, 1, 2).tap();
  await expectText(page, '.vitals').toBe('100');
  await press(page, 'Walk here');
  await expectText(page, '.vitals').toBe('98');
});

test('a double tap on a direction enters one room, before or after the answer', async () => {
  const page = await enterHall();
  const southButton = page.getByRole('button', { name: 'south, door' });
  // A long interval keeps every tap within it on a slow machine.
  await page.evaluate(() => document.documentElement.style.setProperty('--tap-guard', '60000'));
  await southButton.dblclick();
  await expectText(page, '.vitals').toBe('98');
  await southButton.click();
  await walkRouteOnPage(page, 'E');
  await getRoomButton(page, 2, 2)
    .and(page.getByRole('button', { name: 'You are here' }))
    .waitFor();
  await expectText(page, '.vitals').toBe('96');
});

test('a long press marks a room once and does not walk, with or without a context menu event', async () => {
  const page = await enterHall();
  for (const [row, column, lastEvent] of [
    [1, 2, 'click'],
    [2, 1, 'contextmenu'],
  ]) {
    const room = getRoomButton(page, row, column);
    await room.dispatchEvent('pointerdown', { pointerType: 'touch', button: 0 });
    await expect.poll(() => room.getAttribute('aria-label')).toContain('Marked as a trap.');
    await room.dispatchEvent('pointerup');
    await room.dispatchEvent(lastEvent);
    expect(await room.getAttribute('aria-label')).toContain('Unexplored. Marked as a trap.');
  }
  expect(await page.locator('.map-notice .problem').count()).toBe(0);
});

test('a fatal step needs a second press, its death is reviewed at once, and the next life starts with the walk tool', async () => {
  const page = await enterHall({ 6: { penalty: 97 } });
  await walkRouteOnPage(page, 'SS');
  await press(page, 'Mark as trap');
  await walkRouteOnPage(page, 'N');
  await expectText(page, '.map-notice').toBe('That would kill you. Press again to go.');
  await expectText(page, '.vitals').toBe('1');
  await walkRouteOnPage(page, 'N');
  await expectText(page, '.ending').toContain('You died');
  await expectText(page, '.review-text').toMatch(
    /^Step 2: a trap .*The clues showed that trap\..* this room is a trap\.$/,
  );
  expect(await page.locator('.clue-label').count()).toBe(2);
  await press(page, 'Try again');
  await page.getByRole('button', { name: 'Walk', pressed: true }).waitFor();
});

test('marks from two tabs are merged and appear in both', async () => {
  const firstTab = await enterHall();
  const secondTab = await firstTab.context().newPage();
  await secondTab.goto(firstTab.url());
  for (const [tab, column] of [
    [secondTab, 1],
    [firstTab, 2],
  ]) {
    await getRoomButton(tab, 3, column).click({ button: 'right' });
    for (const page of [firstTab, secondTab]) await expect.poll(() => page.locator('.as-trap').count()).toBe(column);
  }
});

test('a walk through a dark room stops at a wall', async () => {
  const page = await enterHall({ 1: { doors: ['S', 'W'] }, 2: { doors: ['S'], dark: true } });
  await walkRouteOnPage(page, 'ESEN');
  await expectText(page, '.vitals').toBe('92');
  await getRoomButton(page, 1, 1).tap();
  await press(page, 'Walk here');
  await page.getByRole('button', { name: /You are here.*Walls: west/ }).waitFor();
  await walkRouteOnPage(page, 'S');
  await expectText(page, '.vitals').toBe('88');
});
