// A group's partition. Parties read it for their audience and their members' names.
import { formatSubjectKey } from '../../../shared/engine/codes.ts';
import { createRefusal } from '../../../shared/engine/refusal.ts';
import type { Period } from '../../../shared/games/group/periods.ts';
import type { GroupParty } from '../../../shared/games/group/protocol.ts';
import { GROUP_REASONS } from '../../../shared/games/group/reasons.ts';
import type { MemberSummary } from '../../../shared/games/group/report.ts';
import { createNotFoundRefusal } from '../../engine/registry/game.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Key } from '../../engine/transactions/records.ts';

export interface Group {
  title: string;
  ownerIds: string[];
  /** The part of its invite and login codes that finds the group. */
  locator: string;
  inviteCode: string;
  season: number;
  revision: number;
  /** The id of the command that made `revision`. */
  commandId?: string;
  memberCount: number;
  hideLowerRanks: boolean;
  /** In wall time. */
  createdAt: number;
  changedAt: number;
}

/** A member's sums, so that no table has to read their results. */
export interface Totals extends MemberSummary {
  season: number;
  /** For each period, the latest key that has a result, and its points. */
  points: Partial<Record<Period, [key: string, points: number]>>;
}

export interface GroupMember {
  name: string;
  fullName?: string;
  /** Only a member of the roster has one. */
  loginCode?: string;
  /** Identifies the `group.addMembers` that added them, so that a resent one has no effect. */
  batchId?: string;
  /** The players who are this member. */
  playerIds: string[];
  /** The wall time of their joining or their latest result. */
  activeAt: number;
  totals?: Totals;
}

export const GROUP: Key<Group> = 'group';
export const MEMBERS_RANGE = { index: 'members', join: 'member/' as Key<GroupMember>, min: 0 };

/** The group's parties, by their creation time. */
export const PARTIES_INDEX = 'parties';
export const PARTY_PREFIX: Key<GroupParty> = 'party/';

export function getGroupPartition(code: string): string {
  return formatSubjectKey({ game: 'group', code });
}

export function getGroupMemberKey(memberId: string): Key<GroupMember> {
  return MEMBERS_RANGE.join + memberId;
}

/** Its value is the `memberId` that the player is. */
export function getBindingKey(playerId: string): Key<string> {
  return `player/${playerId}`;
}

export function getGroupPartyKey(party: string): Key<GroupParty> {
  return PARTY_PREFIX + party;
}

export interface GroupSnapshot {
  seq: number;
  code: string;
  group: Group;
  /** By `memberId`, in the order of joining. */
  members: Map<string, GroupMember>;
}

export async function readGroup(db: Database, code: string): Promise<GroupSnapshot | undefined> {
  const { seq, values, lists } = await db.read(getGroupPartition(code), [GROUP], [MEMBERS_RANGE]);
  const members = new Map(lists[0].map(({ member, value }) => [member, value]));
  return values[0] && { seq, code, group: values[0], members };
}

export interface Membership {
  group: Group;
  isOwner: boolean;
  /** Undefined for an owner who is not a member. */
  member?: GroupMember & { memberId: string };
}

/** Throws unless the player is a member or an owner. */
export async function requireMembership(db: Database, code: string, playerId: string): Promise<Membership> {
  const partition = getGroupPartition(code);
  const [group, memberId = ''] = (await db.read(partition, [GROUP, getBindingKey(playerId)])).values;
  if (!group) throw createNotFoundRefusal('group');
  const [member] = memberId ? (await db.read(partition, [getGroupMemberKey(memberId)])).values : [];
  const isOwner = group.ownerIds.includes(playerId);
  if (!member && !isOwner) throw createRefusal(GROUP_REASONS, 'group_members_only');
  return { group, isOwner, member: member && { ...member, memberId } };
}

export function requireOwner(group: Group | undefined, playerId: string): asserts group is Group {
  if (!group) throw createNotFoundRefusal('group');
  if (!group.ownerIds.includes(playerId)) throw createRefusal(GROUP_REASONS, 'group_owners_only');
}

/** Returns a test for the group's members and owners. `onlyPlayerId` limits the read, and the test, to that player. */
export async function readGroupAudience(
  db: Database,
  code: string,
  onlyPlayerId?: string,
): Promise<(playerId: string) => boolean> {
  if (onlyPlayerId !== undefined) {
    const [group, memberId] = (await db.read(getGroupPartition(code), [GROUP, getBindingKey(onlyPlayerId)])).values;
    const isIncluded = memberId !== undefined || group?.ownerIds.includes(onlyPlayerId) === true;
    return (playerId) => isIncluded && playerId === onlyPlayerId;
  }
  const { group, members } = (await readGroup(db, code)) ?? {};
  const playerIds = new Set([
    ...(group?.ownerIds ?? []),
    ...[...(members?.values() ?? [])].flatMap((member) => member.playerIds),
  ]);
  return (playerId) => playerIds.has(playerId);
}

/** Lists a party in its group. It must finish before the party's own commit, so that deleting the group finds it. */
export async function addGroupParty(db: Database, code: string, party: GroupParty): Promise<void> {
  await db.transact(getGroupPartition(code), async (tx) => {
    const [group, listed] = await tx.get(GROUP, getGroupPartyKey(party.party));
    if (!group?.ownerIds.length) throw createNotFoundRefusal('group');
    if (listed) return;
    tx.put(getGroupPartyKey(party.party), party);
    tx.index('set', PARTIES_INDEX, party.party, party.createdAt);
  });
}

export async function removeGroupParty(db: Database, code: string, party: string): Promise<void> {
  await db.transact(getGroupPartition(code), async (tx) => {
    if (!(await tx.get(getGroupPartyKey(party)))[0]) return;
    tx.put(getGroupPartyKey(party), undefined);
    tx.index('remove', PARTIES_INDEX, party);
  });
}
