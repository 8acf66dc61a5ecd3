import { mapInBatches } from '../../engine/runtime/batches.ts';
import type { Key } from '../../engine/transactions/records.ts';
import { getRatingScore, LEADERBOARD } from '../../services/ratings/dao.ts';
import type { Rating } from '../../services/ratings/rating.ts';
import type { MigrationContext } from '../context.ts';
import { readRecords } from '../read-records.ts';

const LADDER = 'ladder:mastermind';
const MAX_ESTABLISHED_RD = 110;

interface Format2Receipt {
  race: string;
  provisional: boolean;
}

/** Marks established ratings, builds the leaderboard's tally, and drops the queue, which waiting players join again. */
export async function migrateLadder({ db, store }: MigrationContext): Promise<void> {
  await db.transact('ladder:queue', (tx) => tx.erase());
  const playerKeys = (await readRecords(store, LADDER, 'p/')).map(([playerId]) => `p/${playerId}`);
  await mapInBatches(playerKeys, (playerKey: Key<{ name?: string; rating: Rating }>) =>
    db.transact(LADDER, async (tx) => {
      const playerId = playerKey.slice('p/'.length);
      const receiptsKey = `receipts/${playerId}`;
      const [player, receipts] = await tx.get(playerKey, receiptsKey as Key<Format2Receipt[]>);
      if (!player || player.rating.established !== undefined) return;
      // The receipts show a player who was established before their deviation grew again.
      const established =
        player.rating.rd <= MAX_ESTABLISHED_RD || (receipts ?? []).some(({ provisional }) => !provisional);
      const rating = { ...player.rating, established };
      tx.put(playerKey, { ...player, rating });
      tx.put(
        receiptsKey as Key<object[]>,
        receipts?.map(({ race, ...receipt }) => ({ code: race, ...receipt })),
      );
      if (player.name !== undefined) LEADERBOARD.update(tx, playerId, undefined, getRatingScore(rating));
    }),
  );
}
