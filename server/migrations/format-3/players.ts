import type { Key } from '../../engine/transactions/records.ts';
import type { MigrationContext } from '../context.ts';

const STREAK: Key<{ total: number; through: string; daysPlayed?: number }> = 'streak';

/** Adds `daysPlayed` to each streak checkpoint. Retention may have removed days from the index, hence the maximum. */
export async function migratePlayers({ db, forEachPartition }: MigrationContext): Promise<void> {
  await forEachPartition('player', (partition) =>
    db.transact(partition, async (tx) => {
      const [streak] = await tx.get(STREAK);
      if (!streak || streak.daysPlayed !== undefined) return;
      const [games] = (await db.read(partition, [], [{ index: 'days', min: 0 }])).lists;
      const days = new Set(games.map(({ score }) => score).filter((day) => day <= Date.parse(streak.through)));
      tx.put(STREAK, { ...streak, daysPlayed: Math.max(streak.total, days.size) });
    }),
  );
}
