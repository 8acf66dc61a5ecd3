import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { runMazemind, toStoreArgs } from '../support/executable.ts';
import { BEST_ROUTE, enterMazeOnPage, FATAL_ROUTE, playRoute, walkRouteOnPage } from '../support/maze-page.ts';
import { readRoute } from '../support/players.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, getLastAnnouncement, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();

test('the maze can be played by keyboard alone, with nothing but what is announced', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/m/classic');
  const expectAnnouncement = () => expect.poll(() => getLastAnnouncement(page));
  const pressKeys = async (...keys) => {
    const before = await getLastAnnouncement(page);
    for (const key of keys) await page.keyboard.press(key);
    await expectAnnouncement().not.toBe(before);
    return getLastAnnouncement(page);
  };
  await page.getByLabel('Your name').waitFor();
  expect(await pressKeys('Tab', ...'News', 'Enter')).toMatch(
    /^Health 100\. The gate .* Walls hurt\. Doors: east and south\.$/,
  );
  expect(await pressKeys('n')).toBe('You hit a wall to the north and lost 3. Health 97. Doors: east and south.');

  await playRoute(server.player(), 'classic', 'Bo', FATAL_ROUTE);
  await expectText(page, '.feed').toBe('Bo died');
  await expectAnnouncement().toMatch(/^You hit a wall/);

  expect(await pressKeys('ArrowRight')).toMatch(/^You went east and lost 6\. Health 91\. Four hundred bats/);
  await pressKeys('E');
  expect(await pressKeys('s')).toMatch(
    /^You went south and gained 12\. Health 89\..* Doors: north, east, south and west\.$/,
  );
  for (const key of 'ss') await pressKeys(key);
  expect(await pressKeys('s')).toBe('That would kill you. Press again to go.');
  expect(await pressKeys('s')).toMatch(/You died\.$/);
  await page.locator('button:focus', { hasText: 'Try again' }).waitFor();
  expect(await pressKeys('Enter')).toMatch(/^Health 100\./);
  for (const key of BEST_ROUTE) await pressKeys(key);
  await expectAnnouncement().toMatch(/You found the treasure! Score 144\.$/);
  expect((await server.json('/api/mazes/classic/board')).highScore).toEqual({ name: 'News', score: 144 });
});

test('a held key moves once, and damage, healing and a wall each look different', async () => {
  const page = await visit(await startServer(emptyStore()), '/m/classic', { reducedMotion: 'no-preference' });
  await enterMazeOnPage(page, 'Ada');
  const expectEffect = (effect) => expect.poll(() => page.locator(`.playfield.${effect} .effect-text`).textContent());
  for (let repeats = 0; repeats < 4; repeats++) await page.keyboard.down('ArrowRight');
  await page.keyboard.up('ArrowRight');
  await expectEffect('hurt').toBe('−6');
  await walkRouteOnPage(page, 'N');
  await expectEffect('wall').toBe('Thud!');
  await walkRouteOnPage(page, 'ES');
  await expectEffect('heal').toBe('+12');
  await expectText(page, '.vitals').toBe('86');

  await page.emulateMedia({ reducedMotion: 'reduce' });
  await walkRouteOnPage(page, 'S');
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
});

test('the maze of the day is one tap away, giving up costs a life, and a pasted result leads back to it', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/', { screen: 'phone' });
  await press(page, 'Play today’s maze');
  const pad = await page.locator('.pad').boundingBox();
  expect(pad.y + pad.height).toBeLessThanOrEqual(740);
  await expectText(page, '.room-card').toMatch(/free this once.*Walls hurt/i);
  await press(page, 'How to play');
  await expectText(page, 'dialog').toContain('a second browser can scout');
  await press(page, 'Close');
  await press(page, 'Give up');
  await press(page, 'Use a life');
  await enterMazeOnPage(page, 'Ada');
  await expectText(page, '.life').toBe('Life 2');
  const maze = page.url().split('/').at(-1);
  await walkRouteOnPage(page, await readRoute(server, maze));
  const [{ score, points }] = (await server.json(`/api/mazes/${maze}/board`)).rows;
  await expectText(page, '.sum').toMatch(
    new RegExp(`${score} score (× .* lucky guess(es)? )?÷ 2 lives = ${points} points$`),
  );
  await press(page, 'Copy my result');

  await expectText(page, '.ending').not.toContain('A perfect run');

  await press(page, 'Mazemind');
  await page.getByLabel('Code or link').press('ControlOrMeta+v');
  expect(await page.getByLabel('Code or link').inputValue()).toContain(`🏆 ${points} points · 2 lives`);
  await press(page, 'Join');
  await expectText(page, '.ending').toMatch(/The best possible is \d+\./);
  await press(page, 'Easy');
  await page.waitForURL(/\/m\/M\w{12}$/);
  await page.getByLabel('Your name').waitFor();
});

test('hostile and right-to-left names stay text, a removed one leaves open pages, and namesakes are told apart', async () => {
  const store = emptyStore();
  const server = await startServer(store);
  const [markup, hebrew] = ['<img src=x onerror=a()>', 'נועה 7!'];
  const sams = [server.player(), server.player()];
  for (const sam of sams) await playRoute(sam, 'classic', 'Sam', '', '<script>a()</script>');
  const page = await visit(server, '/board/classic');
  await expectText(page, '.totals').toContain('2 inside');
  await playRoute(server.player(), 'classic', 'Rude', BEST_ROUTE);
  await expectText(page, '.feed').toContain('Rude won 144');
  await runMazemind(['remove', 'classic', 'Rude', ...toStoreArgs(store)]);
  await expectText(page, 'main').not.toContain('Rude');

  await playRoute(server.player(), 'classic', 'Unranked', FATAL_ROUTE);
  await expectText(page, '.feed').toContain('Unranked died');
  await runMazemind(['remove', 'classic', 'Unranked', ...toStoreArgs(store)]);
  await expectText(page, 'main').not.toContain('Unranked');

  await playRoute(server.player(), 'classic', markup, BEST_ROUTE);
  await playRoute(server.player(), 'classic', hebrew, 'SSESE');
  await expectText(page, '.rank-list').toBe(`1 ${markup} 144 2 ${hebrew} 108`);
  const [rank, name, score] = await page
    .locator('.rank-list li:last-child > *')
    .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().x));
  expect([rank < name, name < score]).toEqual([true, true]);
  expect(await page.locator('.rank-list bdi:dir(rtl)').allTextContents()).toEqual([hebrew]);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download CSV')]);
  expect(await readFile(await download.path(), 'utf8')).toContain(`2,${hebrew},108`);

  await press(page, 'Join in');
  await expectText(page, '.figures').toContain(`144 ${markup}`);
  await runMazemind(['remove', 'classic', markup, ...toStoreArgs(store)]);
  await expectText(page, '.figures').toContain(`108 ${hebrew}`);
  await enterMazeOnPage(page, 'Ada');
  for (const { playerId } of sams) {
    await expectText(page, '.roster').toContain(`Sam #${playerId.slice(0, 3)} 100 <script>a()</script>`);
  }
  expect(await page.locator('body img, body script').count()).toBe(0);
});

test('an author sees their plan only when they ask, with its dark rooms and the one-way doors into them', async () => {
  const server = await startServer(emptyStore());
  const author = server.player();
  const rooms = [
    { description: 'Porch', penalty: 1, doors: ['E'] },
    { description: 'Vault', penalty: 7, doors: [], treasure: 5, dark: true },
  ];
  const { maze } = await author.send('maze.create', { definition: { title: 'Mine', rows: 1, columns: 2, rooms } });
  const page = await visit(server, `/m/${maze.toLowerCase()}#player=${author.token}`);
  await expectText(page, 'h1').toBe('Mine');
  expect(await page.locator('.cost').count()).toBe(0);
  await press(page, 'Show my plan');
  await expect.poll(() => page.locator('.cost').allTextContents()).toEqual(['−1', '−7']);
  expect([await page.locator('.tile.dark').count(), await page.locator('.one-way').count()]).toEqual([1, 1]);
});

test('explorers are marked bots that go on after a refresh, stop by themselves, and are the same three each time', async () => {
  const server = await startServer(emptyStore());
  const spectator = server.player();
  await spectator.send('maze.look', { maze: 'classic' });
  const seenPlayers = new Set();
  spectator.on('picture', ({ players }) => players.map(({ playerId, bot }) => seenPlayers.add(`${playerId} ${bot}`)));
  const expectPlayerCount = () => expect.poll(() => spectator.picture('classic')?.players.length);
  const advanceClock = () => page.clock.fastForward(2500);

  const page = await visit(server, '/m/classic', { screen: 'phone', prepare: (device) => device.clock.install() });
  for (let session = 0; session < 2; session++) {
    await press(page, 'Send in explorers');
    await expectPlayerCount().toBe(3);
    const map = await page.locator('.map').boundingBox();
    expect([map.y > -1, map.y + map.height < 741]).toEqual([true, true]);
    await advanceClock();
    await expect.poll(() => spectator.picture('classic').players.some(({ position }) => position > 0)).toBe(true);
    if (session === 0) {
      await page.reload();
      await page.getByRole('button', { name: 'Explorers are inside' }).waitFor();
      await expectPlayerCount().toBe(3);
    }
    await page.clock.setSystemTime((await page.evaluate(() => Date.now())) + 100_000);
    await advanceClock();
    await expectPlayerCount().toBe(0);
    await page.getByRole('button', { name: 'Send in explorers' }).waitFor();
  }
  expect([...seenPlayers].map((entry) => entry.split(' ')[1])).toEqual(['true', 'true', 'true']);
});

test('the board stays with a maze while it is played, and then follows the play to the other', async () => {
  const server = await startServer(emptyStore());
  const [ada, bo] = [server.player(), server.player()];
  await playRoute(ada, 'classic', 'Ada');
  const board = await visit(server, '/board', { prepare: (device) => device.clock.install() });
  await expectText(board, '.roster').toBe('Ada 100');
  const { maze } = await playRoute(bo, 'daily', 'Bo');
  await expect.poll(() => bo.picture(maze)?.players).toHaveLength(1);
  await ada.send('maze.move', { maze: 'classic', direction: 'E' });
  await expectText(board, '.roster').toBe('Ada 94');

  const { health } = await bo.send('maze.move', { maze, direction: 'N' });
  await expect.poll(() => bo.picture(maze).players[0].health).toBe(health);
  await board.clock.fastForward(10_000);
  await expectText(board, '.roster').toBe('Ada 94');
  await board.clock.fastForward(11_000);
  await expectText(board, '.roster').toBe(`Bo ${health}`);
});
