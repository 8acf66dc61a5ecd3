import { expect, onTestFinished, test } from 'vitest';
import { BOTS, enterBot, enterTutorialBot, startContest } from '../support/contest.ts';
import { startServerProcess, toStoreArgs } from '../support/executable.ts';
import { useEmbedded } from '../support/stores.ts';

const emptyStore = useEmbedded();
const timeout = 10 * 60_000;

test('a contest ranks ten bots over 60 rounds, and the random walker comes last by far', { timeout }, async () => {
  const server = await startServerProcess(toStoreArgs(emptyStore()));
  onTestFinished(() => server.kill());
  const { party, program, table } = await startContest(server, '--games', 'maze,code', '--rounds', 60, '--players', 10);
  await Promise.all([
    enterTutorialBot(server, party, 'Tutorial', timeout),
    ...Object.entries(BOTS).map(([name, bot]) => enterBot(server, party, name, bot)),
  ]);
  const rows = await table();
  const [ninth, last] = rows.slice(-2);
  expect([rows.length, last.Entrant], program.stdout).toEqual([10, 'Random walker']);
  expect(ninth.Mean - last.Mean).toBeGreaterThan(5 * Math.hypot(ninth['Std error'], last['Std error']));
  expect(rows.slice(0, 3).map(({ Entrant }) => Entrant)).toContain('Tutorial');
  console.log(program.stdout);
});

test('a contest that all its entrants have left ends, with the results so far', { timeout }, async () => {
  const server = await startServerProcess(toStoreArgs(emptyStore()));
  onTestFinished(() => server.kill());
  const { party, program } = await startContest(server, '--players', 1);
  await enterBot(server, party, 'Crashed', { ...BOTS['Careful 10'], crashAfter: 2 });
  expect(await program.closed).toEqual([1, null]);
  expect(program.stdout).toMatch(/1 {2}Crashed\n$/);
  expect(program.stderr).toContain('Every entrant had gone after 3 of 200 rounds.');
});
