import { encode } from 'uqr';
import { expect, test } from 'vitest';
import { writeMazeFile } from '../../shared/games/maze/file.ts';
import { buildMaze } from '../shared/games/maze/plans.ts';
import { checkScreen } from '../support/check-screen.ts';
import { HALL } from '../support/games.ts';
import { playRoute, readPageToken, walkRouteOnPage } from '../support/maze-page.ts';
import { addScriptedMember, hostParty, joinPartyOnPage, solveCodeOnPage } from '../support/party-page.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, getLastAnnouncement, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();

function file(name, text) {
  return { name, mimeType: 'application/json', buffer: Buffer.from(text) };
}

async function expectQr(page, link) {
  const { data } = encode(link, { border: 3 });
  const squares = data.flatMap((row, y) => row.flatMap((on, x) => (on ? `M${x} ${y}h1v1h-1z` : []))).join('');
  await expect.poll(() => page.locator('.party-invitation .qr path').getAttribute('d')).toBe(squares);
}

test('phones are never sent to localhost, and a host whom nobody joins is told why and can try another address', async () => {
  const server = await startServer(emptyStore(), { publicUrl: 'https://games.example.org' });
  const { party, path } = await hostParty(server);
  const host = await visit(server, server.url + path, { prepare: (device) => device.clock.install() });
  await expectQr(host, `https://games.example.org/p/${party}`);
  expect(await host.locator('.party-causes').count()).toBe(0);
  await checkScreen(host, 'party-empty');
  await host.clock.fastForward(30_000);
  await expectText(host, '.party-causes').toMatch(/firewall.*isolates devices/);

  await press(host, 'Try another address');
  for (const [typed, problem] of [
    ['localhost:3000', 'the phone itself'],
    ['my laptop', 'not an address'],
  ]) {
    await host.getByLabel('Another address').fill(typed);
    await press(host, 'Use this address');
    await expectText(host, '[role=alert]').toContain(problem);
  }
  await checkScreen(host, 'party-address', { switchesLanguage: false });
  await host.getByLabel('Another address').fill(' 192.168.1.20 ');
  await press(host, 'Use this address');
  await expectQr(host, `http://192.168.1.20:${new URL(server.url).port}/p/${party}`);
  await checkScreen(host, 'party-causes');
  await press(host, 'Try another address');
  await host.getByLabel('games.example.org').check();
  await expectQr(host, `https://games.example.org/p/${party}`);

  const hidden = await startServer(emptyStore());
  await host.goto(hidden.url + (await hostParty(hidden)).path);
  await expectText(host, '.party-invitation').toContain('no address that a phone could reach');
  expect(await host.locator('.qr').count()).toBe(0);
});

test('the host runs a party of their own mazes from the bar, and the phones follow', async () => {
  const server = await startServer(emptyStore());
  const { party, path, command } = await hostParty(server, { rounds: 3 });
  // Someone who never finishes, so that no round ends by itself.
  const idler = await addScriptedMember(server, party, 'Zed');
  const [host, phone] = await Promise.all([visit(server, path), visit(server, `/p/${party}`, { screen: 'phone' })]);

  await press(host, 'Options');
  expect(await host.content()).not.toContain('#player=');
  await press(host, 'Continue on another device');
  await expectText(host, '.copy').toContain(path);
  const picker = host.getByLabel('Open your own maze files');
  const broken = file('broken.json', writeMazeFile(HALL).replace('"penalty": 10', '"penalty": 1000'));
  await picker.setInputFiles([broken, file('hall.json', writeMazeFile({ ...HALL, description: 'Mind the step.' }))]);
  await expectText(host, '[role=alert]').toMatch(/broken.json cannot be played\. line 7, rooms\[1\]\.penalty/);
  await expectText(host, '.party-rounds').toContain('Round 1: A test');
  await host.getByLabel('Lock the party').check();
  await expectText(phone, 'h1').toBe('This party is locked');
  await Promise.all([
    checkScreen(host, 'party-options', { switchesLanguage: false }),
    checkScreen(phone, 'party-locked'),
  ]);
  await host.getByLabel('Lock the party').uncheck();

  await host.goto(new URL('/', host.url()).href);
  await press(host, 'Host a party');
  await press(host, 'Options');
  await picker.setInputFiles(file('other.json', writeMazeFile({ ...HALL, title: 'For another class' })));
  await expectText(host, '.party-rounds').toContain('Round 1: For another class');
  await press(host, 'Delete the party');
  await press(host, 'Delete it for good');
  await press(host, 'Back to the entrance');
  await press(host, `Return to your party ${party}`);
  await press(host, 'Start round 1');
  await expectText(host, '.party-ready').toMatch(/Round 1 of 3 Maze [123] Read the clues/i);
  await server.advanceTime(3000);
  await host.evaluate(async () => {
    const button = document.querySelector('.party-next');
    while (button.textContent !== 'End round 1') {
      button.click();
      await new Promise((resolve) => setTimeout(resolve));
    }
    button.click();
  });
  await press(host, 'Add 30 s');
  await expect.poll(() => command('look').then(({ endsAt, startedAt }) => endsAt - startedAt)).toBe(150_000);
  expect(await command('look')).toMatchObject({ round: 1, phase: 'playing' });

  await joinPartyOnPage(phone, 'Rude', 'Something rude');
  await expectText(phone, '.hud').toMatch(/A test Round 1\/3 2:\d\d/);
  for (const page of [host, phone]) await expectText(page, 'main').toContain('Mind the step.');
  await press(host, 'Make untimed');
  await expectText(phone, '.hud').toContain('Untimed');
  await press(phone, 'Give up');
  await press(phone, 'Use a life');
  await press(phone, 'Go back in');
  // A move into a wall needs a second key press.
  await walkRouteOnPage(phone, `E${'NN'.repeat(9)}`);
  await press(phone, 'Try again');
  await walkRouteOnPage(phone, 'EE');
  await expectText(host, '.party-wall .done').toBe('home 45 Rude');

  await press(host, 'Players');
  await press(host, 'Rename Rude');
  await host.keyboard.type('Ruth');
  await host.keyboard.press('Enter');
  await press(host, 'Remove Ruth');
  await expectText(phone, 'h1').toBe('The host has removed you');
  await Promise.all([checkScreen(host, 'party-players'), checkScreen(phone, 'party-removed')]);
  await press(host, 'Readmit Ruth');
  await press(host, 'Close');
  await expectText(host, '.party-wall .done').toBe('home 45 Ruth');

  await press(host, 'End round 1');
  await expect.poll(() => getLastAnnouncement(phone)).toBe('Round 1 of 3 is over\n1st of 2\n45 points');
  await expectText(host, 'h1').toBe('Ruth wins the round');
  await expectText(host, '.party-graveyard').toContain('Ruth Something rude');
  await expectText(host, '.party-deadliest').toContain('1 death row 1, column 2');
  await press(host, 'Options');
  await host.getByLabel('Hide the players’ descriptions').check();
  await expectText(host, '.party-graveyard').not.toContain('rude');
  await press(host, 'Finish the party now');
  await press(host, 'Finish it');
  await expectText(phone, 'h1').toBe('Who has won?');
  expect(await host.locator('.party-leaders li').count()).toBe(0);
  // As from the host's other device.
  await command('configure', { podium: true });
  await expectText(host, '.party-stage').toContain('Ruth wins! Ruth 1st 45 points');

  await command('remove', { playerId: idler.playerId });
  await press(host, 'Go again');
  await expectText(phone, '.party-hero').toContain('You’re in! Ruth');
  await expectText(host, '.party-crowd').toBe('Ruth');
  await host.goBack();
  await expectText(host, 'h1').toBe('Ruth wins!');
  await press(host, 'Go on to the next party');
  await expectText(host, 'h1').toBe('Join the party');
  await press(host, 'Options');
  await press(host, 'Delete the party');
  await press(host, 'Delete it for good');
  await expectText(phone, 'h1').toBe('This party has been deleted');
  await press(host, 'Back to the entrance');
  await expectText(host, 'a[href^="p/"]').toBe(`Results of your party ${party}`);
  await phone.reload();
  await expectText(phone, 'h1').toBe('No party has this code');
  await checkScreen(phone, 'party-wrong');
  await press(phone, 'Back to the entrance');
  for (const page of [host, phone]) await press(page, `Results of your party ${party}`);
  await expectText(phone, '.party-hero').toContain('If the host goes again, you come along.');
  await press(host, 'Go again');
  await expectText(host, '.party-crowd').toBe('Ruth');
  await expectText(phone, '.party-hero').toContain('You’re in! Ruth');
});

test('someone who is removed cannot come back as a second player, and can be readmitted after the host goes again', async () => {
  const server = await startServer(emptyStore());
  const { party, command } = await hostParty(server, { rounds: 1 });
  const phone = await visit(server, `/p/${party}`, { screen: 'phone' });
  await joinPartyOnPage(phone, 'Rude');
  await expectText(phone, 'h1').toBe('You’re in!');
  const [{ playerId }] = (await command('look')).standings;
  await command('remove', { playerId });
  const second = await phone.context().newPage();
  await second.goto(`${phone.url()}#player=new`);
  await joinPartyOnPage(second, 'Rude again');
  await expectText(second, '[role=alert]').toContain('The host has removed you');

  await command('start', { round: 1 });
  await command('end', { round: 1 });
  await phone.goto('about:blank');
  const next = await command('again');
  await phone.goBack();
  await command('readmit', { party: next.party, playerId });
  await expectText(phone, '.party-hero').toContain('You’re in! Rude');
});

test('during a maze the projector shows health, lives and who is home, and nothing that places anyone', async () => {
  const server = await startServer(emptyStore());
  const { party, path, command, host: author } = await hostParty(server);
  await author.send('maze.create', { definition: { ...buildMaze('ES7 SW13', 'N100 N17$50'), title: 'Published' } });
  const [ada, bo] = await Promise.all(['Ada', 'Bo', 'Cy'].map((name) => addScriptedMember(server, party, name)));
  const host = await visit(server, path);
  await press(host, 'Options');
  await press(host, 'Add Published');
  await expectText(host, '.party-rounds').toContain('Round 1: Published');
  await press(host, 'Close');
  const { maze } = await command('start', { round: 1 });
  await playRoute(bo, maze, 'Bo', 'E');
  await playRoute(ada, maze, 'Ada', 'S');
  await playRoute(ada, maze, 'Ada', 'E');
  await expectText(host, '.party-wall').toBe('1 death health 87 87 Ada health 87 87 Bo Cy');
  await playRoute(ada, maze, 'Ada', 'S');
  await expectText(host, '.party-totals').toContain('1 of 3 home 1 death');
  await expectText(host, '.party-leaders').toContain('1 Ada 60');
  expect(await host.locator('.map').count()).toBe(0);
  expect(await host.content()).not.toMatch(/Room \d\./);

  await host.emulateMedia({ reducedMotion: 'no-preference' });
  await command('end', { round: 1 });
  await expect.poll(() => host.locator('.party-trails circle').count()).toBe(2);
  await expect.poll(() => host.locator('.route-line').last().getAttribute('points')).toBe('50,50 150,50 150,150');
});

/** Tabs to the control whose words begin so, and presses the key. */
async function reach(page, words, key = 'Enter') {
  const focused = () => {
    const { labels, textContent } = document.activeElement;
    return document.activeElement.matches('a, button, input') ? (labels?.[0]?.textContent ?? textContent) : '';
  };
  await expect
    .poll(async () => (await page.evaluate(focused)).startsWith(words) || page.keyboard.press('Tab'), { interval: 5 })
    .toBe(true);
  await expect.poll(() => page.evaluate(() => document.activeElement.ariaDisabled)).not.toBe('true');
  await page.keyboard.press(key);
}

test('a party of all three games is hosted and played by keyboard alone, with sounds that can be muted', async () => {
  const server = await startServer(emptyStore());
  const countNotes = (device) =>
    device.addInitScript(() => {
      const { start } = OscillatorNode.prototype;
      window.notes = 0;
      OscillatorNode.prototype.start = function (...args) {
        window.notes++;
        start.apply(this, args);
      };
    });
  const host = await visit(server, '/', { prepare: countNotes });
  const notes = () => host.evaluate(() => window.notes);
  await reach(host, 'Host a party');
  await host.locator('.party-code').waitFor();
  const party = host.url().split('/').at(-1);
  await reach(host, 'Mazes', 'ArrowUp');
  await expectText(host, '.party-heading').toMatch(/A bit of everything · 8 rounds · up to 28 minutes/i);
  const asHost = server.player({ token: await readPageToken(host) });
  await asHost.send('party.configure', { party, games: ['maze', 'code', 'duel'], rounds: 3 });
  await asHost.send('party.queue', { party, round: 1, definition: HALL });

  const laptop = await visit(server, `/p/${party}`);
  await reach(laptop, 'Your name', 'ControlOrMeta+a');
  await laptop.keyboard.type('Ada\n');
  await expectText(host, '.party-crowd').toBe('Ada');
  const rival = await addScriptedMember(server, party, 'Bo');
  async function playRound(round, play) {
    await reach(host, `Start round ${round}`);
    await asHost.until('party', party, ({ nextAt }) => nextAt);
    await server.advanceTime(3000);
    await play();
    await reach(host, `End round ${round}`);
  }
  await playRound(1, () => walkRouteOnPage(laptop, 'EE'));
  await expectText(host, 'h1').toBe('Ada wins the round');
  await expect.poll(notes).toBeGreaterThan(3);
  await reach(host, 'Mute');
  await host.getByRole('button', { name: 'Unmute' }).waitFor();
  const heard = await notes();
  await playRound(2, () => solveCodeOnPage(server, laptop, party));
  await playRound(3, () => solveCodeOnPage(server, laptop, party));
  await reach(host, 'Show the podium');
  await expectText(host, 'h1').toBe('Ada wins!');
  await expectText(laptop, 'h1').toBe('1st of 2');
  expect(rival.view('party', party).standings[0].scores).toEqual([135, expect.any(Number), 150]);
  expect(await notes()).toBe(heard);
});
