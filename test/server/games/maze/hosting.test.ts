import { expect, test } from 'vitest';
import { createHostedMaze, forgetHostedPlayer, setRanked } from '../../../../server/games/maze/for-hosts.ts';
import { createMazeGame } from '../../../../server/games/maze/game.ts';
import { parsePlan } from '../../../../server/games/maze/plans.ts';
import { Refusal } from '../../../../shared/engine/refusal.ts';
import { HIDDEN_POSITION } from '../../../../shared/games/maze/limits.ts';
import { connectSockets, getMazeSnapshot, getOutcome, readStoredRecord, walkMaze } from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';
import { transact } from '../../../support/transact.ts';
import { YARD } from './start-day.ts';

const maze = 'CLUB1';

/** A minimal host: its state is the maze's status, and a member is a name. */
const CLUB = {
  partition: 'club:1',
  prefix: 'yard/',
  stateKey: 'status',
  memberPrefix: 'member/',
  getStatus: (status) => status,
  getProfile: ({ name }) => name && { name, description: '', bot: false },
  createPlayRefusal: () => new Refusal('forbidden', 'Members only.', { reason: 'unlisted' }),
  saveResults: (tx, [result]) => tx.put(`result/${result.playerId}`, result),
  isAffectedBy: () => true,
};

describeOnBothStores((emptyStore) => {
  async function setUp(status) {
    const games = (engine) => [createMazeGame(engine, (code) => (code === maze ? CLUB : undefined))];
    const server = await startServer(emptyStore(), { games });
    const [ada, bo, stranger] = await connectSockets(server, 3);
    const change = (write) => transact(server.store, CLUB.partition, write);
    await change((tx) => {
      createHostedMaze(tx, maze, CLUB, parsePlan(YARD));
      tx.put('status', { closed: false, ...status });
      tx.put(`member/${ada.playerId}`, { name: 'Adelheid' });
      tx.put(`member/${bo.playerId}`, { name: 'Bo' });
    });
    return { server, ada, bo, stranger, change, board: () => server.json(`/api/mazes/${maze}/board`) };
  }

  test('a host says who plays and under what name, which the maze does not store, and is told of the result', async () => {
    const { server, ada, bo, stranger, change, board } = await setUp();
    expect(await getOutcome(stranger, 'maze.enter', { maze, name: 'Cy' })).toBe('forbidden');
    expect((await walkMaze(ada, maze, 'SSEE', 'Ignored')).you.name).toBe('Adelheid');
    await walkMaze(ada, maze, 'NSSEE');
    await walkMaze(bo, maze, 'NSSEE');
    expect(await readStoredRecord(server, CLUB.partition, `result/${ada.playerId}`)).toMatchObject({
      score: 180,
      counts: { lives: 1, guessCount: 0, hintCount: 0 },
    });
    const dumpPartition = async () => JSON.stringify(await server.store.dump(CLUB.partition));
    expect((await dumpPartition()).match(/Adelheid|Ignored/g)).toEqual(['Adelheid']);

    await change((tx) => tx.put(`member/${ada.playerId}`, { name: 'Ada' }));
    await expect.poll(() => getMazeSnapshot(bo, maze)?.board.map(({ name }) => name)).toEqual(['Ada', 'Bo']);
    await change((tx) => {
      tx.put(`member/${ada.playerId}`, {});
      return setRanked(tx, maze, CLUB, ada.playerId, false);
    });
    expect(await getOutcome(ada, 'maze.enter', { maze, name: 'Ada' })).toBe('forbidden');
    expect(await board()).toMatchObject({ total: 1, rows: [{ rank: 1, name: 'Bo' }] });
    await expect.poll(() => JSON.stringify(getMazeSnapshot(bo, maze))).not.toContain(ada.playerId);

    await change(async (tx) => {
      await setRanked(tx, maze, CLUB, ada.playerId, true);
      await forgetHostedPlayer(tx, maze, CLUB, ada.playerId);
      for (const prefix of ['member/', 'result/']) tx.put(prefix + ada.playerId, undefined);
    });
    expect(await dumpPartition()).not.toContain(ada.playerId);
    expect((await board()).total).toBe(1);
  });

  test('a host can hide positions even from winners, until it closes the maze', async () => {
    const { ada, bo, change } = await setUp({ hidePositions: true });
    await walkMaze(bo, maze, 'S');
    expect((await walkMaze(ada, maze, 'SSEE')).hidden).toBe(true);
    await expect
      .poll(() => getMazeSnapshot(ada, maze))
      .toMatchObject({ victories: 1, players: [{ position: HIDDEN_POSITION }] });
    await change((tx) => tx.put('status', { closed: true, hidePositions: true }));
    expect(await getOutcome(bo, 'maze.move', { maze, direction: 'S', step: 2 })).toBe('not_playing');
    await expect.poll(() => getMazeSnapshot(ada, maze)).toMatchObject({ closed: true, players: [{ position: 3 }] });
  });
});
