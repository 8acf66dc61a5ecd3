import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/shell.mjs';
import { decodePlayer } from '../../server/games/maze/player-record.ts';
import { isTrap } from '../../shared/games/maze/clues.ts';
import { generateMaze } from '../../shared/games/maze/generator.ts';
import { buildKnownMap } from '../../shared/games/maze/memory.ts';
import { readStoredRecord } from '../support/games.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { runFromTutorial } from '../support/tutorial.ts';

const store = useEmbedded();

function runScript(file, ...args) {
  const { data: directory } = store();
  mkdirSync(join(directory, 'node_modules'));
  symlinkSync(root, join(directory, 'node_modules', 'mazemind'), 'junction');
  return runFromTutorial(file, directory, process.execPath, args);
}

test('the tutorial’s explorer finds the treasure, and is on the bots’ board only', async () => {
  const server = await startServer(store());
  const [, score] = /Scored (\d+)/.exec(await runScript('explorer.mjs', server.url));
  expect(await server.json('/api/mazes/classic/board?bots')).toMatchObject({
    highScore: null,
    rows: [{ name: 'Mole', score: Number(score) }],
  });
});

test('the tutorial’s detective wins a maze with clues, and steps on no trap', async () => {
  const server = await startServer(store());
  const definition = generateMaze('devious', 'detective');
  const { maze } = await server.player().send('maze.create', { definition });
  const [, score] = /Scored (\d+)\. Par is \d+/.exec(await runScript('detective.mjs', server.url, maze));
  const [{ playerId, ...row }] = (await server.json(`/api/mazes/${maze}/board?bots`)).rows;
  expect(row).toEqual({ rank: 1, name: 'Marple', score: Number(score) });
  const { memory } = decodePlayer(await readStoredRecord(server, `maze:${maze}`, `p/${playerId}`));
  expect(buildKnownMap(definition, memory).filter(isTrap)).toEqual([]);
});

test('the tutorial’s solver joins a race by its code and wins it', async () => {
  const server = await startServer(store());
  const ann = server.player();
  const { race } = await ann.send('race.create', { name: 'Ann' });
  const output = await runScript('solver.mjs', server.url, race);
  const { secret } = await ann.until('race', race, ({ phase }) => phase === 'over');
  expect(output).toBe(`The code was ${secret}. Won.\n`);
});
