import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchBrowser, pageUrl, SCREENS } from './browser.ts';

/** What Chromium logs by itself while a server is away. */
export const OUTAGE = /WebSocket connection to|net::ERR_(CONNECTION|SOCKET_NOT_CONNECTED|EMPTY_RESPONSE|INCOMPLETE)/;

/**
 * Starts Chromium for the enclosing suite. The returned function opens a page in a new browser context, which is
 * closed when the test ends. The test fails if any of its tabs throws or logs an error that
 * `tolerate` does not match; a breach of the content security policy is logged as one.
 * `prepare` is given the device (Playwright's context) before the page opens. Motion is off unless a test asks for it,
 * since drawing it is most of a browser's work. So is the tap guard, unless `guardsTaps` is set.
 */
export function useVisitors() {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  return async function visit(
    server,
    path = '/',
    { screen = 'laptop', tolerate, prepare, guardsTaps, ...options } = {},
  ) {
    const device = await browser.newContext({
      viewport: SCREENS[screen],
      colorScheme: 'dark',
      reducedMotion: 'reduce',
      ...options,
    });
    device.setDefaultTimeout(20_000);
    const errors = [];
    device.on('weberror', (thrown) => errors.push(thrown.error().stack));
    device.on('console', (line) => line.type() === 'error' && !tolerate?.test(line.text()) && errors.push(line.text()));
    onTestFinished(async () => {
      await device.close();
      if (errors.length > 0) expect.fail(errors.join('\n'));
    });
    await device.addInitScript(ignoreRestingPointer);
    if (!guardsTaps) await device.addInitScript(dropTapGuard);
    await prepare?.(device);
    const page = await device.newPage();
    await page.goto(path.startsWith('/') ? pageUrl(server, path) : path);
    return page;
  };
}

/** Runs in the page. Chromium sometimes reports its resting pointer, at the corner, as a move, and pages preload on one. */
function ignoreRestingPointer() {
  addEventListener('pointermove', (event) => event.clientX === 0 && event.stopImmediatePropagation());
}

/** Runs in the page. */
function dropTapGuard() {
  document.addEventListener('readystatechange', () => document.documentElement.style.setProperty('--tap-guard', '0'));
}

/** Clicks the button or link with this name. */
export function press(page, name) {
  return page.getByRole('button', { name }).or(page.getByRole('link', { name })).click();
}

/** For `await expectText(page, 'main').toContain(…)`, which waits until it does. Runs of white space are one space. */
export function expectText(page, selector) {
  return expect.poll(async () => (await page.locator(selector).allInnerTexts()).join(' ').replace(/\s+/g, ' '));
}

/** Returns the latest announcement to screen readers. */
export function getLastAnnouncement(page) {
  return page.locator('body > [aria-live]').textContent();
}

/** For `prepare`: a browser that is set to keep no site's data. */
export function blockStorage(device) {
  return device.addInitScript(() => {
    const get = () => {
      throw new DOMException('Access is denied for this document.', 'SecurityError');
    };
    for (const storage of ['localStorage', 'sessionStorage']) Object.defineProperty(window, storage, { get });
  });
}
