import { expect, test } from 'vitest';
import { pageUrl } from '../support/browser.ts';
import { startNetworkFilter } from '../support/filter.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { OUTAGE, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();

test('behind a filter that never answers a WebSocket, seven tabs play by polling and only the first waits', async () => {
  const server = await startServer(emptyStore());
  let [waitedFor, emptyPolls] = [0, 0];
  const filter = await startNetworkFilter(server, ({ isWebSocket, text }) => {
    if (text.includes('transport=websocket HTTP')) waitedFor++;
    if (text.endsWith('\r\n\r\n6')) emptyPolls++;
    return isWebSocket ? 'drop' : 'pass';
  });
  const first = await visit(filter, '/m/classic', { tolerate: OUTAGE });
  await press(first, 'Enter the maze');
  await first.locator('.pad').waitFor();
  expect(emptyPolls).toBe(0);
  for (let tabs = 1; tabs < 7; tabs++) {
    const tab = await first.context().newPage();
    await tab.goto(pageUrl(filter, '/m/classic'));
    await tab.locator('.pad').waitFor();
  }
  expect([waitedFor, server.gauges().connections]).toEqual([1, 7]);
  // The browser has six connections. Polls that are answered with nothing are what leaves some of them free.
  expect(emptyPolls).toBeGreaterThan(0);
});
