// A game's undelivered results. They are stored in its partition, by the commit that decides them.
import { nanoid } from 'nanoid';
import { ANONYMOUS_NAME } from '../../../shared/engine/namesakes.ts';
import { mapInBatches } from '../../engine/runtime/batches.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { readIndex } from '../../engine/transactions/read-index.ts';
import type { Key } from '../../engine/transactions/records.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';

export const RESULT_TIMER = 'deliver-results';

/** Result ids, scored by the negated time of their next delivery attempt, so that the earliest is listed first. */
export const OUTBOX_INDEX = 'outbox';

/** Followed by a `resultId`. */
export const OUTBOX_ENTRIES: Key<OutboxEntry> = 'outbox/';

export interface ResultSeat {
  /** Empty if the player was forgotten before the delivery. */
  playerId: string;
  name: string;
  bot: boolean;
}

export interface GameResult<Details = unknown> {
  /** The same in every delivery of this result. */
  resultId: string;
  game: string;
  code: string;
  /** The wall time of the deciding commit. */
  endedAt: number;
  seats: ResultSeat[];
  /** One for each seat. */
  scores: number[];
  /** JSON of the game's choice. It must hold no player's id or name, since forgetting erases only `seats`. */
  details?: Details;
}

export interface OutboxEntry {
  result: GameResult;
  /** The names of the receivers that have accepted it. */
  deliveredTo: string[];
  failureCount: number;
}

/** Schedules `result` for every receiver, if and only if `tx` commits. Returns its `resultId`. */
export function emitResult(tx: Transaction, result: Omit<GameResult, 'resultId'>): string {
  const resultId = nanoid();
  saveOutboxEntry(tx, { result: { resultId, ...result }, deliveredTo: [], failureCount: 0 }, 0);
  tx.setTimer(RESULT_TIMER, 0);
  return resultId;
}

/** `dueAt` is on the timers' clock. */
export function saveOutboxEntry(tx: Transaction, entry: OutboxEntry, dueAt: number): void {
  tx.put(getOutboxKey(entry.result.resultId), entry);
  tx.index('set', OUTBOX_INDEX, entry.result.resultId, -dueAt);
}

export function removeOutboxEntry(tx: Transaction, resultId: string): void {
  tx.put(getOutboxKey(resultId), undefined);
  tx.index('remove', OUTBOX_INDEX, resultId);
}

export function getOutboxKey(resultId: string): Key<OutboxEntry> {
  return OUTBOX_ENTRIES + resultId;
}

export async function hasPendingResults(db: Database, partition: string): Promise<boolean> {
  return (await db.read(partition, [], [{ index: OUTBOX_INDEX, skip: 0, take: 1 }])).lists[0].length > 0;
}

export async function anonymisePendingResults(db: Database, partition: string, playerId: string): Promise<void> {
  const entries = await readIndex(db, partition, [OUTBOX_INDEX], OUTBOX_ENTRIES);
  const isPlayer = (seat: ResultSeat): boolean => seat.playerId === playerId;
  const keys = entries.flatMap(({ member, value }) => (value.result.seats.some(isPlayer) ? getOutboxKey(member) : []));
  await mapInBatches(keys, (key) =>
    db.transact(partition, async (tx) => {
      const [entry] = await tx.get(key);
      if (!entry) return;
      const seats = entry.result.seats.map((seat) =>
        isPlayer(seat) ? { ...seat, playerId: '', name: ANONYMOUS_NAME } : seat,
      );
      tx.put(key, { ...entry, result: { ...entry.result, seats } });
    }),
  );
}
