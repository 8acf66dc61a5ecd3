// Bots that run in the page, so that a lone player sees others in the maze.
import { nanoid } from 'nanoid';
import { randomInteger } from '../../../../../shared/engine/random.ts';
import { chooseDirection } from '../../../../../shared/games/maze/explorer.ts';
import { connect } from '../../../../connect.ts';
import { client } from '../../../engine/session/connection.ts';
import { SITE_URL } from '../../../engine/session/paths.ts';
import type { Profile } from '../../../engine/session/profile.ts';
import { deviceStorage } from '../../../engine/session/storage.ts';

const EXPLORERS = [
  { id: 'pip', name: 'Pip' },
  { id: 'gudrun', name: 'Gudrun' },
  { id: 'tom', name: 'Old Tom' },
] as const;
const MAX_LIVES = 3;
const TIMEOUT_MS = 90_000;
const MOVE_DELAY_RANGE_MS = [900, 2200] as const;

const sessions = new Map<string, Promise<unknown>>();

/** Resolves when every bot has left `maze`. A call while they are running returns the same promise. */
export function sendExplorers(
  maze: string,
  getDescription: (id: (typeof EXPLORERS)[number]['id']) => string,
): Promise<unknown> {
  const session =
    sessions.get(maze) ??
    Promise.all(EXPLORERS.map(({ id, name }) => runExplorer(maze, { name, description: getDescription(id) }))).finally(
      () => sessions.delete(maze),
    );
  sessions.set(maze, session);
  return session;
}

/** Plays until victory, `MAX_LIVES`, `TIMEOUT_MS`, or the page unsubscribes from `maze`. */
async function runExplorer(maze: string, profile: Profile): Promise<void> {
  // The tokens are reused, so that a board has one row for each bot.
  const key = `explorer.${profile.name}`;
  const token = deviceStorage.get(key) ?? nanoid();
  deviceStorage.set(key, token);
  const bot = connect(SITE_URL, { token, bot: true });
  const endsAt = Date.now() + TIMEOUT_MS;
  // The bot ignores rooms from earlier sessions, which would lead it straight to the treasure.
  const visitedIds = new Set<number>();
  // Best effort: the page may close before the command is sent.
  const leaveMaze = (): void => void bot.send('maze.leave', { maze }).catch(() => undefined);
  addEventListener('pagehide', leaveMaze);
  try {
    let view = await bot.send('maze.enter', { maze, ...profile });
    for (let lives = 1; view.kind !== 'victory' && Date.now() < endsAt && client.view('maze', maze); ) {
      await new Promise((resolve) => setTimeout(resolve, randomInteger(Math.random, ...MOVE_DELAY_RANGE_MS)));
      if (view.kind === 'room') {
        visitedIds.add(view.room.id);
        const map = view.map.filter(({ id }) => visitedIds.has(id));
        view = await bot.send('maze.move', { maze, direction: chooseDirection({ ...view, map }, Math.random) });
      } else {
        if (view.kind === 'death') visitedIds.add(view.lastRoom.id);
        if (lives++ === MAX_LIVES) break;
        view = await bot.send('maze.enter', { maze, ...profile });
      }
    }
    if (view.kind === 'room') await bot.send('maze.leave', { maze });
  } finally {
    removeEventListener('pagehide', leaveMaze);
    bot.close();
  }
}
