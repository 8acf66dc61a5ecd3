import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { resolveDestination } from '../../client/web/engine/shell/destination.ts';
import { pageUrl } from '../support/browser.ts';
import { enterMazeOnPage, playRoute, walkRouteOnPage } from '../support/maze-page.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();

test('a page older than its socket’s server reloads once the new pages are served, and its run goes on', async () => {
  const server = await startServer(emptyStore());
  const ada = server.player();
  await playRoute(ada, 'classic', 'Ada', 'E');
  const asked = [];
  let isUpgraded = false;
  async function prepare(device) {
    await device.clock.install();
    // Only the first load has the private link's fragment.
    await device.addInitScript(() =>
      document.addEventListener('readystatechange', () => {
        if (location.hash) document.querySelector('meta[name=release]').content = 'older';
      }),
    );
    device.on('request', (request) => asked.push(request.resourceType()));
    await device.route(pageUrl(server, '/'), (route) =>
      isUpgraded ? route.continue() : route.fulfill({ body: 'older' }),
    );
  }
  const page = await visit(server, `/m/classic#player=${ada.token}`, { prepare });
  const loads = () => asked.filter((type) => type === 'document').length;
  await page.locator('.aside').waitFor();
  await expect.poll(() => asked).toContain('fetch');
  await walkRouteOnPage(page, 'E');
  expect(loads()).toBe(1);

  isUpgraded = true;
  await page.clock.fastForward(5000);
  await page.locator('meta[name=release]:not([content=older])').waitFor({ state: 'attached' });
  await expectText(page, '.vitals').toBe('80');
  expect(loads()).toBe(2);
});

test('a part that fails to load is mended by one reload, and never by a loop of them', async () => {
  const page = await visit(await startServer(emptyStore()), '/games', { tolerate: /ERR_FAILED/ });
  let loads = 0;
  page.on('request', (request) => request.isNavigationRequest() && loads++);
  await page.route('**/board-page*.js', (route) => (loads === 1 ? route.continue() : route.abort()));
  await press(page, 'Watch the board');
  await page.locator('.high-score').waitFor();
  expect(loads).toBe(1);

  await page.reload();
  await page.getByText('This part did not load.').waitFor();
  await expectText(page, '.status').toBe('online');
  expect(loads).toBe(2);
});

test('titles, focus, Back and subscriptions follow the page', async () => {
  const server = await startServer(emptyStore());
  const sent = [];
  const page = await visit(server, '/nowhere', { tolerate: /404/ });
  const title = () => expect.poll(() => page.title());
  await title().toBe('A dead end · Mazemind');
  page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => sent.push(payload)));
  await page.reload();
  await press(page, 'Back to the entrance');
  await page.getByLabel('Code or link').fill('hello');
  await press(page, 'Join');
  await expectText(page, '[role=alert]').toContain('starts with M, R, P');
  await page.getByLabel('Code or link').fill(' Classic ');
  await press(page, 'Join');
  await title().toBe('The Dragon’s Cellar · Mazemind');
  expect(await page.evaluate(() => document.activeElement.tagName)).toBe('MAIN');
  await expect.poll(() => sent.join()).toMatch(/"unsubscribe",\{"maze":"daily-/);

  await page.goBack();
  await page.getByLabel('Code or link').fill('daily');
  await press(page, 'Join');
  await page.waitForURL(/\/m\/daily-\d/);
  await page.goBack();
  await title().toBe('Mazemind');
});

test('a link is at the public URL wherever its page was opened, and on localhost says that phones cannot reach it', async () => {
  const publicUrl = 'http://games.test';
  const [named, hidden] = [await startServer(emptyStore(), { publicUrl }), await startServer(emptyStore())];
  const page = await visit(named, '/board/classic');
  await expectText(page, '.copy p').toBe(`${publicUrl}/m/classic`);
  await page.locator('.qr').waitFor();
  await page.goto(`${hidden.url}/board/classic`);
  await expectText(page, '.invite').toContain('this computer only');
});

test('under a base path, in another site’s frame, pages, sockets, links and private links all stay under it', async () => {
  const site = createServer((_request, response) => {
    response.setHeader('Content-Type', 'text/html');
    response.end(
      `<link rel="icon" href="data:,"><input autofocus><iframe width="900" height="700" src="${home}"></iframe>`,
    );
  }).listen(0, '127.0.0.1');
  onTestFinished(() => site.close().closeAllConnections());
  await once(site, 'listening');
  const siteUrl = `http://127.0.0.1:${site.address().port}`;
  const server = await startServer(emptyStore(), { basePath: '/games', allowOrigin: [siteUrl] });
  const home = pageUrl(server, '/games');
  const outside = [];
  const prepare = (device) =>
    device.on('request', (request) => request.url().startsWith(home) || outside.push(request.url()));
  const host = await visit(server, siteUrl, { prepare });
  const frame = host.frameLocator('iframe');

  await expectText(frame, '.status').toBe('online');
  await frame.getByLabel('Code or link').fill(`Come to ${home}/m/classic`);
  await press(frame, 'Join');
  await enterMazeOnPage(frame, 'Ada');
  await press(frame, 'Your player');
  await press(frame, 'Continue on another device');
  const link = await frame.locator('dialog .copy p').textContent();
  expect(link).toMatch(RegExp(`^${home}/m/classic#player=`));
  await press(frame, 'What is stored');
  await expectText(frame, 'h1').toBe('What is stored');
  await press(frame, 'Mazemind');
  await expect.poll(() => host.frames()[1].url()).toBe(`${home}/`);

  const phone = await visit(server, link, { prepare });
  await expectText(phone, '.vitals').toContain('100');
  expect(outside).toEqual([`${siteUrl}/`]);
});

test.each([
  ['mcdfgh', 'm/MCDFGH'],
  [' R34 679 ', 'r/R34679'],
  ['ｐｃｄｆｇｈ', 'p/PCDFGH'],
  ['DAILY-2031-02-03', 'm/daily-2031-02-03'],
  ['Join us at http://192.168.1.9:3000/p/PCDFGH?from=chat!', 'p/PCDFGH'],
  ['http://10.0.0.5:3000/m/classic#player=a-B_9 ', 'm/classic#player=a-B_9'],
  ['http://10.0.0.5:3000/#player=a-B_9', './#player=a-B_9'],
  ['', undefined],
  ['XCDFGH', undefined],
  ['M../..', undefined],
])('the code %j leads to %s', (typed, path) => {
  const games = [
    {
      codePrefix: 'M',
      routes: { 'm/*': {} },
      getAliasPath: (code) => (code.startsWith('daily') ? `m/${code}` : undefined),
    },
    { codePrefix: 'R', routes: { 'r/*': {} } },
    { codePrefix: 'P', routes: { 'p/*': {} } },
  ];
  expect(resolveDestination(typed, games)).toBe(path);
});
