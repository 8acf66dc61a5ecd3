// Plays the files of `examples`, as they stand in a directory where the package is installed.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { connectPlayer } from '../support/clients.ts';
import { startProgram } from '../support/program.ts';
import { startRedis } from '../support/redis.ts';
import { findFreePort } from '../support/scratch.ts';
import { expectText } from '../support/visitors.ts';

async function startExample(cwd, redis = '') {
  const port = await findFreePort();
  const env = { PORT: port, REDIS_URL: redis };
  let program;
  async function start() {
    program = await startProgram(process.execPath, ['server.mjs'], /Connect Four is at/, { cwd, env });
  }
  await start();
  onTestFinished(() => program.stop());
  return { url: `http://127.0.0.1:${port}`, start, stop: (signal) => program.stop(signal) };
}

async function openPage(browser, url) {
  const page = await browser.newPage();
  await page.goto(url);
  return page;
}

/** Two pages on two servers play a rated quick match and ask for a rematch, and a third page watches. */
export async function playQuickMatch(directory) {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const redisUrl = redis.freshUrl();
  const servers = [await startExample(directory, redisUrl), await startExample(directory, redisUrl)];
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const pages = await Promise.all(servers.map(({ url }) => openPage(browser, url)));
  for (const [index, page] of pages.entries()) {
    await page.getByLabel('Your name').fill(['Ada', 'Bo'][index]);
    await page.getByRole('button', { name: 'Quick match' }).click();
  }
  for (const page of pages) await expectText(page, '#status').toMatch(/move\.$/);
  const spectator = await openPage(browser, servers[0].url);
  await spectator.getByRole('button', { name: /Ada v Bo|Bo v Ada/ }).click();

  const [winner, loser] = (await pages[0].textContent('#status')) === 'Your move.' ? pages : pages.toReversed();
  for (let moveIndex = 0; moveIndex < 7; moveIndex++) {
    const page = moveIndex % 2 === 0 ? winner : loser;
    await expect.poll(() => page.locator('#board .disc').count()).toBe(moveIndex);
    await page.getByRole('button', { name: `Column ${1 + (moveIndex % 2)}` }).click();
  }
  await expectText(winner, '#status').toBe('You win!');
  await expectText(spectator, '#seats').toMatch(/1662 \(\+162\)/);
  for (const page of pages) await page.getByRole('button', { name: 'Rematch' }).click();
  await expectText(winner, '#seats').toMatch(/Wins: 1/);
  await expectText(winner, '#status').toMatch(/move\.$/);

  expect((await fetch(`${servers[1].url}/games/healthz`)).status).toBe(200);
  expect(await (await fetch(`${servers[1].url}/healthz`)).text()).toContain('Cannot GET');
  await browser.close();
  expect(await servers[1].stop('SIGTERM')).toEqual([0, null]);
}

/** Four players play a Swiss cup of two rounds in a party. The server is killed right after the last move. */
export async function playCup(directory) {
  const resultsDirectory = join(directory, 'results');
  const readResults = () =>
    readdirSync(resultsDirectory).map((name) => JSON.parse(readFileSync(join(resultsDirectory, name))));
  const server = await startExample(directory);
  const [host, ...players] = Array.from({ length: 5 }, () => connectPlayer(`${server.url}/games`));
  const { party } = await host.send('party.create', { games: ['connect4'], rounds: 2 });
  for (const [index, player] of players.entries()) await player.send('party.join', { party, name: `Player ${index}` });

  /** Starts the round, and returns each match's code and winning move, which is left to the caller. */
  async function playUntilLastMoves(round) {
    await host.send('party.start', { party, round });
    const views = await Promise.all(
      players.map((player) => player.until('party', party, (view) => view.round === round && view.match)),
    );
    const codes = [...new Set(views.map(({ match }) => match.code))];
    expect(views.map(({ match }) => match.pageUrl)).toEqual(views.map(({ match }) => `/#${match.code}`));
    expect(codes).toHaveLength(2);
    return Promise.all(
      codes.map(async (connect4) => {
        const { match, toMove } = await host.send('connect4.look', { connect4 });
        const [winner, loser] = [toMove, 1 - toMove].map((seat) =>
          players.find(({ playerId }) => playerId === match.seats[seat].playerId),
        );
        for (let count = 0; count < 3; count++) {
          await winner.send('connect4.drop', { connect4, column: 0 });
          await loser.send('connect4.drop', { connect4, column: 1 });
        }
        return { connect4, winner, loser, win: () => winner.send('connect4.drop', { connect4, column: 0 }) };
      }),
    );
  }

  const semifinals = await playUntilLastMoves(1);
  for (const { win } of semifinals) await win();
  const finals = await playUntilLastMoves(2);
  const final = finals.find(({ winner }) => semifinals.some((match) => match.winner === winner));
  expect(semifinals.map(({ winner }) => winner.playerId)).toContain(final.loser.playerId);
  await finals.find((match) => match !== final).win();
  await expect.poll(() => readResults().filter(({ code }) => code.startsWith(party))).toHaveLength(3);

  // Without its directory `onResult` fails, so the killed server cannot have delivered the last result.
  rmSync(resultsDirectory, { recursive: true });
  await final.win();
  await server.stop('SIGKILL');
  await server.start();
  const findFinalResult = () => readResults().find(({ code }) => code === final.connect4);
  await expect.poll(findFinalResult, { timeout: 20_000 }).toBeDefined();
  const { seats, scores } = findFinalResult();
  expect(seats[scores.indexOf(1)].playerId).toBe(final.winner.playerId);
  const { standings } = await host.until('party', party, ({ phase }) => phase === 'over');
  expect(standings[0].playerId).toBe(final.winner.playerId);
}
