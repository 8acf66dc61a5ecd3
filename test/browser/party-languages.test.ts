import { expect, test } from 'vitest';
import * as english from '../../client/web/messages/en.ts';
import { checkScreen } from '../support/check-screen.ts';
import { walkRouteOnPage } from '../support/maze-page.ts';
import { hostParty, solveCodeOnPage } from '../support/party-page.ts';
import { readRoute } from '../support/players.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const createStore = useEmbedded();

const PLAYERS = [
  { locale: 'es-MX', name: 'Iñés', profanity: 'mierda' },
  { locale: 'ar-EG', name: 'ليلى', profanity: 'شرموطة' },
  { locale: 'ja-JP', name: 'さくら', profanity: 'ファック' },
];

const listWords = (text) => text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
const listCatalogueWords = (catalogue) => listWords(Object.values(catalogue).flatMap(Object.values).join(' '));

async function readAllText(page) {
  const labels = await page
    .locator('[aria-label]')
    .evaluateAll((elements) => elements.map(({ ariaLabel }) => ariaLabel));
  return [await page.title(), await page.locator('body').innerText(), ...labels].join(' ');
}

/** Opens a page in a browser of this locale. `check` fails on a word that only the English catalogue has. */
async function visitInLocale(server, path, locale, screen) {
  const [language] = locale.split('-');
  const messages = await import(`../../client/web/messages/${language}.ts`);
  const ownWords = new Set(listCatalogueWords(messages));
  const englishWords = new Set(listCatalogueWords(english).filter((word) => !ownWords.has(word)));
  // The host name of the test server.
  englishWords.delete('test');
  const page = await visit(server, path, { locale, screen });
  async function check(name) {
    const words = listWords(await readAllText(page)).filter((word) => englishWords.has(word));
    expect(words, `${name} in ${locale}`).toEqual([]);
    await checkScreen(page, `${name}-${language}`);
  }
  const pressButton = (name) => page.getByRole('button', { name, exact: true }).click();
  return { page, messages, check, pressButton };
}

test('phones in Spanish, Arabic and Japanese and a projector in German meet no English', {
  timeout: 240_000,
}, async () => {
  const server = await startServer(createStore());
  const { party, path, command } = await hostParty(server, { rounds: 2, games: ['maze', 'code'], roundSeconds: null });
  const { joinCode } = await command('look');
  const projector = await visitInLocale(server, path, 'de-DE', 'projector');
  const phones = await Promise.all(
    PLAYERS.map(({ locale }) => visitInLocale(server, `/p/${joinCode}`, locale, 'phone')),
  );
  const onEachPhone = (action) => Promise.all(phones.map((phone, index) => action(phone, PLAYERS[index])));

  await onEachPhone(async ({ page, messages, check, pressButton }, { name, profanity }) => {
    await page.getByLabel(messages.shell.nameLabel).fill(profanity);
    await pressButton(messages.partyPhone.join);
    await expectText(page, '[role=alert]').toContain(profanity);
    await check('join-error');
    await page.getByLabel(messages.shell.nameLabel).fill(name);
    await pressButton(messages.partyPhone.join);
    await pressButton(messages.mazeLobby.tutorialOffer);
    await page.locator('.tutorial .pad').waitFor();
    await check('tutorial');
    for (const key of ['ArrowRight', 'ArrowDown', 'ArrowRight']) await page.keyboard.press(key);
    await pressButton(messages.mazeTutorial.finish);
    await check('waiting-room');
  });
  expect(await phones[1].page.locator('html').getAttribute('dir')).toBe('rtl');
  await expectText(projector.page, '.party-tally').toContain('3');
  await projector.check('lobby');

  const { maze } = await command('start', { round: 1 });
  const route = await readRoute(server, maze);
  await onEachPhone(async ({ page, check }) => {
    await walkRouteOnPage(page, route.slice(0, 2));
    await check('maze');
  });
  await projector.check('maze');
  await onEachPhone(({ page }) => walkRouteOnPage(page, route.slice(2)));
  await command('end', { round: 1 });
  await onEachPhone(async ({ page, check }) => {
    await page.locator('.party-phone .review-steps button').nth(2).click();
    await check('review');
  });
  await projector.page.locator('.party-best').waitFor({ state: 'attached' });
  await projector.check('reveal');

  await command('start', { round: 2 });
  await onEachPhone(async ({ page, check }) => {
    await page.locator('.race-sheet.own').waitFor();
    await check('code');
    await solveCodeOnPage(server, page, party);
  });
  await command('end', { round: 2 });
  await projector.pressButton(projector.messages.partyHost.showPodium);
  await projector.page.locator('.party-podium').waitFor();
  await projector.check('podium');
  await onEachPhone(async ({ page, messages, check }) => {
    await expectText(page, '.party-hero').toContain(messages.partyPhone.nextPartyNotice);
    await check('final-rank');
  });
});
