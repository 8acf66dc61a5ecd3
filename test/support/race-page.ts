import { expect } from 'vitest';
import { COUNTDOWN_MS } from '../../shared/games/race/race.ts';
import { press } from './visitors.ts';

const COLOR_NAMES = { r: 'Red', o: 'Orange', y: 'Yellow', g: 'Green', b: 'Blue', p: 'Purple' };

export const formatColorNames = (code) => [...code].map((letter) => COLOR_NAMES[letter]).join(', ');
export const expectAnsweredRowCount = (page, sheet) => expect.poll(() => page.locator(`${sheet} .answered`).count());
export const [OWN_SHEET, OPPONENT_SHEET] = ['.race-sheet.own', '.race-sheet:not(.own)'];

/** Waits until the page shows a race other than `previousCode`, and returns its code. */
export async function waitForRaceCode(page, previousCode) {
  await page.waitForURL(({ pathname }) => pathname.startsWith('/r/') && pathname !== `/r/${previousCode}`);
  return page.url().split('/').at(-1);
}

/** Starts a race from the front page, and returns its code. */
export async function startRace(page, name, button) {
  await page.getByTitle('Change your name').click();
  await page.getByLabel('Your name').fill(name);
  await page.keyboard.press('Enter');
  await page.locator('dialog').waitFor({ state: 'detached' });
  if (button !== 'Quick match') await press(page, 'More games');
  await press(page, button);
  return waitForRaceCode(page);
}

export async function skipCountdown(server, ...pages) {
  for (const page of pages) await page.locator('.race-sheets').waitFor();
  await server.advanceTime(COUNTDOWN_MS);
  for (const page of pages) await page.getByRole('timer').waitFor();
}

export async function tapGuess(page, code) {
  for (const name of [...formatColorNames(code).split(', '), 'Guess'])
    await page.getByRole('button', { name, exact: true }).tap();
}

export async function typeGuess(page, code) {
  await page.locator('.race-palette').waitFor();
  const turn = await page.locator(`${OWN_SHEET} .answered`).count();
  await page.keyboard.type(`${code}\n`);
  await page.locator(`${OWN_SHEET} .answered >> nth=${turn}`).or(page.locator('.race-result')).waitFor();
}

export function setHidden(page, value) {
  return page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, value);
}

export function pasteText(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text', text);
    document.activeElement.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, text);
}
