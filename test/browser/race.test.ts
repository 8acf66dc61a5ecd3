import { expect, test } from 'vitest';
import { score } from '../../shared/games/race/code.ts';
import { knuthGuess, possibleCodes } from '../../shared/games/race/knuth.ts';
import { COUNTDOWN_MS } from '../../shared/games/race/race.ts';
import { checkScreen } from '../support/check-screen.ts';
import { getWrongGuess, playGuesses, readQueueEntry, readSecret } from '../support/games.ts';
import {
  expectAnsweredRowCount,
  formatColorNames,
  OPPONENT_SHEET,
  OWN_SHEET,
  pasteText,
  setHidden,
  skipCountdown,
  startRace,
  tapGuess,
  typeGuess,
  waitForRaceCode,
} from '../support/race-page.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, getLastAnnouncement, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useEmbedded();
const LONGEST_OPENING_MS = 7000;
const [WIDEST_NAME, ARABIC_NAME] = ['W'.repeat(24), 'ليلى بنت عبد الرحمن'];

const expectAnnouncement = (page) => expect.poll(() => getLastAnnouncement(page));

/** Appends to `received` every socket frame and API response of a device. */
function recordTraffic(received) {
  return (device) => {
    device.on('page', (page) =>
      page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => received.push(payload))),
    );
    device.on('response', async (response) => {
      if (/\/(api|socket\.io)\//.test(response.url())) received.push(await response.text().catch(() => ''));
    });
  };
}

test('two phones race by quick match before a spectator, review it, see their ratings move, and rematch', async () => {
  const server = await startServer(emptyStore());
  const received = [[], [], []];
  const [ada, bo, spectator] = await Promise.all([
    visit(server, '/', { screen: 'phone', hasTouch: true, prepare: recordTraffic(received[0]) }),
    visit(server, '/', { screen: 'phone', prepare: recordTraffic(received[1]) }),
    visit(server, '/board/mastermind', { prepare: recordTraffic(received[2]) }),
  ]);
  for (const name of ['Join', 'Play today’s maze']) {
    expect((await ada.getByRole('button', { name }).boundingBox()).y, `${name} on the first screen`).toBeLessThan(700);
  }
  const race = await startRace(ada, 'Ada', 'Quick match');
  // As when both are tabs of one window.
  await expectAnnouncement(ada).toBe('Looking for an opponent.');
  await setHidden(ada, true);
  expect(await startRace(bo, 'Bo', 'Quick match')).toBe(race);
  await setHidden(ada, false);
  await skipCountdown(server, ada, bo);

  const secret = await readSecret(server, race);
  const [adaGuess, boGuess, boNextGuess] = ['rogb', 'yypg', 'bbop', 'prrg'].filter((code) => code !== secret);
  await tapGuess(ada, adaGuess);
  await typeGuess(bo, boGuess);
  await typeGuess(bo, boNextGuess);
  await expectAnsweredRowCount(ada, OPPONENT_SHEET).toBe(2);
  await expectAnsweredRowCount(bo, OPPONENT_SHEET).toBe(1);
  await expectAnsweredRowCount(spectator, `.featured ${OPPONENT_SHEET}`).toBe(3);
  await spectator.locator('.qr').waitFor();
  await checkScreen(spectator, 'race-live');
  await press(spectator, /Ada.*Bo.*Watch/);
  await expectText(spectator, '.race-standby').toContain('You are watching');
  await expectAnsweredRowCount(spectator, OPPONENT_SHEET).toBe(3);
  const { exact, misplaced } = score(secret, adaGuess);
  expect(await bo.locator(`${OPPONENT_SHEET} .pin.exact`).count()).toBe(exact);
  expect(await bo.locator(`${OPPONENT_SHEET} .pin.misplaced`).count()).toBe(misplaced);
  expect(await ada.evaluate(() => document.documentElement.scrollHeight)).toBe(740);

  for (const [index, page] of [ada, bo, spectator].entries()) {
    const content = `${received[index].join()} ${await page.content()}`;
    const isLeaked = (code) => content.includes(`"${code}"`) || content.includes(formatColorNames(code));
    expect([secret, adaGuess, boGuess].filter(isLeaked)).toEqual([[adaGuess], [boGuess], []][index]);
  }
  await checkScreen(ada, 'race-playing');
  await checkScreen(spectator, 'race-watching');

  await tapGuess(ada, secret);
  await expectText(ada, '.race-result').toMatch(
    /You win! Cracked in 2 guesses.* Ada 1\d{3}\? \+\d+ 1 Bo 1\d{3}\? −\d+ 0/,
  );
  await expectText(bo, 'h1').toMatch(/^Ada wins/);
  await spectator
    .locator('.race-result')
    .getByRole('img', { name: formatColorNames(secret) })
    .waitFor();
  const possibleCount = possibleCodes([{ guess: adaGuess, exact, misplaced }]).length;
  await expectText(spectator, '.race-review .card:first-child .codes').toBe(
    `1,296 → ${possibleCount} possible codes ${possibleCount} → 1 possible codes`,
  );

  await press(bo, 'Rematch');
  await expectText(ada, '.race-offer').toMatch(/Bo wants a rematch/);
  await checkScreen(ada, 'race-result');
  await press(bo, 'Withdraw');
  await expectText(ada, '.race-offer').toBe('');
  await press(bo, 'Rematch');
  await press(ada, 'Accept the rematch');
  await press(spectator, 'Watch the rematch');
  const next = await waitForRaceCode(ada, race);
  expect([await waitForRaceCode(bo, race), await waitForRaceCode(spectator, race)]).toEqual([next, next]);
  await expectText(bo, '.race-sheet h2').toBe('Bo 0 wins Ada 1 win');

  await ada.goBack();
  await ada.getByRole('link', { name: 'Go to the rematch' }).waitFor();
  await press(ada, 'Ratings');
  await expectText(ada, '.ranks ol').toMatch(/^1 Ada 1 game 1\d{3}\? 2 Bo 1 game 1\d{3}\?$/);
  await expectText(ada, '.record').toMatch(/after 1 rated game Won Bo \+\d+ Review/);
  await checkScreen(ada, 'race-ladder');
  await press(ada, /Won.*Review/);
  expect(await waitForRaceCode(ada)).toBe(race);
});

test('a solo game is won by keyboard and announcements alone, and its review opens for anyone', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/games');
  await page.getByRole('button', { name: 'Play solo' }).press('Enter');
  await expectAnnouncement(page).toContain('Guess 1 of 10');
  await page.getByRole('button', { name: 'How to play' }).press('Enter');
  await checkScreen(page, 'race-rules');
  await page.keyboard.press('Escape');
  await page.keyboard.type('R5x\n');
  await expectAnnouncement(page).toBe('“x” is not a colour. Take it back.');
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Enter');
  await expectAnnouncement(page).toBe('Place 2 more pegs first.');
  await page.keyboard.press('Backspace');
  await expectAnnouncement(page).toBe('Now Red.');
  await page.keyboard.press('Backspace');
  await checkScreen(page, 'race-solo');
  for (const [enter, text, code] of [
    [(text) => page.keyboard.type(text), 'red, red, green, blue', 'rrgb'],
    [(text) => page.keyboard.type(text), 'YellowPurple g orange', 'ypgo'],
    [(text) => page.keyboard.type(text), 'orgred', 'orgr'],
    [(text) => pasteText(page, text), 'Orange, Green, Purple, Red\n', 'ogpr'],
  ]) {
    await enter(text);
    await expectAnnouncement(page).toBe(`${formatColorNames(code)}. Ready.`);
    for (const _ of code) await page.keyboard.press('Backspace');
    await expectAnnouncement(page).toBe('The row is empty.');
  }

  // The same guess twice contradicts itself, which the review must point out.
  const secret = await readSecret(server, await waitForRaceCode(page));
  const opening = getWrongGuess(secret);
  const rows = [];
  for (;;) {
    const guess = rows.length < 2 ? opening : knuthGuess(rows);
    await page.keyboard.type(`${rows.length === 0 ? formatColorNames(guess) : guess}\n`);
    if (rows.length === 1) {
      await expectAnnouncement(page).toContain('That was guess 1.');
      await page.keyboard.press('Enter');
    }
    await expectAnnouncement(page).toMatch(
      new RegExp(`^${formatColorNames(guess)}: .* ${9 - rows.length} guesses left|^You cracked it`),
    );
    const [, exact, misplaced] = /(\d) in the right place, (\d)/.exec(await getLastAnnouncement(page)) ?? [];
    if (!exact) break;
    rows.push({ guess, exact: Number(exact), misplaced: Number(misplaced) });
  }
  await expectAnnouncement(page).toContain(
    `It took ${rows.length + 1} guesses. The code was ${formatColorNames(secret)}.`,
  );

  const reader = await visit(server, page.url());
  await expectText(reader, '.race-review li:nth-child(1)').toMatch(/1,296 → .* Knuth: leaves at most 256$/);
  await expectText(reader, '.race-review li:nth-child(1)').toMatch(/(Good|Risky|Knuth): leaves at most \d+ Knuth:/);
  await expectText(reader, '.race-review li:nth-child(2)').toContain('Wasted');
  await expectText(reader, '.race-review .problem >> nth=0').toBe(
    'It could not win: the pins of guess 1 had ruled it out.',
  );
  await expectText(reader, '.race-review li:last-child .note').toMatch(/^Cracked it: [^:]*$/);
  await expectText(reader, '.race-review li:nth-child(3)').toMatch(/Just what Knuth would play|Cracked it/);
  await checkScreen(reader, 'race-solo-review');
  await page.getByRole('button', { name: 'Play again' }).press('Enter');
  await expectAnnouncement(page).toContain('Guess 1 of 10');
});

test('a bot is offered after ten seconds, its race survives a refresh, and resigning asks first', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/', { screen: 'phone', prepare: (device) => device.clock.install() });
  const queued = await startRace(page, 'Ada', 'Quick match');
  await expectAnnouncement(page).toBe('Looking for an opponent.');
  expect(await page.locator('.race-bot').count()).toBe(0);
  await page.clock.fastForward(10_000);
  await expectAnnouncement(page).toContain('race a bot');
  await checkScreen(page, 'race-queue');
  await press(page, 'Goldfish');
  const race = await waitForRaceCode(page, queued);
  expect((await (await server.socket()).send('race.look', { race: queued })).ending).toBe('cancelled');

  await skipCountdown(server, page);
  const wrong = getWrongGuess(await readSecret(server, race));
  await typeGuess(page, wrong);
  await page.reload();
  await page
    .locator(`${OWN_SHEET} .answered`)
    .getByRole('img', { name: formatColorNames(wrong) })
    .waitFor();
  await expectAnnouncement(page).toContain('Guess 2 of 10');
  await press(page, 'Mazemind');
  await expectText(page, '.resume-links').toBe(`Return to your race ${race}`);
  await checkScreen(page, 'race-resume');
  await press(page, /Return to your race/);
  await expectAnsweredRowCount(page, OWN_SHEET).toBe(1);
  await press(page, 'Resign');
  await checkScreen(page, 'race-resign');
  await press(page, 'Yes, resign');
  await expectText(page, '.race-result').toMatch(/Goldfish wins You resigned/);

  await press(page, 'Rematch');
  await waitForRaceCode(page, race);
  await server.advanceTime(COUNTDOWN_MS + LONGEST_OPENING_MS);
  // Once in 1296 races the bot's opening is the secret.
  await page.locator(`${OPPONENT_SHEET} .answered`).or(page.locator('.race-result')).first().waitFor();
});

test('an invitation seats one friend, a third person watches, and in steady the first to finish waits', async () => {
  const server = await startServer(emptyStore());
  const named = await server.socket();
  await named.send('player.rename', { name: WIDEST_NAME });
  const host = await visit(server, `/#player=${named.token}`, { screen: 'phone' });
  await expectText(host, 'main').toContain(WIDEST_NAME);
  await press(host, 'More games');
  await host.getByLabel('race a friend or a bot').selectOption('steady');
  await press(host, 'Invite a friend');
  const race = await waitForRaceCode(host);
  await expectText(host, '.race-code').toBe(`Code ${race}`);
  await host.locator('.qr').waitFor();
  await checkScreen(host, 'race-invite');
  const link = await host.locator('.copy p').textContent();
  const [friend, third] = await Promise.all([visit(server, link), visit(server, link)]);
  await friend.getByLabel('Your name').fill(ARABIC_NAME);
  await checkScreen(friend, 'race-invited');
  await press(third, 'Just watch');
  await expectText(third, 'h1').toContain('is waiting for an opponent');

  await press(friend, 'Join the race');
  await expectAnnouncement(host).toMatch(/You race .* fewer guesses wins. Get ready/);
  await expectText(third, '.race-standby').toContain('You are watching');
  await skipCountdown(server, host, friend);

  const secret = await readSecret(server, race);
  for (const code of [getWrongGuess(secret), secret]) await typeGuess(host, code);
  await expectText(host, '.race-standby').toContain(
    'Cracked in 2! Your opponent can still beat that, until the clock runs out. Leaving now does not change the result.',
  );
  await expectText(host, '.race-clock').toMatch(/^(9|10):\d\d$/);
  await checkScreen(host, 'race-finished');
  await expectAnsweredRowCount(friend, OPPONENT_SHEET).toBe(0);
  await typeGuess(friend, getWrongGuess(secret));
  await expectText(host, '.race-standby').toContain('Your opponent can still draw');
  await typeGuess(friend, secret);
  await expectText(third, '.race-result').toContain('A draw Both cracked it in 2 guesses.');
  await third.getByText('Knuth:').first().waitFor();
  await checkScreen(third, 'race-draw');
});

test('a page hidden for 20 s leaves the queue, and is seated with whoever waits when it is back', async () => {
  const server = await startServer(emptyStore());
  const page = await visit(server, '/', { prepare: (device) => device.clock.install() });
  const cancelled = await startRace(page, 'Ada', 'Quick match');
  await press(page, 'Cancel');
  await press(page, 'Quick match');
  const queued = await waitForRaceCode(page, cancelled);
  await expectAnnouncement(page).toBe('Looking for an opponent.');
  const expectQueueEntry = () => expect.poll(() => readQueueEntry(server));
  await expectQueueEntry().toBeDefined();
  await setHidden(page, true);
  await page.clock.fastForward(20_000);
  await expectQueueEntry().toBeUndefined();

  const bo = await server.socket();
  const { race, phase } = await bo.send('race.find', { name: 'Bo' });
  expect(phase).toBe('waiting');
  await setHidden(page, false);
  expect(await waitForRaceCode(page, queued)).toBe(race);
  await skipCountdown(server, page);
  await playGuesses(bo, race, await readSecret(server, race));
  await expectAnnouncement(page).toMatch(/Bo wins/);

  await page.goto(page.url().replace(race, cancelled));
  await expectText(page, 'h1').toBe('This race was called off');
  await checkScreen(page, 'race-called-off');
});

test('the loser to a namesake is not told that their own name has won', async () => {
  const server = await startServer(emptyStore());
  const [page, opponent] = [await visit(server), await server.socket()];
  const race = await startRace(page, 'Sam', 'Quick match');
  await opponent.send('race.find', { name: 'Sam' });
  await skipCountdown(server, page);
  await playGuesses(opponent, race, await readSecret(server, race));
  await expectText(page, 'h1').toBe(`Sam #${opponent.playerId.slice(0, 3)} wins`);
});
