// What real browsers, keyboards, fingers and networks do to any page.
import { expect, test } from 'vitest';
import { findUnsupportedCss, findUnsupportedScript } from '../../scripts/browser-support.ts';
import { checkScreen } from '../support/check-screen.ts';
import { enterMazeOnPage, walkRouteOnPage } from '../support/maze-page.ts';
import { startRelay } from '../support/relay.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, OUTAGE, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();

/** Runs in the page. As Chrome does, it replaces each run of text with a <font> of its own, now and as text appears. */
function translateToCapitals() {
  function translate() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      if (!text.isConnected || !text.data.trim() || text.parentElement.closest('font,svg,[translate=no]')) continue;
      const font = Object.assign(document.createElement('font'), { source: text.data });
      while (text.nextSibling instanceof Text) {
        font.source += text.nextSibling.data;
        text.nextSibling.remove();
      }
      font.append(font.source.toUpperCase());
      text.replaceWith(font);
    }
  }
  const timer = setInterval(translate, 20);
  window.showOriginal = () => {
    clearInterval(timer);
    for (const font of document.querySelectorAll('font')) font.replaceWith(font.source);
  };
}

test('a page that the browser translates keeps up, stays translated, and can go back to the original', async () => {
  const page = await visit(await startServer(emptyStore()), '/editor');
  const form = () => expectText(page, '.editor-fields > .editor-pair > p');
  await press(page, 'Room in row 1, column 2');
  await page.evaluate(translateToCapitals);
  await form().toBe('A PLAYER WHO WALKS IN LOSES 5 HEALTH.');
  await page.getByRole('textbox', { name: 'Health it takes' }).fill('45');
  await form().toBe('A PLAYER WHO WALKS IN LOSES 45 HEALTH.');
  await page.getByRole('checkbox', { name: 'Clues' }).check();
  await form().toBe('A PLAYER WHO WALKS IN LOSES 45 HEALTH. IT IS A TRAP.');
  await page.getByRole('checkbox', { name: 'Heals' }).check();
  await form().toBe('A PLAYER WHO WALKS IN GAINS 45 HEALTH.');

  await page.evaluate(() => showOriginal());
  await page.getByRole('textbox', { name: 'Health it gives' }).fill('7');
  await form().toBe('A player who walks in gains 7 health.');
  await expectText(page, 'h1').toBe('Draw a maze');

  await page.goto(new URL('m/classic', page.url()).href);
  await page.evaluate(translateToCapitals);
  await enterMazeOnPage(page, 'Ada');
  await walkRouteOnPage(page, 'EE');
  await expectText(page, '.vitals').toBe('80');
  await expectText(page, '.room-card').toContain('AN ARMOURY');
});

test('a new screen takes no tap that was meant for the last', async () => {
  const prepare = (device) => device.clock.install();
  const page = await visit(await startServer(emptyStore()), '/privacy', { guardsTaps: true, prepare });
  await press(page, 'Delete my data');
  await press(page, 'Cancel');
  await page.getByRole('button', { name: 'Delete my data' }).click({ trial: true });
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 5000));
  await press(page, 'Delete my data');
  const { x, y } = await page.getByRole('button', { name: 'Cancel' }).boundingBox();
  async function isOpenAfterTapAt(ms) {
    await page.clock.runFor(ms);
    await page.mouse.click(x + 20, y + 20);
    return page.getByRole('dialog').isVisible();
  }
  expect([await isOpenAfterTapAt(250), await isOpenAfterTapAt(250), await isOpenAfterTapAt(450)]).toEqual([
    true,
    true,
    false,
  ]);
});

test('letter keys work on a Russian keyboard, and by their letter on a French one', async () => {
  const page = await visit(await startServer(emptyStore()), '/editor');
  const room = page.getByRole('button', { name: 'Room in row 1, column 1' });
  const type = (key, code, more) => room.dispatchEvent('keydown', { key, code, ...more });
  await type('у', 'KeyE');
  await type('ы', 'KeyS');
  await expect.poll(() => room.getAttribute('aria-label')).toContain('east: both ways; south: both ways');
  await type('я', 'KeyZ', { ctrlKey: true });
  await expect.poll(() => room.getAttribute('aria-label')).toMatch(/east: both ways$/);
  await type('z', 'KeyW', { ctrlKey: true });
  await expect.poll(() => room.getAttribute('aria-label')).not.toContain('east');
});

test('offline, the page says so, the menu waits in a dialog, and a press is turned down and never sent', async () => {
  const server = await startServer(emptyStore());
  const relay = await startRelay(server);
  const page = await visit(relay, '/editor', { screen: 'phone', tolerate: OUTAGE });
  await expectText(page, '.status').toBe('online');
  await page.getByRole('button', { name: 'Publish' }).waitFor();
  relay.targets = [];
  relay.cut();
  await expectText(page, '.offline').toContain('The server is not answering.');
  await press(page, 'Put the treasure here');
  await press(page, 'Publish');
  await expectText(page, 'main [role=alert]').toContain('nothing was sent');
  await checkScreen(page, 'offline', { switchesLanguage: false });

  await press(page, 'Your player');
  await expectText(page, 'dialog').toContain('when the connection is back');
  relay.targets = [server];
  await expectText(page, 'dialog').toContain('Continue on another device');
  await expectText(page, 'main [role=alert], .offline, .editor-list').toBe('');
});

test('a big screen is kept awake, again after it was hidden, and no longer once it is left', async () => {
  const prepare = (device) =>
    device.addInitScript(() => {
      window.calls = [];
      const request = async (type) => calls.push(type) && { release: () => calls.push('release') };
      Object.defineProperty(navigator, 'wakeLock', { value: { request } });
    });
  const page = await visit(await startServer(emptyStore()), '/board/classic', { prepare });
  const asked = () => expect.poll(() => page.evaluate(() => calls));
  await asked().toEqual(['screen']);
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await page.locator('.brand').click();
  await asked().toEqual(['screen', 'screen', 'release']);
});

/** Runs in the page, and takes from it what Safari 15.0 and Firefox 115 lack. */
function removeNewerFeatures() {
  for (const name of ['at', 'findLast', 'findLastIndex', 'toReversed', 'toSorted', 'toSpliced', 'with']) {
    delete Array.prototype[name];
  }
  for (const name of ['showModal', 'show', 'close', 'open']) delete HTMLDialogElement.prototype[name];
  delete String.prototype.at;
  delete Object.hasOwn;
  delete Intl.Segmenter;
  delete window.structuredClone;
}

test('without the newer built-ins and <dialog>, a maze is generated, published and played', async () => {
  const prepare = (device) => device.addInitScript(removeNewerFeatures);
  const page = await visit(await startServer(emptyStore()), '/editor', { prepare });
  await press(page, 'New');
  await page.locator('dialog.polyfilled').waitFor();
  await press(page, 'normal');
  await page.getByRole('textbox', { name: 'Title' }).fill('👩‍👩‍👧'.repeat(60));
  await press(page, 'Publish');
  await press(page, 'Play it');
  await enterMazeOnPage(page, 'Ada');
  await walkRouteOnPage(page, 'N');
  expect(await page.getByText('too old').count()).toBe(0);
});

test('an older browser is told so, even if it cannot read the pages’ code', async () => {
  const userAgent = 'Mozilla/5.0 (X11; Linux x86_64; rv:102.0) Gecko/20100101 Firefox/102.0';
  const prepare = (device) =>
    device.route('**/index-*.js', (route) => route.fulfill({ contentType: 'text/javascript' }));
  const page = await visit(await startServer(emptyStore()), '/', { userAgent, prepare });
  await expectText(page, '[role=alert]').toContain('needs Safari 15, Chrome 103, Firefox 115 or newer');
});

test.each([
  ['a:has(b) { translate: 0 1cqw; }', [':has', 'translate', 'cqw']],
  ['@container (width > 0) { a { color: color-mix(in srgb, red, blue) } }', ['@container', 'color-mix()']],
  ['a { grid-template-columns: subgrid; inset: 0; transform: scale(2) }', ['grid-template-columns: subgrid']],
  ['@supports (scale: 1) {\n  a { scale: 1; }\n}', []],
])('the build’s check of the CSS %j finds %j', (css, features) => {
  expect(findUnsupportedCss(css)).toEqual(features);
});

test.each([
  ['text.split(/(?<=a)/)', ['a regex lookbehind']],
  ['new Intl.Segmenter(); AbortSignal.timeout(1)', ['Intl.Segmenter', 'AbortSignal.timeout']],
  ['structuredClone(list.toSpliced(1).toSorted())', ['structuredClone()', '.toSpliced()']],
  ['if ("Segmenter" in Intl) new Intl.Segmenter()', []],
])('the build’s check of the script %j finds %j', (code, features) => {
  expect(findUnsupportedScript(code)).toEqual(features);
});
