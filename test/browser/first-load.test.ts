import { expect, test } from 'vitest';
import { PSEUDO_LANGUAGE } from '../../client/web/engine/i18n/locale.ts';
import { readCatalogues } from '../../scripts/messages.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();

/** Ceilings just above today's sizes, which miss the 60 kB target. */
const MAX_BYTES = { english: 64_000, other: 67_000 };
const LANGUAGES = [...Object.keys(await readCatalogues()), PSEUDO_LANGUAGE];
/** By path, the button that enters a maze. */
const ENTRY_BUTTONS = { '/': '.puzzle button.primary', '/m/classic': 'form button.primary' };

test.each(LANGUAGES.flatMap((language) => Object.keys(ENTRY_BUTTONS).map((path) => [path, language])))(
  'the requests that a first move from %s needs in %s stay within the budget, and fetch no other language',
  async (path, language) => {
    const server = await startServer(emptyStore());
    const urls = [];
    async function prepare(device) {
      device.on('response', (response) => urls.push(response.url()));
      // Lazy chunks and maze texts are never answered, which proves that the move needs only the requests that are counted.
      await device.route(/\/assets\/(?!index-|unsupported-browser-|messages-|favicon-)/, () => {});
      await device.route(/mazeTexts\.json$/, () => {});
    }
    const page = await visit(server, `${path}?lang=${language}`, { prepare });
    await page.locator(ENTRY_BUTTONS[path]).click();
    await page.locator('.pad .to-door').first().click();
    await page.locator('.effect-text').waitFor({ state: 'attached' });

    const sizes = {};
    for (const url of urls) {
      const { pathname } = new URL(url);
      const { headers } = await server.get(pathname, { headers: { 'Accept-Encoding': 'gzip' } });
      expect(headers.get('content-encoding'), url).toBe('gzip');
      sizes[pathname] = Number(headers.get('content-length') ?? Number.NaN);
    }
    const totalBytes = Object.values(sizes).reduce((sum, size) => sum + size);
    expect(totalBytes, JSON.stringify(sizes)).toBeLessThanOrEqual(MAX_BYTES[language === 'en' ? 'english' : 'other']);
    const fetchedLanguages = Object.keys(sizes).flatMap((name) => /messages-\w+\/([^/]+)/.exec(name)?.[1] ?? []);
    expect(new Set(fetchedLanguages)).toEqual(new Set([language]));
  },
);

test('a maze’s title is an ellipsis, not English, until the deferred texts arrive', async () => {
  const server = await startServer(emptyStore());
  const pendingRoutes = [];
  const prepare = (device) => device.route(/mazeTexts\.json$/, (route) => pendingRoutes.push(route));
  const page = await visit(server, '/m/classic?lang=ja', { prepare });
  const readTitle = () => page.locator('h1').textContent();
  await expect.poll(readTitle).toBe('…');
  await expect.poll(() => pendingRoutes.length).toBe(1);
  await pendingRoutes[0].continue();
  await expect.poll(readTitle).toMatch(/^[^a-z…]+$/i);
});
