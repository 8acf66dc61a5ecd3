import { splitIntoChunks } from '../../engine/runtime/batches.ts';
import type { Key } from '../../engine/transactions/records.ts';
import type { MigrationContext } from '../context.ts';
import { readRecords } from '../read-records.ts';

const PLAYERS_PER_COMMIT = 100;

export interface MazeRecord {
  planId: string;
  authorId?: string;
  /** Format 1 only. */
  closes?: { at: number };
  closesAt?: number;
}

/** The fields of a format 1 player that the migration reads. Format 2 accepts the same object. */
export interface MazePlayer {
  name: string;
  description: string;
  at: number;
  best: Record<string, object>;
  /** Format 1 only. */
  removed?: boolean;
}

/** Renames `closes.at`, and replaces the unnamed deadline with timers. Each timer's handler sets it again if it is early. */
export async function migrateMazes({ db, store, forEachPartition }: MigrationContext): Promise<void> {
  const withDeadline = new Set(await store.listDuePartitions(Number.MAX_SAFE_INTEGER, 2 ** 31 - 1));
  const key: Key<MazeRecord> = 'maze';
  await forEachPartition('maze', (partition) =>
    db.transact(partition, async (tx) => {
      if (withDeadline.has(partition)) for (const timer of ['expire', 'close']) tx.setTimer(timer, 0);
      const [record] = await tx.get(key);
      if (record?.closes) tx.put(key, { ...record, closes: undefined, closesAt: record.closes.at });
    }),
  );
}

/**
 * Removes the closing time and the names from the maze of a party's round, since format 2 reads them from the party.
 * Returns the maze's title if it has an author.
 */
export async function migrateRoundMaze(
  { db, store }: MigrationContext,
  partition: string,
  round: number,
): Promise<string | undefined> {
  const playerPrefix = `${round}/p/`;
  for (const players of splitIntoChunks(
    await readRecords<MazePlayer>(store, partition, playerPrefix),
    PLAYERS_PER_COMMIT,
  )) {
    await db.transact(partition, (tx) => {
      for (const [playerId, player] of players) tx.put<MazePlayer>(playerPrefix + playerId, removeNames(player));
    });
  }
  const recordKey: Key<MazeRecord> = `${round}/maze`;
  const planKey: Key<{ maze: { title: string } }> = `${round}/plan`;
  const { value: title } = await db.transact(partition, async (tx) => {
    const [record, plan] = await tx.get(recordKey, planKey);
    if (record) tx.put(recordKey, { planId: record.planId, authorId: record.authorId });
    return record?.authorId && plan?.maze.title;
  });
  return title;
}

function removeNames(player: MazePlayer): MazePlayer {
  const best = Object.entries(player.best).map(([league, result]) => [league, { ...result, name: '' }]);
  return { ...player, name: '', description: '', removed: undefined, best: Object.fromEntries(best) };
}
