import { resolveMazeCode } from '../../../shared/games/maze/codes.ts';
import { MAZE_COMMANDS } from '../../../shared/games/maze/protocol.ts';
import type { Game } from '../../engine/registry/game.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Host } from '../../services/hosting.ts';
import type { Services } from '../../services/services.ts';
import { MazeKeys } from './keys.ts';
import { MazeRepository } from './repository.ts';
import { createMazeRoutes } from './routes.ts';
import { createStoredMazes } from './stored.ts';
import { createMazeTopic } from './topic.ts';
import { createMazeWorkers } from './workers.ts';

/** Maze Challenge. `host` is another game that keeps mazes in its own partitions. */
export function createMazeGame(engine: Services, host: Host = () => undefined): Game {
  const { db } = engine;
  const mazes = new MazeRepository(engine, host);
  return {
    name: 'maze',
    commands: MAZE_COMMANDS,
    pages: ['', 'm/*', 'learn', 'board', 'board/*', 'editor', 'editor/*'],
    resolveCode: resolveMazeCode,
    creating: ['maze.create', 'maze.revise'],
    openToBanned: ['maze.leave', 'maze.delete'],
    workers: createMazeWorkers(mazes),
    routes: createMazeRoutes(mazes),
    topic: (code) => createMazeTopic(db, mazes.plans, mazes.getKeys(code)),
    timers: {
      expire: (code) => expireMaze(db, new MazeKeys(code)),
      close: (code) => closeMaze(db, new MazeKeys(code)),
    },
    stored: createStoredMazes(db, mazes),
  };
}

function expireMaze(db: Database, keys: MazeKeys): Promise<unknown> {
  return db.transact(keys.partition, async (tx, now) => {
    const [record] = await tx.get(keys.record);
    if (!record || (record.expiresAt ?? Infinity) <= now.settled) tx.erase();
    else tx.setTimer('expire', record.expiresAt && record.expiresAt - now.settled);
  });
}

function closeMaze(db: Database, keys: MazeKeys): Promise<unknown> {
  return db.transact(keys.partition, async (tx, now) => {
    const [record] = await tx.get(keys.record);
    if (!record?.closesAt || record.closed) return;
    if (record.closesAt > now.settled) tx.setTimer('close', record.closesAt - now.settled);
    else tx.put(keys.record, { ...record, closed: true });
  });
}
