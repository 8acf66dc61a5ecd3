// Announces a player's deletion to every server, so that the player's other devices drop their copy of the name.
import { SYSTEM } from '../../engine/store/open.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Key } from '../../engine/transactions/records.ts';
import { hashPlayerId } from './hash-player-id.ts';

/** The clients of a server that cannot read the store for this long reconnect, and read their record again. */
const NOTICE_TTL_MS = 60_000;

/** By hash of a player's id, the timers' clock at their deletion. */
const NOTICES: Key<Record<string, number>> = 'deletions';

export async function postDeletionNotice(db: Database, playerId: string): Promise<void> {
  await db.transact(SYSTEM, async (tx, now) => {
    const [notices] = await tx.get(NOTICES);
    tx.put(NOTICES, { ...notices, [hashPlayerId(playerId)]: now.timers });
  });
}

/** Returns a function to call periodically. It calls `onDeletion` if players were deleted since its previous call. */
export function createDeletionPoller(
  db: Database,
  onDeletion: (isDeleted: (playerId: string) => boolean) => void,
): () => Promise<void> {
  const startedAt = db.now().timers;
  let previousNotices: Record<string, number> = {};
  return async () => {
    const { value: notices } = await db.transact(SYSTEM, async (tx, now) => {
      const [stored = {}] = await tx.get(NOTICES);
      const unexpired = Object.entries(stored).filter(([, at]) => now.timers - at < NOTICE_TTL_MS);
      if (unexpired.length < Object.keys(stored).length) tx.put(NOTICES, Object.fromEntries(unexpired));
      return stored;
    });
    const newNotices = new Map(
      Object.entries(notices).filter(([hash, at]) => at >= startedAt && at !== previousNotices[hash]),
    );
    previousNotices = notices;
    if (newNotices.size > 0) onDeletion((playerId) => newNotices.has(hashPlayerId(playerId)));
  };
}
