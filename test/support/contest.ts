import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { root } from '../../scripts/shell.mjs';
import { createSeededRandom, pickRandom } from '../../shared/engine/random.ts';
import { DIRECTIONS } from '../../shared/games/maze/direction.ts';
import { generateRandomCode } from '../../shared/games/race/code.ts';
import { possibleCodes } from '../../shared/games/race/knuth.ts';
import { chooseByAllClues, chooseBySingleClues, chooseWithoutClues } from '../shared/games/maze/scripted-players.ts';
import { connectPlayer } from './clients.ts';
import { exploreMaze, solveRace } from './entrants.ts';
import { EXECUTABLE } from './executable.ts';
import { startProgram } from './program.ts';
import { createTempDirectory } from './scratch.ts';
import { runFromTutorial } from './tutorial.ts';

const remembering = (count) => (rows, random) => pickRandom(random, possibleCodes(rows.slice(-count)));

/** By name, how each bot chooses a door and a guess. */
export const BOTS = {
  ...Object.fromEntries(
    Object.entries({ Careful: chooseByAllClues, Simple: chooseBySingleClues, Blind: chooseWithoutClues })
      .flatMap(([name, walk]) =>
        [10, 3, 2].map((memory) => [`${name} ${memory}`, { walk, guess: remembering(memory) }]),
      )
      .slice(0, 8),
  ),
  'Random walker': {
    walk: ({ room }, random) => pickRandom(random, room.dark ? DIRECTIONS : room.doors),
    guess: (_, random) => generateRandomCode(random),
  },
};

/** Runs `mazemind contest`. `table` resolves, once it has ended well, to its rows by their headings. */
export async function startContest(server, ...args) {
  const program = await startProgram(process.execPath, [EXECUTABLE, 'contest', server.url, ...args], /code: \w+\n/);
  onTestFinished(() => program.stop());
  async function table() {
    expect(await program.closed, program.stderr).toEqual([0, null]);
    const lines = program.stdout.trim().split('\n').slice(1);
    const [headings, ...rows] = lines.map((line) => line.replace('± ', '').trim().split(/ {2,}/));
    return rows.map((row) => Object.fromEntries(row.map((cell, index) => [headings[index], cell])));
  }
  return { party: /code: (\w+)/.exec(program.stdout)[1], program, table };
}

/** Joins, and plays until the contest is over. After `crashAfter` rounds it disconnects without a word. */
export async function enterBot(server, party, name, { walk, guess, crashAfter = Infinity }) {
  const client = connectPlayer(server.url, { bot: true });
  const random = createSeededRandom(name);
  let view = await client.send('party.join', { party, name });
  while (view.phase !== 'over' && view.round < crashAfter) {
    const played = view.round;
    view = await client.until('party', party, ({ round, phase }) => round > played || phase === 'over');
    const { maze, race } = view;
    await (maze
      ? exploreMaze(client, maze, random, walk)
      : solveRace(client, race, { choose: (rows) => guess(rows, random) }));
    await client.send('unsubscribe', maze ? { maze } : { race });
  }
  client.close();
}

/** The tutorial's entrant, in a process of its own. Returns what it prints. */
export function enterTutorialBot(server, party, name, timeout) {
  const folder = createTempDirectory();
  onTestFinished(folder.remove);
  mkdirSync(join(folder.path, 'node_modules'));
  symlinkSync(root, join(folder.path, 'node_modules', 'mazemind'), 'junction');
  return runFromTutorial('entrant.mjs', folder.path, process.execPath, [server.url, party, name], timeout);
}
