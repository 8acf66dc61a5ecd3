import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BAD_FILES, createLarderFile, LARDER } from '../client/web/games/maze/editor/files.ts';
import { pageUrl } from '../support/browser.ts';
import { checkScreen } from '../support/check-screen.ts';
import { runMazemind } from '../support/executable.ts';
import { enterMazeOnPage, playRoute, walkRouteOnPage } from '../support/maze-page.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { blockStorage, expectText, getLastAnnouncement, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();

const expectValidation = (page) => expectText(page, '.editor-validation');
const createUpload = (buffer) => ({ name: 'maze.json', mimeType: 'text/plain', buffer });
const open = (page, buffer) => page.setInputFiles('[type=file]', createUpload(buffer));
const getField = (page, name) => page.getByRole('textbox', { name });

async function close(page) {
  await page.keyboard.press('Escape');
  await page.locator('dialog').waitFor({ state: 'detached' });
}

async function save(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save')]);
  return download.path();
}

test('a maze tapped out on a phone is judged as it is typed, and outlives a refresh and a smaller grid', async () => {
  const page = await visit(await startServer(emptyStore()), '/editor', { screen: 'phone', hasTouch: true });
  const tap = (name) => page.getByRole('button', { name }).tap();
  await expectValidation(page).toContain('No doors lead from the entrance to the treasure in row 3, column 3.');
  await checkScreen(page, 'editor-blank');

  for (const door of ['1, column 1 east', '1, column 2 east', '1, column 3 south', '2, column 3 south'])
    await tap(door);
  await expectValidation(page).toBe('It can be won. Best score: 180 4 moves: east ×2, south ×2.');
  expect(await page.locator('.route-line').getAttribute('points')).toBe('50,50 150,50 250,50 250,150 250,250');
  await tap('1, column 2 east: both ways');
  await tap('1, column 2 east: way out only');
  await expectValidation(page).toContain('No doors lead');
  await tap('Undo');
  await tap('Undo');
  await page.reload();
  await tap('Redo');
  await page.getByRole('button', { name: '1, column 2 east: way out only' }).waitFor();

  await expectText(page, '.editor-room-form').toContain(
    'Starting here changes nothing. A player who comes back loses 5',
  );
  await tap('Room in row 1, column 2');
  const fields = await page.locator('.editor-fields').boundingBox();
  expect(fields.y + fields.height).toBeLessThanOrEqual(page.viewportSize().height);
  await getField(page, 'What players find here').fill('Bees.');
  for (const typed of ['', '-', '101']) {
    await getField(page, 'Health it takes').fill('90');
    await expectValidation(page).toContain('dies in row 2, column 3');
    await getField(page, 'Health it takes').fill(typed);
    await expectValidation(page).toContain('In row 1, column 2: A room takes or gives a whole number from 0 to 100.');
  }
  await checkScreen(page, 'editor-mistyped');
  await tap('Publish');
  await expectText(page, 'dialog').toMatch(/Not ready yet.*A room takes/);
  await close(page);
  await getField(page, 'Health it takes').fill('-20');
  await expectText(page, '.editor-room-form').toContain('loses 20 health');
  await page.getByRole('checkbox', { name: 'Heals' }).tap();
  await expectText(page, '.editor-room-form').toContain('gains 20 health');

  await page.getByLabel('Rows').selectOption('16');
  await expectText(page, 'main').toContain('16 × 1 makes 16 rooms, of 16 at most. 4 rooms set aside');
  await page.reload();
  await page.getByLabel('Columns').selectOption('16');
  await checkScreen(page, 'editor-corridor');
  await page.getByLabel('Rows').selectOption('4');
  await expectValidation(page).toContain('Best score: 185');
  await tap('Room in row 1, column 2');
  await expect.poll(() => getField(page, 'What players find here').inputValue()).toBe('Bees.');
});

test('files open and save whole, a bad one leaves the draft alone, and a second tab keeps up', async () => {
  const page = await visit(await startServer(emptyStore()), '/editor');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Open')]);
  await chooser.setFiles(createUpload(createLarderFile({}, { penalty: 100 })));
  await expectValidation(page).toContain('too deadly');
  const unfinished = readFileSync(await save(page));
  await open(page, Buffer.from(`\ufeff${createLarderFile().toString().replaceAll('\n', '\r\n')}`));
  await expectValidation(page).toContain('Best score: 85');

  for (const [kind, bytes, fault] of BAD_FILES) {
    await open(page, bytes);
    await expectText(page, 'dialog').toContain(fault);
    if (kind === 'some other JSON') await checkScreen(page, 'editor-bad-file');
    await close(page);
  }
  const saved = await save(page);
  expect(JSON.parse(readFileSync(saved, 'utf8'))).toEqual(LARDER);
  expect(JSON.parse((await runMazemind(['check', saved, '--json'])).stdout)).toMatchObject({ ok: true, bestScore: 85 });

  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await press(tab, 'New');
  await checkScreen(tab, 'editor-new');
  await press(tab, 'Devious');
  await expectText(page, 'main').toContain('4 × 4 makes 16 rooms');
  await tab.close();
  await expectValidation(page).toMatch(/It is fair\. The clues lead past its \d traps/);
  await checkScreen(page, 'editor-generated');
  await press(page, 'Undo');
  await expectValidation(page).toContain('Best score: 85');
  await open(page, unfinished);
  await expectValidation(page).toContain('too deadly');
  await page.locator('.editor-list').getByRole('button', { name: 'The larder' }).first().click();
  await expectValidation(page).toContain('Best score: 85');

  await page.getByRole('checkbox', { name: 'Clues' }).check();
  await press(page, 'Room in row 1, column 2');
  await getField(page, 'Health it takes').fill('40');
  await expectValidation(page).toContain('It is not fair. A player has to guess');
  await expectText(page, '.editor-room .guess').toBe('? ?');
  await page.getByRole('button', { name: '1 trap around it, 2 from the treasure' }).waitFor();
  await checkScreen(page, 'editor-unfair');
});

test('with keys alone and storage blocked, a maze is drawn and published once, and its link is played', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/editor', { prepare: blockStorage });
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  async function tabTo(control, key = 'Tab') {
    await control.waitFor();
    for (let left = 30; left > 0 && !(await control.evaluate((it) => it.matches(':focus'))); left--) await keys(key);
  }
  async function publish() {
    await tabTo(page.locator('.primary'));
    await keys('Enter');
    return page.locator('dialog .copy p').textContent();
  }

  await tabTo(page.getByRole('button', { name: 'Room in row 1, column 1' }));
  await keys('n');
  expect(await getLastAnnouncement(page)).toBe('That is the outer wall.');
  await keys('e', 'ArrowRight', 'd', 's', 's');
  expect(await getLastAnnouncement(page)).toBe('south: way out only');
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe(
    'Room in row 1, column 2; dark; takes 5; south: way out only; west: both ways',
  );
  await keys('ArrowDown', 't', 'Tab', '1', '2');
  await expectValidation(page).toContain('Best score: 183');
  await keys('Control+z');
  await expectValidation(page).toContain('Best score: 190');
  await keys('Control+Shift+Z');

  const link = await publish();
  await page.locator('dialog .qr').waitFor();
  await checkScreen(page, 'editor-published');
  await close(page);
  expect(await publish()).toBe(link);
  await close(page);

  await tabTo(page.getByRole('checkbox', { name: 'Clues' }), 'Shift+Tab');
  await keys('Space');
  await tabTo(getField(page, 'Title'), 'Shift+Tab');
  await page.keyboard.type('مَتاهة '.repeat(10));
  expect(await publish()).not.toBe(link);
  await close(page);
  expect(await page.locator('.editor-list li').count()).toBe(2);
  await checkScreen(page, 'editor-links');
  await tabTo(page.getByRole('button', { name: 'My maze' }));
  await keys('Enter');
  await expectText(page, 'dialog .copy p').toBe(link);

  const friend = await visit(server, link, { screen: 'phone' });
  await enterMazeOnPage(friend, 'Ada');
  await walkRouteOnPage(friend, 'ES');
  await expectText(friend, 'main').toContain('183');
  expect((await server.json(`/api/mazes/${link.split('/').at(-1)}/board`)).highScore).toMatchObject({ score: 183 });
});

test('on another device an author reopens a maze, corrects it under the same link and board, and withdraws it', async () => {
  const server = await startServer(emptyStore());
  const [author, friend] = [server.player(), server.player()];
  const { maze } = await author.send('maze.create', { definition: LARDER });
  await playRoute(friend, maze, 'Ada', 'SE');
  const page = await visit(server, `/editor#player=${author.token}`);
  await getField(page, 'Title').fill('Half done');
  await press(page, 'The larder');
  await press(page, 'Edit it');
  await expectValidation(page).toContain('Best score: 85');
  await expectText(page, '[aria-label^="Other drawings"]').toContain('Half done');

  await getField(page, 'Title').fill('The pantry');
  await press(page, 'Publish the corrections');
  await expectText(page, 'dialog .copy p').toBe(pageUrl(server, `/m/${maze}`));
  expect(await friend.send('maze.look', { maze })).toMatchObject({ title: 'The pantry', highScore: { score: 85 } });
  const stranger = await visit(server, `/editor/${maze}`);
  await expectText(stranger, 'h1').toBe('This maze is someone else’s');

  await press(page, 'Withdraw');
  await press(page, 'Withdraw it');
  await expectText(page, '.primary').toBe('Publish');
  expect(await getField(page, 'Title').inputValue()).toBe('The pantry');
  await expect(friend.send('maze.look', { maze })).rejects.toMatchObject({ code: 'not_found' });
});

test('a stale drawing does not undo a correction from another device, and leads to the latest version', async () => {
  const server = await startServer(emptyStore());
  const author = server.player();
  const { maze } = await author.send('maze.create', { definition: LARDER });
  const page = await visit(server, `/editor/${maze}#player=${author.token}`);
  await getField(page, 'What players read').fill('Stale edit');
  await page.getByRole('button', { name: 'Publish the corrections' }).waitFor();
  await author.send('maze.revise', { maze, definition: { ...LARDER, title: 'The pantry' }, revision: 0 });
  // The page may already have received the new revision.
  await page.locator('main .primary').evaluate((control) => control.matches('button') && control.click());
  await expectText(page, 'main').toContain('has been corrected since you opened this drawing');
  expect((await author.send('maze.look', { maze })).title).toBe('The pantry');

  await page.reload();
  await press(page, 'Open the latest version');
  await expect.poll(() => getField(page, 'Title').inputValue()).toBe('The pantry');
  await getField(page, 'What players read').fill('Fresh edit');
  await press(page, 'Publish the corrections');
  await page.locator('dialog .copy').waitFor();
  expect(await author.send('maze.look', { maze })).toMatchObject({ title: 'The pantry', description: 'Fresh edit' });
});

test('regions and given clues are edited and saved, on a server that offers no publishing', async () => {
  const page = await visit(await startServer(emptyStore(), { publishing: false }), '/editor');
  await expectText(page, 'main').toContain('This server does not publish mazes.');
  expect(await page.getByRole('button', { name: 'Publish' }).count()).toBe(0);

  const rooms = LARDER.rooms.with(1, { ...LARDER.rooms[1], penalty: 40 });
  await open(page, createLarderFile({ clues: true, rooms }));
  await expectValidation(page).toContain('It is not fair.');
  await page.getByLabel('Where its clue counts traps').selectOption('row');
  await expectValidation(page).toMatch(/It is fair\..*Depth 0: one clue at a time is enough\./);
  await page.getByRole('checkbox', { name: 'Given' }).check();
  await page.getByRole('button', { name: '1 trap in its row, 2 from the treasure; given clue' }).waitFor();
  expect(JSON.parse(readFileSync(await save(page), 'utf8')).rooms[0]).toMatchObject({ region: 'row', given: true });
});
