import { expect, test } from 'vitest';
import { pageUrl } from '../support/browser.ts';
import { findTextFaults } from '../support/check-translation.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();

const expectLocale = (page) => expect.poll(() => page.locator('html').evaluate(({ lang, dir }) => `${lang} ${dir}`));

test('`?lang=` lasts for the tab, and the menu’s choice replaces it without a reload', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/privacy?lang=ar-XB');
  await expectLocale(page).toBe('ar-XB rtl');
  await page.goto(pageUrl(server, '/privacy'));
  await expectLocale(page).toBe('ar-XB rtl');

  await page.locator('.top button').click();
  await page.locator('dialog select').selectOption({ label: 'English' });
  await expectLocale(page).toBe('en ltr');
  await expectText(page, 'dialog h2').toBe('Your player');
  await page.reload();
  await expectText(page, 'h1').toBe('What is stored');
});

test.each([
  ['ar-XB', 'ar-XB rtl'],
  ['is-IS', 'en ltr'],
])('a browser in %s gets the locale %s', async (locale, expected) => {
  await expectLocale(await visit(await startServer(emptyStore()), '/privacy', { locale })).toBe(expected);
});

test('the pseudo-locale check finds untranslated and clipped text', async () => {
  const page = await visit(await startServer(emptyStore()), '/privacy?lang=ar-XB');
  await page.locator('main.privacy').waitFor();
  await expect.poll(() => page.evaluate(findTextFaults)).toEqual([]);
  await page.locator('h1').evaluate((heading) => {
    heading.after('Plain English');
    heading.style.cssText = 'width: 20px; overflow: hidden; white-space: nowrap';
  });
  expect(await page.evaluate(findTextFaults)).toEqual([
    'Untranslated: Plain English',
    expect.stringMatching(/^Clipped: <h1/),
  ]);
});
