// Work on a group that spans partitions or many commits. Each function is safe to repeat.
import { DAY_MS } from '../../../shared/engine/days.ts';
import { mapInBatches } from '../../engine/runtime/batches.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { readIndex } from '../../engine/transactions/read-index.ts';
import type { Catalogue } from '../../services/players/catalogue.ts';
import { GROUP, getGroupPartition, PARTIES_INDEX, readGroup } from '../group-records/dao.ts';
import type { GroupParties } from '../party/for-groups.ts';
import { releaseLocator } from './codes.ts';
import { ERASED_INDEX, REVOKED_INDEX } from './members.ts';
import { eraseResults } from './results.ts';
import { erasePooledMatches } from './rosters.ts';

export const PRUNE_TIMER = 'prune';

export interface SyncDependencies {
  db: Database;
  catalogue: Catalogue;
  parties: GroupParties;
  pooledGames: string[];
}

/** The handler of `SYNC_TIMER`. A group without an owner is being deleted. */
export async function syncGroup(dependencies: SyncDependencies, code: string): Promise<void> {
  const { db, parties } = dependencies;
  const partition = getGroupPartition(code);
  const snapshot = await readGroup(db, code);
  if (!snapshot) return;
  const partyCodes = (await readIndex(db, partition, [PARTIES_INDEX])).map(({ member }) => member);
  await mapInBatches(await readIndex(db, partition, [REVOKED_INDEX]), async ({ member: playerId }) => {
    await erasePooledMatches(dependencies, code, playerId);
    await db.transact(partition, (tx) => tx.index('remove', REVOKED_INDEX, playerId));
  });
  if (snapshot.group.ownerIds.length === 0) {
    const playerIds = [...snapshot.members.values()].flatMap((member) => member.playerIds);
    await mapInBatches(playerIds, (playerId) => erasePooledMatches(dependencies, code, playerId));
    await mapInBatches(partyCodes, (party) => parties.delete(party));
    await releaseLocator(db, snapshot.group.locator, code);
    return void (await db.transact(partition, (tx) => tx.erase()));
  }
  await mapInBatches(partyCodes, (party) => parties.sync(party));
  for (const { member: memberId } of await readIndex(db, partition, [ERASED_INDEX])) {
    await eraseResults(db, code, memberId);
    await db.transact(partition, (tx) => tx.index('remove', ERASED_INDEX, memberId));
  }
}

/** The handler of `PRUNE_TIMER`, which runs daily. Erases the results that are older than `keepDays`. */
export async function pruneResults(db: Database, code: string, keepDays: number | undefined): Promise<void> {
  if (keepDays !== undefined) {
    const cutoff = db.now().settled - keepDays * DAY_MS;
    for (const memberId of (await readGroup(db, code))?.members.keys() ?? [])
      await eraseResults(db, code, memberId, cutoff);
  }
  await db.transact(getGroupPartition(code), async (tx) => {
    if ((await tx.get(GROUP))[0]) tx.setTimer(PRUNE_TIMER, DAY_MS);
  });
}
