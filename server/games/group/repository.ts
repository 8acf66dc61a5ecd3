import { createNotFoundRefusal } from '../../engine/registry/game.ts';
import { coalesceCalls } from '../../engine/runtime/coalesce-calls.ts';
import type { Timestamps } from '../../engine/transactions/clock.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';
import { GROUP, type Group, getBindingKey, getGroupPartition } from '../group-records/dao.ts';
import type { GroupParties } from '../party/for-groups.ts';
import { eraseMember, SYNC_TIMER } from './members.ts';
import { type SyncDependencies, syncGroup } from './upkeep.ts';

/** Returns the group's new record, or the same object to leave it. */
export type GroupChange = (group: Group, tx: Transaction, now: Timestamps) => Group | Promise<Group>;

export class GroupRepository {
  readonly parties: GroupParties;
  /** The handler of `SYNC_TIMER`. */
  readonly sync: (code: string) => Promise<void>;

  constructor(dependencies: SyncDependencies) {
    this.parties = dependencies.parties;
    this.sync = coalesceCalls((code) => syncGroup(dependencies, code));
  }

  /** If the change needs `SYNC_TIMER`, its work runs at once, so that the command's answer follows all of its effects. */
  async update(db: Database, code: string, change: GroupChange): Promise<void> {
    const { value: needsSync } = await db.transact(getGroupPartition(code), async (tx, now) => {
      const [group] = await tx.get(GROUP);
      if (!group?.ownerIds.length) throw createNotFoundRefusal('group');
      const next = await change(group, tx, now);
      if (next !== group) tx.put(GROUP, { ...next, changedAt: now.wall });
      const hasLostOwner = group.ownerIds.some((playerId) => !next.ownerIds.includes(playerId));
      if (hasLostOwner || next.hideLowerRanks !== group.hideLowerRanks) tx.setTimer(SYNC_TIMER, 0);
      return tx.hasTimerChanges;
    });
    if (needsSync) await this.sync(code);
  }
}

/** Takes the player out of the group, as a member and as an owner. */
export async function removePlayer(tx: Transaction, group: Group, playerId: string): Promise<Group> {
  const [memberId] = await tx.get(getBindingKey(playerId));
  if (!memberId && !group.ownerIds.includes(playerId)) return group;
  const remaining = memberId ? await eraseMember(tx, group, memberId) : group;
  return { ...remaining, ownerIds: group.ownerIds.filter((id) => id !== playerId) };
}
