import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Leaderboard, rankRows } from '../../../../server/services/leaderboards/leaderboard.ts';
import { describeOnBothStores } from '../../../support/stores.ts';
import { useDatabase } from '../../../support/transact.ts';

const board = new Leaderboard('board');

describeOnBothStores((emptyStore) => {
  test.each([true, false])(
    'after any updates, order and ranks match a count in memory (timed: %s)',
    async (isTimed) => {
      const db = await useDatabase(emptyStore)();
      const anyScore = fc.record({
        points: fc.constantFrom(0, 1, 2, 2 ** 20 - 1),
        ms: isTimed ? fc.constantFrom(0, 1, 2, 86_400_000) : fc.constant(undefined),
      });
      const anyUpdate = fc.tuple(fc.constantFrom(...'abcdef'), fc.option(anyScore, { nil: undefined }));
      let partitionCount = 0;
      const property = fc.asyncProperty(fc.array(anyUpdate, { maxLength: 15 }), async (updates) => {
        const partition = `board:${++partitionCount}`;
        const scores = new Map();
        for (const [member, score] of updates) {
          await db.transact(partition, (tx) => board.update(tx, member, scores.get(member), score));
          scores.delete(member);
          if (score) scores.set(member, score);
        }
        const [page] = (await db.read(partition, [], [board.getPageRange({ take: 10 })])).lists;
        const rows = rankRows(page, ({ member }) => scores.get(member));
        expect(rows.map(({ member }) => member)).toEqual(page.map(({ member }) => member));
        expect(rows).toHaveLength(scores.size);
        for (const { member, rank } of rows) {
          const own = scores.get(member);
          const better = [...scores.values()].filter(
            ({ points, ms }) => points > own.points || (points === own.points && ms < own.ms),
          );
          expect(rank).toBe(better.length + 1);
          expect(await board.readStanding(db, partition, own)).toMatchObject({ rank, memberCount: scores.size });
        }
      });
      await fc.assert(property, { seed: 1, numRuns: 15 });
    },
  );
});
