import { expect, onTestFinished, test } from 'vitest';
import { checkScreen } from '../support/check-screen.ts';
import { startServerProcess } from '../support/executable.ts';
import { useRedis } from '../support/stores.ts';
import { playTeamPages } from '../support/team-page.ts';
import { expectText, getLastAnnouncement, OUTAGE, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const createStore = useRedis();

test('three friends on two servers join by one link and win by marks, through a kill -9', {
  timeout: 120_000,
}, async () => {
  const args = ['--redis', createStore().redis];
  const [first, second] = await Promise.all([startServerProcess(args), startServerProcess(args)]);
  onTestFinished(() => Promise.all([first.kill(), second.kill()]));
  const options = { screen: 'phone', tolerate: OUTAGE };
  const ada = await visit(first, '/', options);
  await press(ada, 'Team maze');
  await press(ada, '3 players');
  await ada.getByLabel('Your name').fill('Ada');
  await checkScreen(ada, 'team-start');
  await press(ada, 'Invite friends');
  await expectText(ada, 'main').toContain('Waiting for 2 more players');
  await checkScreen(ada, 'team-waiting');
  const path = new URL(ada.url()).pathname;

  const pages = [ada];
  for (const [server, name] of [
    [second, 'Bo'],
    [first, 'Cy'],
  ]) {
    const page = await visit(server, path, options);
    await page.getByLabel('Your name').fill(name);
    await press(page, 'Join the team');
    pages.push(page);
  }
  await Promise.all(pages.map((page) => page.locator('.playfield').waitFor()));
  await checkScreen(ada, 'team-opening');
  await press(ada, 'Ask about a room');
  await ada.locator('.room-buttons rect').nth(6).click();
  await expect.poll(() => getLastAnnouncement(pages[1])).toMatch(/Row 2, column 3.*Ada/);

  const { result, review } = await playTeamPages(second, pages, path.slice(3), async (moveCount) => {
    if (moveCount !== 9) return;
    await checkScreen(pages[1], 'team-playing');
    await first.kill();
    await first.start();
    for (const page of pages) await expectText(page, '.status').toBe('online');
  });
  for (const page of pages) await expectText(page, 'h1').toBe(`${result.points} points each`);
  expect(new Set(review.map(({ seat, verdict }) => `${seat} ${verdict}`))).toEqual(
    new Set(['0 proved', '1 proved', '2 proved']),
  );
  await ada.locator('.team-entries button').nth(2).click();
  await checkScreen(ada, 'team-review');

  await press(ada, 'Another maze with this team');
  for (const page of pages.slice(1)) await press(page, 'Your team is going again');
  await Promise.all(pages.map((page) => page.locator('.playfield').waitFor()));
});
