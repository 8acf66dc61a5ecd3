import { expect, test } from 'vitest';
import { fetchCsv } from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { useEmbedded } from '../../../support/stores.ts';

const createStore = useEmbedded();

test('no cell is a formula, whether a spreadsheet splits on commas, semicolons or tabs', async () => {
  const names = ['x;=6*7;', 'x; +1;', 'x;"=1', ';;@A1', '=1;-2', 'x\t=1', 'x;＝1', 'Tom; Jerry'];
  const table = { filename: 'names.csv', rows: names.map((name) => [1, name, 2]) };
  const routes = [{ path: /^\/api\/names$/, answer: async () => ({ table }) }];
  const server = await startServer(createStore(), {
    games: () => [{ name: 'names', commands: {}, workers: {}, routes }],
  });
  const lines = (await fetchCsv(server, '/api/names')).trim().split('\r\n');
  expect(lines.flatMap((line) => line.split(/[,;\t]/)).filter((cell) => /^[\s"]*[=＝+@-]/.test(cell))).toEqual([]);
  expect([lines[0], lines.at(-1)]).toEqual([`1,"x;'=6*7;",2`, '1,"Tom; Jerry",2']);
});
