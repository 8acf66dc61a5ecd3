import { expect, test } from 'vitest';
import { formatContestTable } from '../../client/terminal/contest-table.ts';
import { BOTS, enterBot, enterTutorialBot, startContest } from '../support/contest.ts';
import { runMazemind } from '../support/executable.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';

const emptyStore = useEmbedded();

test('the tutorial’s entrant plays a contest of all three games, in which a crashed one forfeits its rounds', {
  timeout: 180_000,
}, async () => {
  const server = await startServer(emptyStore());
  const options = ['--games', 'maze,code,duel', '--rounds', 9, '--players', 3, '--seconds', 600, '--seed', 'a'];
  const { party, program, table } = await startContest(server, ...options);
  const tutorial = enterTutorialBot(server, party, 'Tutorial');
  const steady = enterBot(server, party, 'Steady', BOTS['Careful 10']);
  await enterBot(server, party, 'Crashed', { ...BOTS['Careful 10'], crashAfter: 1 });
  const [printed, rows] = await Promise.all([tutorial, table(), steady]);

  const rowOf = (name) => rows.find(({ Entrant }) => Entrant === name);
  expect(rowOf('Crashed')).toMatchObject({ Rank: '3', Missed: '8', code: '0.0', duel: '0.0' });
  expect(rowOf('Tutorial')).toMatchObject({ Missed: '0', Mean: (/scored (\d+)/.exec(printed)[1] / 9).toFixed(1) });
  expect(program.stderr).toMatch(/3 of 3: .*Round \d of 9/s);
});

test('a mean counts a missed round as 0, and its standard error comes from the sample’s variance', () => {
  const row = (name, scores) => ({ playerId: name, name, scores, points: scores.reduce((a, b) => a + b) });
  const standings = [row('Bo', [10, 10, 10, 10]), row('Ada', [100, 40, null, 60])];
  expect(formatContestTable({ standings }, ['maze', 'code']).split('\n')).toEqual([
    'Rank  Mean  Std error  maze  code  Missed  Entrant',
    '   1  50.0     ± 20.8  50.0  50.0       1  Ada',
    '   2  10.0      ± 0.0  10.0  10.0       0  Bo',
  ]);
});

test('a wrong option is refused in a sentence, before anything is connected to', async () => {
  const wrong = [['--games', 'chess'], ['--rounds', '501'], ['--players', 'ten'], ['localhost']];
  const results = await Promise.all(wrong.map((args) => runMazemind(['contest', ...args])));
  expect(results.map(({ code, stderr }) => `${code} ${stderr.trim()}`)).toEqual([
    '1 --games must be some of maze, code, duel, with commas between them.',
    '1 --rounds must be a whole number from 1 to 500.',
    '1 --players must be a whole number from 1 to 100.',
    '1 A server’s address looks like http://localhost:3000.',
  ]);
});
