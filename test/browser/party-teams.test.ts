import { expect, test } from 'vitest';
import { checkScreen } from '../support/check-screen.ts';
import { addScriptedMember, hostParty, joinPartyOnPage } from '../support/party-page.ts';
import { scanQrCode } from '../support/qr-code.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { playTeamPages } from '../support/team-page.ts';
import { playTeamSeat } from '../support/team-player.ts';
import { expectText, OUTAGE, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const createStore = useEmbedded();

const NAMES =
  'Ana Bo Cy Di Eli Femi Gus Hana Ivo Jun Kai Lena Mia Noor Omar Pia Quinn Ravi Sam Tara Uma Vik Wen Xia Yara Zoe Ines Leo Max'.split(
    ' ',
  );

test('a party of 30 plays a team round, which the projector shows as a race', { timeout: 180_000 }, async () => {
  const server = await startServer(createStore());
  const { party, path, command } = await hostParty(server);
  const host = await visit(server, path, { screen: 'projector' });
  await host.locator('.qr').waitFor();
  const phone = await visit(server, await scanQrCode(host), { screen: 'phone' });
  await joinPartyOnPage(phone, 'Ada');
  const guests = await Promise.all(NAMES.map((name) => addScriptedMember(server, party, name)));
  await host.getByLabel('Team mazes').check();
  await press(host, 'Options');
  await press(host, 'Fix the teams');
  for (const name of ['Ada', 'Ana', 'Bo']) {
    await host
      .getByRole('dialog', { name: 'Fixed teams' })
      .locator('label', { hasText: new RegExp(`^${name}`) })
      .getByRole('combobox')
      .selectOption('0');
    await host.getByRole('option', { name: 'team 2' }).first().waitFor({ state: 'attached' });
  }
  await expect.poll(async () => (await command('look')).teams?.[0].length).toBe(3);
  await host.reload();
  await command('start', { round: 1 });
  await expectText(phone, '.party-hero').toMatch(/You are in team \d+ Find (Ana and Bo|Bo and Ana)\./);
  await checkScreen(phone, 'party-find-team');
  await press(phone, 'Into the maze');

  // Each other team stops after a different number of moves, until the projector has been checked.
  let resume;
  const resumed = new Promise((resolve) => {
    resume = resolve;
  });
  const views = await Promise.all(guests.map((guest) => guest.until('party', party, ({ team }) => team)));
  const plays = guests.map((guest, index) => {
    const { team, match } = views[index];
    const isPhoneTeam = team.number === views[0].team.number;
    return playTeamSeat(
      guest,
      match.code,
      ({ progress }) => !isPhoneTeam && progress > (team.number * 23) % 70 && resumed,
    );
  });
  const { result } = await playTeamPages(
    server,
    [phone],
    views[0].match.code,
    (moveCount) => moveCount === 2 && checkScreen(phone, 'party-team-run'),
  );
  await expectText(phone, 'h1').toBe(`${result.points} points each`);
  await expectText(host, '.party-race .done').toContain(`${result.points}`);
  expect(await host.locator('.party-race li').count()).toBeGreaterThanOrEqual(8);
  expect(await host.locator('.map').count()).toBe(0);
  await checkScreen(host, 'party-team-race');

  resume();
  const results = await Promise.all(plays);
  await expectText(host, '.party-winner').toMatch(/Team \d+ wins the round/);
  const { standings } = await command('look');
  expect(guests.map(({ playerId }) => standings.find((row) => row.playerId === playerId).points)).toEqual(
    results.map((view) => view.result.points),
  );
  await Promise.all([checkScreen(host, 'party-team-reveal'), checkScreen(phone, 'party-team-result')]);
});

test('a phone that is locked between rounds, and one whose tab is discarded, are in the next round', async () => {
  const server = await startServer(createStore());
  const { party, command } = await hostParty(server, { games: ['maze', 'code'] });
  const [locked, discarded] = await Promise.all(
    [0, 1].map(() => visit(server, `/p/${party}`, { screen: 'phone', tolerate: OUTAGE })),
  );
  await Promise.all([joinPartyOnPage(locked, 'Ada'), joinPartyOnPage(discarded, 'Bo')]);
  await expectText(discarded, 'h1').toBe('You’re in!');
  await expectText(locked, 'h1').toBe('You’re in!');
  await command('start', { round: 1 });
  await command('end', { round: 1 });
  await expectText(locked, '.party-hero').toContain('The round ended before you finished.');

  const session = await locked.context().newCDPSession(locked);
  await locked.context().setOffline(true);
  await session.send('Page.setWebLifecycleState', { state: 'frozen' });
  await discarded.close();
  await command('start', { round: 2 });
  await session.send('Page.setWebLifecycleState', { state: 'active' });
  await locked.context().setOffline(false);
  const restored = await discarded.context().newPage();
  await restored.goto(discarded.url());
  await Promise.all([locked, restored].map((page) => page.locator('.race-sheet').first().waitFor()));
  expect((await command('look')).count).toBe(2);
});
