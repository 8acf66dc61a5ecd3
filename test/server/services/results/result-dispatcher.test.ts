import { pino } from 'pino';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { emitResult, hasPendingResults } from '../../../../server/services/results/outbox.ts';
import { claimResult } from '../../../../server/services/results/receipts.ts';
import { MINUTE, readStoredRecord } from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';

/** Starts a server whose `coin.toss { score }` emits a result. Each receiver is called with `(result, db)`. */
async function startCoinServer(storeSettings, receivers, time = { ahead: 0 }) {
  const logLines = [];
  let engineDb;
  function games({ db, results }) {
    engineDb = db;
    for (const [name, receiver] of Object.entries(receivers)) results.subscribe(name, (result) => receiver(result, db));
    async function toss({ db, playerId }, { score }) {
      await db.transact('coin:C', (tx, now) => {
        const seats = [{ playerId, name: 'Ada', bot: false }];
        emitResult(tx, { game: 'coin', code: 'C', endedAt: now.wall, seats, scores: [score] });
        if (score < 0) throw new RangeError('score must not be negative.');
      });
    }
    return [{ name: 'coin', commands: { 'coin.toss': v.any() }, workers: { 'coin.toss': toss } }];
  }
  const log = pino({ level: 'error' }, { write: (line) => logLines.push(JSON.parse(line)) });
  const server = await startServer(storeSettings, { games, log, time });
  return { server, socket: await server.socket(), logLines, isPending: () => hasPendingResults(engineDb, 'coin:C') };
}

describeOnBothStores((emptyStore) => {
  test('every committed result is delivered, and leaves no record or timer behind', async () => {
    const scores = [];
    const { server, socket } = await startCoinServer(emptyStore(), {
      collect: (result) => scores.push(...result.scores),
    });
    const expectedScores = Array.from({ length: 60 }, (_, index) => index);
    await socket.request('coin.toss', { score: -1 });
    await Promise.all(expectedScores.map((score) => socket.send('coin.toss', { score })));
    await expect.poll(async () => (await server.store.dump('coin:C')).records).toEqual([]);
    expect(scores.sort((a, b) => a - b)).toEqual(expectedScores);
  });

  test('a failing receiver is retried alone, blocks no other result, and is logged with the code', async () => {
    const [accepted, attemptedIds] = [[], []];
    const { server, socket, logLines, isPending } = await startCoinServer(emptyStore(), {
      working: ({ scores }) => accepted.push(...scores),
      failing({ resultId, scores }) {
        if (scores[0] === 1 && attemptedIds.push(resultId) < 3) throw new Error('database is down');
      },
    });
    await socket.send('coin.toss', { score: 1 });
    await expect.poll(() => logLines).toMatchObject([{ game: 'coin', code: 'C', receiver: 'failing' }]);
    await socket.send('coin.toss', { score: 2 });
    await expect.poll(() => server.advanceTime(MINUTE).then(isPending)).toBe(false);
    expect(accepted).toEqual([1, 2]);
    expect(attemptedIds).toEqual(Array(3).fill(attemptedIds[0]));
  });

  test('a result that was counted in one of two partitions before a restart counts once in each', async () => {
    const [storeSettings, time] = [emptyStore(), { ahead: 0 }];
    const count = (db, partition, { resultId, scores }) =>
      db.transact(partition, async (tx) => {
        const [total = 0] = await tx.get('total');
        if (await claimResult(tx, resultId)) tx.put('total', total + scores[0]);
      });
    async function countAndFail(result, db) {
      await count(db, 'group:A', result);
      throw new Error('interrupted');
    }
    const first = await startCoinServer(storeSettings, { groups: countAndFail }, time);
    await first.socket.send('coin.toss', { score: 7 });
    await expect.poll(() => readStoredRecord(first.server, 'group:A', 'total')).toBe(7);
    await first.server.stop();

    const groups = (result, db) => Promise.all(['group:A', 'group:B'].map((partition) => count(db, partition, result)));
    const { server, isPending } = await startCoinServer(storeSettings, { groups }, time);
    await expect.poll(() => server.advanceTime(MINUTE).then(isPending)).toBe(false);
    for (const partition of ['group:A', 'group:B']) expect(await readStoredRecord(server, partition, 'total')).toBe(7);
  });
});
