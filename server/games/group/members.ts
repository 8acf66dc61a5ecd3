// Changes to a group's members, within a transaction on its partition.
import { createRefusal } from '../../../shared/engine/refusal.ts';
import { MAX_GROUP_MEMBERS } from '../../../shared/games/group/limits.ts';
import { GROUP_REASONS } from '../../../shared/games/group/reasons.ts';
import { deriveSeed } from '../../engine/transactions/create.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';
import { type Group, type GroupMember, getBindingKey, getGroupMemberKey, MEMBERS_RANGE } from '../group-records/dao.ts';
import { getLoginKey } from './codes.ts';

/** Brings the group's parties in step with its members, and erases the results of those who have gone. */
export const SYNC_TIMER = 'sync';

/** The ids of erased members whose results are still stored. */
export const ERASED_INDEX = 'erased';

/** The ids of players who are no longer a member of the roster, and whose pooled matches still have that name. */
export const REVOKED_INDEX = 'revoked';

/** As long as a player's id, so that a party can use one in place of the other. */
const MEMBER_ID_LENGTH = 16;
/** Beyond this, the member's oldest device is signed out. */
const MAX_PLAYERS_PER_MEMBER = 10;

export function deriveMemberId(...parts: (string | undefined)[]): string {
  return deriveSeed(...parts).slice(0, MEMBER_ID_LENGTH);
}

export async function getMember(tx: Transaction, memberId: string): Promise<GroupMember> {
  const [member] = await tx.get(getGroupMemberKey(memberId));
  if (!member) throw createRefusal(GROUP_REASONS, 'group_member_not_found');
  return member;
}

/** Returns `group` with its new `memberCount`. */
export function addMember(tx: Transaction, group: Group, memberId: string, member: GroupMember): Group {
  if (group.memberCount >= MAX_GROUP_MEMBERS)
    throw createRefusal(GROUP_REASONS, 'group_full', { max: MAX_GROUP_MEMBERS });
  saveMember(tx, memberId, undefined, member);
  tx.index('rank', MEMBERS_RANGE.index, memberId, 0);
  return { ...group, memberCount: group.memberCount + 1 };
}

/** Returns `group` with its new `memberCount`. */
export async function eraseMember(tx: Transaction, group: Group, memberId: string): Promise<Group> {
  const member = await getMember(tx, memberId);
  saveMember(tx, memberId, member, undefined);
  revokePlayers(tx, member);
  tx.index('remove', MEMBERS_RANGE.index, memberId);
  tx.index('set', ERASED_INDEX, memberId, 0);
  return { ...group, memberCount: group.memberCount - 1 };
}

/** Schedules the work that follows when `member`'s players lose their access. */
export function revokePlayers(tx: Transaction, { loginCode, playerIds }: GroupMember): void {
  if (loginCode) for (const playerId of playerIds) tx.index('set', REVOKED_INDEX, playerId, 0);
  tx.setTimer(SYNC_TIMER, 0);
}

/** Writes a member, and the records by which their login code and their players find them. */
export function saveMember(
  tx: Transaction,
  memberId: string,
  previous: GroupMember | undefined,
  next: GroupMember | undefined,
): void {
  for (const [member, value] of [
    [previous, undefined],
    [next, memberId],
  ] as const) {
    if (member?.loginCode) tx.put(getLoginKey(member.loginCode), value);
    for (const playerId of member?.playerIds ?? []) tx.put(getBindingKey(playerId), value);
  }
  tx.put(getGroupMemberKey(memberId), next);
}

/** Makes the player that member, and no longer another. */
export async function bindPlayer(tx: Transaction, memberId: string, playerId: string): Promise<void> {
  const [previousId] = await tx.get(getBindingKey(playerId));
  if (previousId === memberId) return;
  if (previousId) {
    const previous = await getMember(tx, previousId);
    saveMember(tx, previousId, previous, {
      ...previous,
      playerIds: previous.playerIds.filter((id) => id !== playerId),
    });
  }
  const member = await getMember(tx, memberId);
  saveMember(tx, memberId, member, {
    ...member,
    playerIds: [...member.playerIds, playerId].slice(-MAX_PLAYERS_PER_MEMBER),
  });
}
