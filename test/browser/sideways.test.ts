import { expect, test } from 'vitest';
import { COUNTDOWN_MS } from '../../shared/games/race/race.ts';
import { startRace, typeGuess } from '../support/race-page.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();
const viewport = { width: 740, height: 360 };

async function bottomOf(page, selector) {
  const { y, height } = await page.locator(selector).boundingBox();
  return y + height;
}

test.each(['Play solo', 'Owl'])('on a phone on its side, all rows and colours are in sight: %s', async (button) => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/', { viewport });
  await startRace(page, 'Ada', button);
  await server.advanceTime(COUNTDOWN_MS);
  await page.getByRole('timer').or(page.getByText('Solo game')).waitFor();
  await typeGuess(page, 'rrgb');
  for (const part of ['.race-sheets', '.race-palette']) {
    expect(await bottomOf(page, part)).toBeLessThanOrEqual(viewport.height);
  }
});
