import { expect, test } from 'vitest';
import { LARDER } from '../client/web/games/maze/editor/files.ts';
import { pageUrl } from '../support/browser.ts';
import { checkScreen } from '../support/check-screen.ts';
import {
  BEST_ROUTE,
  enterMazeOnPage,
  FATAL_ROUTE,
  playRoute,
  readPageToken,
  walkRouteOnPage,
} from '../support/maze-page.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { blockStorage, expectText, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();

test('a refresh or another tab never doubles a move or a player', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/m/classic');
  await enterMazeOnPage(page, 'Ada');
  await walkRouteOnPage(page, 'E');
  await page.reload();
  await expectText(page, '.vitals').toBe('94');

  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await expectText(tab, '.vitals').toBe('94');
  await walkRouteOnPage(page, 'E');
  await walkRouteOnPage(tab, 'E');
  await expectText(tab, '.run').toContain('You had moved in another tab.');
  await expectText(tab, '.vitals').toBe('80');

  await walkRouteOnPage(tab, 'S');
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await expectText(page, '.vitals').toBe('92');
  const ada = server.player({ token: await readPageToken(page) });
  expect((await ada.send('maze.look', { maze: 'classic' })).you).toMatchObject({ lives: 1, moves: 3 });
  await expect.poll(() => ada.picture('classic')?.players.length).toBe(1);
});

test('a second player has a tab of their own, which survives its refresh', async () => {
  const page = await visit(await startServer(emptyStore()), '/m/classic');
  await enterMazeOnPage(page, 'Ada');
  const [second] = await Promise.all([page.context().waitForEvent('page'), press(page, 'Open a second player')]);
  await enterMazeOnPage(second, 'Bo');
  await walkRouteOnPage(second, 'N');
  await second.reload();
  await expectText(second, '.vitals').toBe('97');
  await expectText(page, '.roster').toBe('Bo 97');

  await press(page, 'Give up');
  expect(await page.getByLabel('Your name').inputValue()).toBe('Ada');
});

test('a private link is shown only when asked for, and goes on with the run on a new device', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/m/classic');
  await enterMazeOnPage(page, 'Ada');
  await walkRouteOnPage(page, 'E');
  await press(page, 'Your player');
  await page.getByRole('dialog').waitFor();
  expect(await page.content()).not.toContain(await readPageToken(page));
  await press(page, 'Continue on another device');

  const phone = await visit(server, await page.locator('dialog .copy p').textContent());
  expect(phone.url()).toBe(page.url());
  await phone.reload();
  await expectText(phone, '.vitals').toBe('94');
});

test('a private link replaces a device’s player only if they say so', async () => {
  const server = await startServer(emptyStore());
  const ada = server.player();
  await playRoute(ada, 'classic', 'Ada', 'E');
  const link = pageUrl(server, `/m/classic#player=${ada.token}`);
  const page = await visit(server, '/m/classic');
  await enterMazeOnPage(page, 'Bo');
  const own = await readPageToken(page);

  await page.goto(link.slice(0, -2));
  await expectText(page, 'dialog').toContain('not whole');
  await page.goto(link);
  await expectText(page, 'dialog').toContain('different player');
  await expectText(page, '.vitals').toBe('100');
  await checkScreen(page, 'offered-player');
  await press(page, 'Continue in this tab only');
  await page.locator('.vitals', { hasText: '94' }).waitFor();
  expect([await readPageToken(page), page.url()]).toEqual([own, pageUrl(server, '/m/classic')]);

  const tab = await page.context().newPage();
  await tab.goto(pageUrl(server, '/'));
  await tab.getByLabel('Code or link').fill(link);
  await press(tab, 'Join');
  await press(tab, 'Continue on this device');
  await tab.locator('.vitals', { hasText: '94' }).waitFor();
  expect(await readPageToken(tab)).toBe(ada.token);
  await press(tab, 'Your player');
  await tab.getByRole('button', { name: 'Back to Bo' }).waitFor();
});

const expectNameInMenu = (page) => expect.poll(() => page.getByRole('dialog').getByLabel('Your name').inputValue());

test('a name is the same on every device, and the next life is played under a new one', async () => {
  const server = await startServer(emptyStore());
  const ada = server.player();
  await playRoute(ada, 'classic', 'Ada', FATAL_ROUTE, 'Tall');
  const phone = await visit(server, `/m/classic#player=${ada.token}`, { screen: 'phone' });
  await press(phone, 'Your player');
  await expectNameInMenu(phone).toBe('Ada');
  await checkScreen(phone, 'menu');
  await phone.getByRole('dialog').getByLabel('Your name').fill('Countess');
  await press(phone, 'Save');
  await phone.getByRole('button', { name: 'Save' }).waitFor({ state: 'detached' });
  await press(phone, 'Close');
  await press(phone, 'Try again');
  await expect.poll(() => ada.picture('classic').players).toMatchObject([{ name: 'Countess', description: 'Tall' }]);

  await ada.send('player.rename', { name: 'Lovelace' });
  await phone.evaluate(() => dispatchEvent(new Event('focus')));
  await press(phone, 'Your player');
  await expectNameInMenu(phone).toBe('Lovelace');
});

test('on a shared computer each person has their own player, in every tab, and can come back to it', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/m/classic');
  await enterMazeOnPage(page, 'Ada');
  await walkRouteOnPage(page, 'E');
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await expectText(tab, '.vitals').toContain('94');

  await press(page, 'Your player');
  await Promise.all([page.waitForEvent('load'), tab.waitForEvent('load'), press(page, 'New player')]);
  expect(await tab.getByLabel('Your name').inputValue()).not.toBe('Ada');
  await enterMazeOnPage(page, 'Bo');
  await press(page, 'Your player');
  await Promise.all([page.waitForEvent('load'), press(page, 'Back to Ada')]);
  await expectText(page, '.vitals').toContain('94');
  await press(page, 'Your player');
  await expectText(page, 'dialog').toContain('Back to Bo');
});

test('a browser that used the first release keeps its player, their name and the way back to their party', async () => {
  const server = await startServer(emptyStore());
  const host = server.player();
  const { party } = await host.send('party.create', {});
  const stored = { token: host.token, name: 'Ada', games: `/p/${party}` };
  const localStorage = Object.entries(stored).map(([key, value]) => ({ name: `mazemind.${key}`, value }));
  const storageState = { cookies: [], origins: [{ origin: pageUrl(server, ''), localStorage }] };
  const page = await visit(server, '/', { storageState });
  await press(page, `Return to your party ${party}`);
  await page.waitForURL(pageUrl(server, `/p/${party}`));
  await page.reload();
  await press(page, 'Your player');
  await expectNameInMenu(page).toBe('Ada');
});

test('a player with something to lose is asked once to save their link, and can have it all deleted', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/m/classic', { screen: 'phone' });
  await enterMazeOnPage(page, 'Ada');
  const ada = server.player({ token: await readPageToken(page) });
  const { maze } = await ada.send('maze.create', { definition: LARDER });
  await press(page, 'Mazemind');
  await expectText(page, '.player-notice').toContain('Keep your mazes.');
  await checkScreen(page, 'save-link');
  await press(page, 'Save my link');
  await expectText(page, 'dialog .copy p').toBe(pageUrl(server, `/#player=${ada.token}`));
  await press(page, 'Close');
  await page.reload();
  await press(page, 'Your player');
  await expectNameInMenu(page).toBe('Ada');
  expect(await page.locator('.player-notice').count()).toBe(0);

  await press(page, 'What is stored');
  await expectText(page, 'h1').toBe('What is stored');
  await checkScreen(page, 'privacy');
  await press(page, 'Delete my data');
  await checkScreen(page, 'delete');
  await Promise.all([page.waitForEvent('load'), press(page, 'Delete everything')]);
  await expectText(page, '.player-notice').toContain('Your data has been deleted.');
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toMatch(
    RegExp(`"Ada"|${ada.token}`),
  );
  expect((await ada.send('player.look', {})).name).toBeUndefined();
  await expect(server.player().send('maze.look', { maze })).rejects.toMatchObject({ code: 'not_found' });
});

test('neither blocked storage nor a refused maze of the day keeps one from playing', async () => {
  const misspellDaily = () => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
      send.call(this, text.replace('"daily"', '"MXXXXX"'));
    };
  };
  const prepare = (device) => Promise.all([blockStorage(device), device.addInitScript(misspellDaily)]);
  const page = await visit(await startServer(emptyStore()), '/', { prepare });
  await expectText(page, 'main').toContain('No maze of the day just now');
  await press(page, 'More games');
  await press(page, 'Play the classic');
  await enterMazeOnPage(page, 'Ada');
  await walkRouteOnPage(page, BEST_ROUTE);
  await press(page, 'Leave the maze');
  await expectText(page, '.figures').toContain('144 Ada');
  expect(await page.getByLabel('Your name').inputValue()).toBe('Ada');
});

test('with storage blocked, the player survives reloads and navigation, and is told that closing the tab loses them', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/games', { prepare: blockStorage, screen: 'phone' });
  await expectText(page, '.player-notice').toContain('Closing this tab loses your player');
  await checkScreen(page, 'blocked-storage');
  await press(page, 'No thanks');
  await press(page, 'Play the classic');
  await enterMazeOnPage(page, 'Ada');
  await walkRouteOnPage(page, 'E');
  await page.reload();
  await expectText(page, '.vitals').toContain('94');

  await page.goBack();
  await expectText(page, 'h1').toBe('More games');
  await page.reload();
  await press(page, 'Your player');
  await expectNameInMenu(page).toBe('Ada');
  expect(await page.locator('.player-notice').count()).toBe(0);
  expect(await page.evaluate(() => window.name + location.href)).toBe(pageUrl(server, '/games'));
});

async function switchPlayerTo(page, label) {
  await press(page, 'Your player');
  await Promise.all([page.waitForEvent('load'), press(page, label)]);
}

test('a drawing belongs to its player, who can be returned to without ever having typed a name', async () => {
  const page = await visit(await startServer(emptyStore()), '/editor');
  await page.getByLabel('Title').fill('Larder');
  const author = await readPageToken(page);

  await switchPlayerTo(page, 'New player');
  expect(await page.getByLabel('Title').inputValue()).toBe('My maze');
  await page.getByLabel('Title').fill('Cellar');
  expect(await page.locator('main').innerText()).not.toContain('Larder');

  await switchPlayerTo(page, 'Back to');
  expect([await readPageToken(page), await page.getByLabel('Title').inputValue()]).toEqual([author, 'Larder']);
});

test('what release 0.2 stored still opens: the shared drawing, and a player who had only a generated name', async () => {
  const server = await startServer(emptyStore());
  const [current, nameless] = [server.player().token, server.player().token];
  const draft = {
    title: 'Larder',
    description: '',
    rows: 1,
    columns: 2,
    rooms: {},
    worth: '1',
    chosen: { row: 0, column: 0 },
  };
  const stored = {
    token: current,
    'editor.draft': JSON.stringify({ draft }),
    [`player.${nameless}.made-up-name`]: 'Sly Owl',
  };
  const localStorage = Object.entries(stored).map(([key, value]) => ({ name: `mazemind.${key}`, value }));
  const page = await visit(server, '/editor', {
    storageState: { origins: [{ origin: pageUrl(server, ''), localStorage }] },
  });
  expect(await page.getByLabel('Title').inputValue()).toBe('Larder');
  await switchPlayerTo(page, 'Back to Sly Owl');
  expect([await readPageToken(page), await page.getByLabel('Title').inputValue()]).toEqual([nameless, 'My maze']);
});

test('"New player" in a second player’s tab leaves the first tab’s player alone, and strands nobody', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/m/classic');
  await enterMazeOnPage(page, 'Ada');
  const firstToken = await readPageToken(page);
  const [second] = await Promise.all([page.context().waitForEvent('page'), press(page, 'Open a second player')]);
  await enterMazeOnPage(second, 'Bo');
  await walkRouteOnPage(second, 'N');
  await switchPlayerTo(second, 'New player');
  expect(await second.getByLabel('Your name').inputValue()).not.toMatch(/^(Ada|Bo)$/);
  await second.close();

  expect(await readPageToken(page)).toBe(firstToken);
  await switchPlayerTo(page, /^Back to Bo$/);
  await expectText(page, '.vitals').toContain('97');
});

test('a device that was closed during "Delete my data" does not restore the name', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/m/classic');
  await enterMazeOnPage(page, 'Ada');
  const ada = server.player({ token: await readPageToken(page) });
  await page.goto('about:blank');
  await ada.send('player.forget', {});

  await page.goto(pageUrl(server, '/'));
  await press(page, 'Play today’s code');
  await expect.poll(async () => (await ada.send('player.look', {})).name).toMatch(/^\w+ \w+$/);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('"Ada"');
});

test('a device that is open during "Delete my data" drops the name', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/m/classic');
  await enterMazeOnPage(page, 'Ada');
  const ada = server.player({ token: await readPageToken(page) });
  await ada.send('player.forget', {});
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).not.toContain('"Ada"');
});

test('a name typed for a party is not used in public play', async () => {
  const server = await startServer(emptyStore());
  const { party } = await server.player().send('party.create', {});
  const page = await visit(server, `/p/${party}`);
  await page.getByLabel('Your name').fill('Ada Lovelace');
  await page.keyboard.press('Enter');
  await page.getByLabel('Your name').waitFor({ state: 'detached' });

  await page.goto(pageUrl(server, '/'));
  await press(page, 'Play today’s maze');
  await page.locator('.vitals').waitFor();
  const { name } = await server.player({ token: await readPageToken(page) }).send('player.look', {});
  expect(name).toMatch(/^\w+ \w+$/);
  expect(name).not.toBe('Ada Lovelace');
});
