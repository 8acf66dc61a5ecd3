import { readFile } from 'node:fs/promises';
import { expect, onTestFinished, test } from 'vitest';
import { createSeededRandom } from '../../shared/engine/random.ts';
import { connectPlayer } from '../support/clients.ts';
import { exploreMaze, solveRace } from '../support/entrants.ts';
import { startServerProcess, toStoreArgs } from '../support/executable.ts';
import { readPageToken, walkRouteOnPage } from '../support/maze-page.ts';
import { addScriptedMember, joinPartyOnPage, solveCodeOnPage } from '../support/party-page.ts';
import { useRedis } from '../support/stores.ts';
import { expectText, OUTAGE, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const emptyStore = useRedis();
const PHONES = ['Zoë 李', '=1+1'];
const GUESTS = Array.from({ length: 28 }, (_, index) => `Guest ${index}`);
const KILLED_IN = 5;

test('thirty phones play two mazes, a code and five duels through a killed server, to one champion and one spreadsheet', {
  timeout: 180_000,
}, async () => {
  const server = await startServerProcess(toStoreArgs(emptyStore()));
  onTestFinished(() => server.kill());
  const host = await visit(server, '/', { tolerate: OUTAGE });
  await press(host, 'Host a party');
  const joinCode = await host.locator('.party-code').innerText();
  const party = host.url().split('/').at(-1);
  await host.getByLabel('A bit of everything').check();
  const link = `http://${await host.locator('.party-origin').innerText()}/p/${joinCode}`;
  const phones = await Promise.all(PHONES.map(() => visit(server, link, { screen: 'phone', tolerate: OUTAGE })));
  await Promise.all(phones.map((phone, index) => joinPartyOnPage(phone, PHONES[index])));
  await expectText(phones[0], 'h1').toBe('You’re in!');
  await press(phones[0], 'Mazemind');
  await press(phones[0], `Return to your party ${party}`);
  const guests = await Promise.all(GUESTS.map((name) => addScriptedMember(server, party, name, 'Went left.')));
  await expectText(host, '.party-tally').toBe('30 players');
  const asHost = connectPlayer(server.url, { token: await readPageToken(host) });

  /** By name, the points that each player's own games say they have earned. */
  const scores = new Map([...PHONES, ...GUESTS].map((name) => [name, []]));
  const meetings = new Set();

  async function playMaze(maze) {
    const runs = await Promise.all(
      guests.map((guest, index) => exploreMaze(guest, maze, createSeededRandom(`${index}`))),
    );
    for (const [index, { view }] of runs.entries()) scores.get(GUESTS[index]).push(view.you.best.points);
    await Promise.all(phones.map((phone) => walkRouteOnPage(phone, runs[0].route)));
    for (const name of PHONES) scores.get(name).push(runs[0].view.you.best.points);
    await expectText(host, '.party-totals').toContain('30 of 30 home');
  }

  async function playRaces(round, game) {
    const races = await Promise.all(guests.map((guest) => guest.until('party', party, (view) => view.round === round)));
    await Promise.all(guests.map((guest, index) => solveRace(guest, races[index].race, { most: 1 })));
    await host.locator('.party-guesses .played').nth(26).waitFor();
    if (round === KILLED_IN) {
      await server.kill();
      await expectText(host, '.status').not.toBe('online');
      await server.start();
      for (const page of [host, ...phones]) await expectText(page, '.status').toBe('online');
    }
    const ends = await Promise.all(phones.map((phone) => solveCodeOnPage(server, phone, party)));
    ends.push(...(await Promise.all(guests.map((guest, index) => solveRace(guest, races[index].race)))));
    for (const [index, name] of [...PHONES, ...GUESTS].entries()) {
      const { players, winner, guesses } = ends[index];
      const hasWon = players.some((one) => one.name === name && one.playerId === winner);
      scores.get(name).push(!hasWon ? 0 : game === 'code' ? 220 - 15 * guesses.length : 150);
      if (game === 'duel')
        meetings.add(
          players
            .map((one) => one.name)
            .sort()
            .join(),
        );
    }
    if (game === 'duel') await expect.poll(() => host.locator('.party-lane.won').count()).toBe(15);
  }

  for (let round = 1; round <= 8; round++) {
    // The first round has its 3-2-1 and its wait at the end. The host's other device hurries the rest along.
    if (round === 1) await press(host, 'Start round 1');
    else await asHost.send('party.start', { party, round });
    const { maze, game } = await asHost.until('party', party, (view) => view.round === round);
    await (maze ? playMaze(maze) : playRaces(round, game));
    if (round > 1) await asHost.send('party.end', { party, round });
    await expectText(host, '.party-winner').toMatch(/(wins|share) the round|(has|share) the fastest win/);
    await expectText(phones[0], '.party-hero').toContain(
      `${totalOf(scores.get(PHONES[0])).toLocaleString('en')} points`,
    );
  }
  expect(meetings.size).toBe(5 * 15);

  await press(host, 'Show the podium');
  const most = Math.max(...[...scores.values()].map(totalOf));
  await expectText(host, '.rank-1').toContain(`1st ${most.toLocaleString('en')} points`);
  const [download] = await Promise.all([host.waitForEvent('download'), press(host, 'Download results')]);
  const lines = (await readFile(await download.path(), 'utf8')).trim().split('\r\n').slice(1);
  const rows = lines.map((line) => line.split(','));
  expect(rows.map((row) => row.slice(1, 11).join()).sort()).toEqual(
    [...scores].map(([name, each]) => [name.replace('=', "'="), totalOf(each), ...each].join()).sort(),
  );
  await expectText(host, 'h1').toBe(`${rows[0][1].replace("'", '')} wins!`);
  const [rank] = rows.find(([, name]) => name === PHONES[0]);
  await expectText(phones[0], 'h1').toMatch(new RegExp(`^${rank}\\w\\w of 30`));
});

function totalOf(points) {
  return points.reduce((sum, each) => sum + each, 0);
}
