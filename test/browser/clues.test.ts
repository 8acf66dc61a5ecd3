import { expect, test } from 'vitest';
import { createSeededRandom } from '../../shared/engine/random.ts';
import { DIRECTION_NAMES } from '../../shared/games/maze/direction.ts';
import { chooseDirection } from '../../shared/games/maze/explorer.ts';
import { checkScreen } from '../support/check-screen.ts';
import {
  enterMazeOnPage,
  getRoomButton,
  playRoute,
  playWithSkill,
  publishHall,
  readMap,
  walkRouteOnPage,
} from '../support/maze-page.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, getLastAnnouncement, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();
const SMALLEST_PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true };
const DAY_MS = 86_400_000;

/** Makes the move that the map's accessible labels justify. */
async function takeReasonedStep(page) {
  const direction = chooseDirection(await readMap(page), () => 0.5);
  await page.locator('.pad').getByRole('button', { name: DIRECTION_NAMES[direction] }).tap();
  await page.locator('.pad .pressed').waitFor({ state: 'detached' });
}

test('a newcomer takes the guided maze, solves Sunday’s on a phone with one hint, and no guesser among 200 is first', async () => {
  const server = await startServer(emptyStore());
  const daysToSunday = 7 - new Date(server.now()).getUTCDay();
  await server.advanceTime(daysToSunday * DAY_MS - (server.now() % DAY_MS) + DAY_MS / 2);
  const random = createSeededRandom('a mixed crowd');
  const playScripted = async (_, index) => {
    const player = server.player();
    await playWithSkill(player, 'daily', `Player ${index}`, index / 200, random);
    player.close();
  };
  await Promise.all(Array.from({ length: 200 }, playScripted));

  const page = await visit(server, '/m/daily', SMALLEST_PHONE);
  const enterButton = await page.getByRole('button', { name: 'Enter the maze' }).boundingBox();
  expect(enterButton.y + enterButton.height).toBeLessThanOrEqual(568);
  await expectText(page, '.easy-offer').toBe('Today’s level: Expert Try an easy maze');
  await press(page, 'New here? Learn the clues');
  await getRoomButton(page, 1, 2).tap();
  await expectText(page, '.advice').toContain('A wide one counts its row');
  await getRoomButton(page, 1, 2).tap();
  await expectText(page, '.map-notice').toBe('1 trap in this row.');
  await press(page, 'Mark as trap');
  await getRoomButton(page, 1, 3).tap();
  await page.getByRole('button', { name: 'Walk', exact: true }).tap();
  await getRoomButton(page, 2, 2).tap();
  await expectText(page, '.advice').toContain('The tall 1 puts that one in its column');
  await checkScreen(page, 'tutorial');
  await getRoomButton(page, 3, 2).tap();
  await getRoomButton(page, 2, 3).tap();
  await press(page, 'I am ready');

  await enterMazeOnPage(page, 'Newcomer');
  await page.getByRole('button', { name: 'Invite friends' }).waitFor();
  await expectText(page, '.map-notice').toContain('each lucky guess or hint costs 25% of your points');
  await expectText(page, 'main').not.toMatch(/New here|explorers|second player|Watch the board/);
  expect(await page.locator('.graves').count()).toBe(0);
  const [pad, clue] = await Promise.all(
    ['.pad', '.clue-traps'].map((selector) => page.locator(selector).first().boundingBox()),
  );
  expect(pad.y + pad.height).toBeLessThanOrEqual(568);
  expect(Math.min(clue.width, clue.height)).toBeGreaterThan(20);

  await takeReasonedStep(page);
  await press(page, 'Hint');
  await press(page, 'Take a hint');
  await expectText(page, '.points-factor').toBe('×0.75');
  await press(page, 'Show the room');
  await page.getByRole('button', { name: 'Marked as safe.' }).waitFor();
  await checkScreen(page, 'hint');
  while (await page.locator('.in-room').isVisible()) await takeReasonedStep(page);

  const pages = await Promise.all(
    [0, 100, 200].map((offset) => server.json(`/api/mazes/daily/board?offset=${offset}`)),
  );
  const { maze, total } = pages[0];
  const rows = pages.flatMap((boardPage) => boardPage.rows);
  const { rank, score, points, ...counts } = rows.find(({ name }) => name === 'Newcomer');
  const percentile = Math.floor((100 * rows.filter((row) => row.points < points).length) / (total - 1));
  expect(counts).toMatchObject({ lives: 1, guessCount: 0, hintCount: 1 });
  expect(rows[0].guessCount).toBe(0);
  expect(await page.locator('.tile.trap').count()).toBe(0);
  await expectText(page, '.sum').toContain(`${score} score × 0.75 1 hint = ${points} points`);
  await expectText(page, '.standing').toMatch(
    new RegExp(`^Place ${rank}\\w\\w of ${total} Better than ${percentile}% Time`),
  );
  await expectText(page, '.review h2').toBe('Review: no needless risks');
  await expectText(page, '.copy p').toMatch(
    new RegExp(
      `^Mazemind ${maze.slice(6)} · Expert [🟩💡]+ 🏆 ${points} points · 1 life · \\d+:\\d\\d Better than ${percentile}% \\S+/m/daily$`,
      'u',
    ),
  );
  const firstButton = page.locator('.run button:not(.help)').first();
  expect(await firstButton.innerText()).toBe('Next maze: Expert');
  const [map, nextButton] = await Promise.all([page.locator('.map').boundingBox(), firstButton.boundingBox()]);
  expect(map.y).toBeLessThan(nextButton.y);
  await checkScreen(page, 'result');

  const factCounts = [];
  for (const [index, button] of (await page.locator('.review-steps button').all()).entries()) {
    await button.tap();
    await expectText(page, '.review-text').toMatch(new RegExp(`^Step ${index + 1}: proved .* is safe\\.$`));
    factCounts.push(await page.locator('.proof-text li').count());
  }
  expect(factCounts.filter((count) => count > 1).length).toBeGreaterThanOrEqual(3);
  await checkScreen(page, 'review-step');

  await press(page, 'Watch the board');
  await expectText(page, '.more-rows').toBe(`${total - 12} more`);
  expect(await page.locator('.feed li').count()).toBe(5);
  await checkScreen(page, 'board-daily');
  for (const rowCount of [112, 212].filter((length) => length - 100 < total)) {
    await page.locator('button.more-rows').click();
    await expect.poll(() => page.locator('.rank-list li').count()).toBe(Math.min(rowCount, total));
  }
  expect(await page.locator('.rank-list li > b').allTextContents()).toEqual(rows.map((row) => `${row.points}`));
  await expectText(page, '.rank-list li:has-text("Newcomer")').toContain('1 hint');
  expect(new Set(rows.map((row) => row.points)).size).toBeGreaterThan(10);
}, 180_000);

test('marks survive a refresh, a tap never walks into one unasked, and the review shows the safe room', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, `/m/${await publishHall(server.player())}`, {
    prepare: (device) => device.clock.install(),
  });
  await enterMazeOnPage(page, 'Ada');
  await getRoomButton(page, 3, 3).click();
  await expectText(page, '.map-notice').toBe('You know of no door into that room.');
  await getRoomButton(page, 2, 1).click();
  await expectText(page, '.clue-legend').toMatch(/2 traps around this room\. 3 Treasure 3 away\.$/);
  await getRoomButton(page, 3, 1).click({ button: 'right' });
  await press(page, 'Mark as safe');
  await getRoomButton(page, 2, 2).click();
  await page.reload();
  await page.getByRole('button', { name: 'Row 2, column 2. Unexplored. Marked as safe.' }).waitFor();

  await getRoomButton(page, 1, 2).click();
  await expectText(page, '.vitals').toBe('94');
  await getRoomButton(page, 3, 1).click();
  await expectText(page, '.map-notice').toBe('That room is marked as a trap. Press again to go.');
  await expectText(page, '.vitals').toBe('94');
  await checkScreen(page, 'clues', { switchesLanguage: false });
  await page.clock.fastForward(500);
  await getRoomButton(page, 3, 1).click();
  await expectText(page, '.vitals').toBe('40');

  await walkRouteOnPage(page, 'NEES');
  await expectText(page, '.review h2').toBe('Review: 1 needless risk');
  await page.reload();
  await press(page, 'Step 3: a trap');
  await expectText(page, '.review-text').toMatch(
    /You stepped into row 3, column 1\. The ticked room is row 2, column 2\. The clues showed that trap\. The ticked room was proved safe\. A .*Row 2, column 1\./,
  );
  expect([await page.locator('.map .clue-traps').count(), await page.locator('.of-clue').count()]).toEqual([3, 2]);
  await checkScreen(page, 'review');
});

test('a key that is pressed ahead of the answer stops short of a marked trap', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, `/m/${await publishHall(server.player())}`, SMALLEST_PHONE);
  await enterMazeOnPage(page, 'Ada');
  await page.locator('.run .tutorial-offer').waitFor();
  const pad = await page.locator('.pad').boundingBox();
  expect(pad.y + pad.height).toBeLessThanOrEqual(568);

  await getRoomButton(page, 3, 1).click({ button: 'right' });
  await page.getByRole('button', { name: 'Row 3, column 1. Unexplored. Marked as a trap.' }).waitFor();
  await page.locator('main').evaluate((main) => {
    for (const key of 'ss') main.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  });
  await expectText(page, '.map-notice').toBe('You stopped. That room is marked as a trap.');
  await expectText(page, '.vitals').toBe('98');
});

test('the bots’ board goes on past the rows that frames bring', async () => {
  const server = await startServer(emptyStore());
  const maze = await publishHall(server.player());
  const play = (_, index) => playRoute(server.player({ bot: true }), maze, `Bot ${index}`, 'EESS');
  await Promise.all(Array.from({ length: 23 }, play));
  const page = await visit(server, `/board/${maze}`);
  await press(page, '20 more');
  await expect.poll(() => page.locator('.rank-list li').count()).toBe(23);
});

test('the keyboard reads the map, marks it and walks it, on a Russian layout too', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, `/m/${await publishHall(server.player())}`);
  const expectAnnouncement = () => expect.poll(() => getLastAnnouncement(page));
  const getFocusedLabel = () => page.evaluate(() => document.activeElement.ariaLabel);
  const typeRussian = (key, code) => page.locator(':focus').dispatchEvent('keydown', { key, code });
  await enterMazeOnPage(page, 'Ada');
  await expectAnnouncement().toMatch(/This maze has 2 traps\..* 0 traps around this room\. Treasure 4 away\./);
  await typeRussian('ы', 'KeyS');
  await expectAnnouncement().toMatch(/^You went south and lost 2\..* 2 traps around this room\. Treasure 3 away\./);

  for (let tabCount = 0; tabCount < 2; tabCount++) await page.keyboard.press('Tab');
  expect(await getFocusedLabel()).toBe(
    'Row 2, column 1. You are here. 2 traps around this room. Treasure 3 away. This room takes 2. Doors: north, east and south.',
  );
  await page.keyboard.press('ArrowDown');
  await typeRussian('ч', 'KeyX');
  await expectAnnouncement().toBe('Row 3, column 1. Marked as a trap.');
  await page.keyboard.press('x');
  await expectAnnouncement().toBe('Row 3, column 1. Not marked.');
  for (const key of ['ArrowUp', 'ArrowUp', 'ArrowRight', 'o']) await page.keyboard.press(key);
  expect(await getFocusedLabel()).toBe('Row 1, column 2. Unexplored. Marked as safe.');
  await page.keyboard.press('Enter');
  await expectAnnouncement().toMatch(/^You went east and lost 2\. Health 94\..* Row 1, column 2\./);
});

test('a run that crosses midnight is told when it closes, and the day is then replayed and can be practised', async () => {
  const server = await startServer(emptyStore());
  await server.advanceTime(DAY_MS - (server.now() % DAY_MS) + DAY_MS / 2);
  const won = await playWithSkill(server.player(), 'daily', 'Bo', 0, createSeededRandom('Bo'));
  const page = await visit(server, '/m/daily');
  await enterMazeOnPage(page, 'Ada');
  expect(await page.locator('.closing-time').count()).toBe(0);

  await server.advanceTime(DAY_MS - (server.now() % DAY_MS) + 60_000);
  await page.reload();
  await expectText(page, '.closing-time').toMatch(/^A new day has begun\. This maze closes in 1[34]:\d\d\.$/);

  await server.advanceTime(DAY_MS / 24);
  await expectText(page, 'main').toContain('This maze has closed.');
  await press(page, 'Next step');
  await expectText(page, '.proof-stepper').toMatch(/Step 2 of \d+ .* is safe\.$/);
  await checkScreen(page, 'closed-maze');
  const board = await visit(server, '/board/daily');
  await expectText(board, '.replay p').toContain(`YESTERDAY’S MAZE · 1ST Bo ${won.you.best.points} points`);
  await checkScreen(board, 'board-replay');
  await playRoute(server.player(), 'daily', 'Cy');
  await expectText(board, '.contest .roster').toBe('Cy 100');
  expect(await board.locator('.map').count()).toBe(0);

  await press(page, 'Play for practice');
  await page.waitForURL(/\/m\/M\w{12}$/);
  await expectText(page, '.run h1').toBe(won.title);
  expect(await page.locator('.clue-treasure').count()).toBe(1);
});

test('those who are inside a maze, or watch its board, are told when it is withdrawn', async () => {
  const server = await startServer(emptyStore());
  const author = server.player();
  const maze = await publishHall(author);
  const [page, board] = await Promise.all([visit(server, `/m/${maze}`), visit(server, `/board/${maze}`)]);
  await enterMazeOnPage(page, 'Ada');
  await expectText(board, '.totals').toContain('1 inside');
  await author.send('maze.delete', { maze });
  for (const open of [page, board]) await expectText(open, 'h1').toBe('This maze has gone');
});
