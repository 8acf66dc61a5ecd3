import { createBuiltInGames } from '../../../../server/games/list.ts';
import { writeMaze } from '../../../../server/games/maze/dao.ts';
import { MazeKeys } from '../../../../server/games/maze/keys.ts';
import { createPlan } from '../../../../server/games/maze/plans.ts';
import { getDailyCode } from '../../../../shared/games/maze/codes.ts';
import { createHall } from '../../../shared/games/maze/hall.ts';
import { HOUR, readStoredRecord } from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { transact } from '../../../support/transact.ts';

/** `SSEE` wins with 180, and `EEE` dies in the trap at position 2. */
export const YARD = createHall('..X', '...', '..$');

/** Starts a server at noon on a Monday, and replaces its daily maze's plan by `plan`. */
export async function startDay(store, plan = YARD, onResult = async () => {}) {
  const server = await startServer(store, {
    time: { ahead: Date.parse('2040-03-05T12:00Z') - Date.now() },
    games(services) {
      services.results.subscribe('test', onResult);
      return createBuiltInGames(services);
    },
  });
  const maze = getDailyCode(server.now());
  const keys = new MazeKeys(maze);
  await server.json('/api/mazes/daily/board');
  const record = await readStoredRecord(server, keys.partition, keys.record);
  await transact(server.store, keys.partition, (tx) => writeMaze(tx, keys, createPlan(plan), record));
  async function close() {
    await server.advanceTime(13 * HOUR);
    while (!(await readStoredRecord(server, keys.partition, keys.record)).closed) await server.advanceTime(0);
  }
  return { server, maze, keys, close, board: (query = '') => server.json(`/api/mazes/${maze}/board${query}`) };
}
