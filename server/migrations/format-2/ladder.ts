import { mapInBatches } from '../../engine/runtime/batches.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { MigrationContext } from '../context.ts';
import { readRecords } from '../read-records.ts';

export const LADDER = 'ladder:mastermind';

/** A rating whose deviation is above this is provisional. */
const PROVISIONAL_DEVIATION = 110;

/** Added to an established rating in the index, so that it sorts above every provisional one. */
const ESTABLISHED_OFFSET = 100_000;

export interface Racer {
  name?: string;
  rating?: { rating: number; rd: number };
  /** Format 1 only. */
  recent?: { race: string; at: number }[];
  /** Format 2 only. */
  at: number;
}

/** Moves recent races to their players' partitions, and deletes the receipts and the quick-match queue. */
export async function migrateLadder({ db, store, forEachPartition }: MigrationContext): Promise<void> {
  await forEachPartition('ladder', async (partition) => {
    if (partition !== LADDER) return db.transact(partition, (tx) => tx.erase());
    const receipts = await readRecords(store, LADDER, 'result/');
    await mapInBatches(receipts, ([code]) => db.transact(LADDER, (tx) => tx.put(`result/${code}`, undefined)));
    const racers = await readRecords<Racer>(store, LADDER, 'p/');
    return mapInBatches(racers, ([playerId, racer]) => migrateRacer(db, playerId, racer));
  });
}

/** Format 1 has a record for everyone who finished any race. Format 2 keeps only those with a rating. */
async function migrateRacer(db: Database, playerId: string, { name, rating, recent }: Racer): Promise<void> {
  if (!recent) return;
  const races = recent.map(({ race, at }) => ({ race, at }));
  await db.transact(`player:${playerId}`, (tx) => tx.put('races', races));
  await db.transact(LADDER, (tx) => {
    const score = rating && rating.rating + (rating.rd > PROVISIONAL_DEVIATION ? 0 : ESTABLISHED_OFFSET);
    tx.put<Racer>(`p/${playerId}`, rating && { name, rating, at: races[0]?.at ?? 0 });
    tx.index(rating && name !== undefined ? 'set' : 'remove', 'ratings', playerId, score);
    tx.index(rating && name === undefined ? 'set' : 'remove', 'unlisted', playerId);
  });
}
