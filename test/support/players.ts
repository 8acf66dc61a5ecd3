// Common actions in tests of a player's record.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { writeBackup } from '../../server/operations/backup/backup.ts';
import { DAY, HOUR, playGuesses, readSecret, readStoredRecord, walkMaze } from './games.ts';
import { createTempDirectory } from './scratch.ts';

/** The whole text of a backup made now. */
export async function createBackupText(server) {
  const directory = createTempDirectory();
  onTestFinished(directory.remove);
  const file = join(directory.path, 'backup.gz');
  await writeBackup(server.store, file);
  return gunzipSync(readFileSync(file)).toString();
}

/** Returns which of `texts` the backup holds, each with its partition. */
export function findTraces(backup, texts) {
  const findInLine = (line) =>
    texts.filter((text) => line.includes(text)).map((text) => `${text} in ${JSON.parse(line).partition}`);
  return backup.split('\n').flatMap(findInLine);
}

/** Moves the clock to noon, UTC, that many days on. */
export function advanceToNoon(server, days = 1) {
  return server.advanceTime(days * DAY + 12 * HOUR - (server.now() % DAY));
}

/** The best route through a maze, from the store. */
export async function readRoute(server, maze) {
  const [party, round] = maze.startsWith('P') ? maze.split('-') : [];
  return (
    await (party
      ? readStoredRecord(server, `party:${party}`, `${round}/plan`)
      : readStoredRecord(server, `maze:${maze}`, 'plan'))
  ).route;
}

export async function solveMaze(server, socket, name = 'Ada', description = undefined) {
  const { maze } = await socket.send('maze.look', { maze: 'daily' });
  return walkMaze(socket, maze, await readRoute(server, maze), name, description);
}

export async function solveCode(server, socket, name = 'Ada') {
  const { race } = await socket.send('race.daily', { name });
  return playGuesses(socket, race, await readSecret(server, race));
}
