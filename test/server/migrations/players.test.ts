import { expect, test } from 'vitest';
import { migratePlayers } from '../../../server/migrations/format-3/players.ts';
import { useEmbedded } from '../../support/stores.ts';
import { useDatabase } from '../../support/transact.ts';

test('a streak checkpoint gains the number of distinct days played up to its date', async () => {
  const db = await useDatabase(useEmbedded())();
  const streak = { run: 1, best: 1, total: 1, through: '2027-01-02' };
  await db.transact('player:A', (tx) => {
    tx.put('streak', streak);
    for (const [index, day] of [1, 1, 2, 3].entries()) tx.index('set', 'days', `race:${index}`, Date.UTC(2027, 0, day));
  });
  await migratePlayers({ db, forEachPartition: (_, migratePartition) => migratePartition('player:A') });
  expect((await db.read('player:A', ['streak'])).values).toEqual([{ ...streak, daysPlayed: 2 }]);
});
