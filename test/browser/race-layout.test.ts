import { expect, test } from 'vitest';
import { pageUrl } from '../support/browser.ts';
import { playGuesses, startRace } from '../support/games.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();

const MIN_PIN_PX = 8;

/** Runs in the page. Returns what overflows the viewport, and the words that wrap. */
function findLayoutFaults() {
  const { scrollWidth, clientWidth } = document.documentElement;
  const faults = scrollWidth > clientWidth ? [`The page is ${scrollWidth} px wide.`] : [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement.closest('.copy p, .unseen, [aria-live]')) continue;
    for (const { 0: word, index } of node.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      const range = document.createRange();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (range.getClientRects().length > 1) faults.push(`"${word}" wraps.`);
    }
  }
  return faults;
}

test.each([24, 32])(
  'with a %i px browser font, each screen fits a 360 px phone and no word wraps',
  async (fontSize) => {
    const server = await startServer(emptyStore());
    const { ada, bo, race, secret, wrong } = await startRace(server, { quick: true });
    await playGuesses(bo, race, wrong);
    await playGuesses(ada, race, wrong);
    const invitation = await ada.send('race.create', { name: 'Ada' });
    const daily = await ada.send('race.daily', { name: 'Ada' });
    await ada.send('race.resign', { race: daily.race });
    const page = await visit(server, `/#player=${ada.token}`, { screen: 'phone' });
    const session = await page.context().newCDPSession(page);
    await session.send('Page.setFontSizes', { fontSizes: { standard: fontSize } });

    async function checkLayout(path, selector) {
      await page.goto(pageUrl(server, path));
      await page.locator(selector).first().waitFor();
      expect(await page.evaluate(() => getComputedStyle(document.documentElement).fontSize)).toBe(`${fontSize}px`);
      expect.soft(await page.evaluate(findLayoutFaults), path).toEqual([]);
    }
    await checkLayout('/games', '.play-mastermind');
    await checkLayout(`/r/${invitation.race}`, '.race-code');
    await checkLayout(`/r/${race}`, '.race-palette');
    await checkLayout('/board/mastermind', '.featured .answered');
    await playGuesses(ada, race, secret);
    await checkLayout(`/r/${race}`, '.race-change');
    await checkLayout('/board/mastermind', '.record li');
    await checkLayout(`/r/${daily.race}`, '.race-histogram');
    await checkLayout(`/code/${daily.daily.date}`, '.race-day');
  },
);

test('at 375×553 the claim notice leaves the pins legible and the controls on the screen', async () => {
  const server = await startServer(emptyStore());
  const { ada, bo, race, wrong } = await startRace(server, { quick: true });
  await playGuesses(ada, race, wrong, wrong);
  await playGuesses(bo, race, wrong);
  const page = await visit(server, `/r/${race}#player=${ada.token}`, { viewport: { width: 375, height: 553 } });
  bo.socket.disconnect();
  await expectText(page, '.race-notice').toContain('is away');
  await server.advanceTime(30_000);
  await page.reload();
  await page.getByRole('button', { name: 'Claim the win' }).waitFor();
  const readPinWidths = () => page.locator('.answered .pin').evaluateAll((pins) => pins.map((pin) => pin.offsetWidth));
  await expect
    .poll(async () => (await readPinWidths()).map((width) => width >= MIN_PIN_PX))
    .toEqual(Array(12).fill(true));
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(553);
});
