// The commands with which an owner runs a group.
import { createRefusal } from '../../../shared/engine/refusal.ts';
import { MAX_GROUP_OWNERS } from '../../../shared/games/group/limits.ts';
import type { GroupView } from '../../../shared/games/group/protocol.ts';
import { GROUP_REASONS } from '../../../shared/games/group/reasons.ts';
import { listDisplayNames } from '../../../shared/games/group/roster.ts';
import type { Caller, Workers } from '../../engine/registry/game.ts';
import { type Policy, rejectProfanity } from '../../services/moderation/policy.ts';
import { readGroup, requireOwner } from '../group-records/dao.ts';
import { generateInviteCode, generateLoginCode } from './codes.ts';
import { addMember, deriveMemberId, eraseMember, getMember, revokePlayers, SYNC_TIMER, saveMember } from './members.ts';
import type { GroupChange, GroupRepository } from './repository.ts';
import { readView } from './views.ts';

type OwnerWorkers = Omit<Workers<'group'>, `group.${'create' | 'join' | 'look' | 'daily' | 'leave'}`>;

export function createOwnerWorkers(policy: Policy, groups: GroupRepository): OwnerWorkers {
  async function reviseGroup(
    { db, playerId }: Caller,
    { group: code, revision, commandId }: { group: string; revision?: number; commandId?: string },
    change: GroupChange,
  ): Promise<GroupView> {
    await groups.update(db, code, async (group, tx, now) => {
      requireOwner(group, playerId);
      if (commandId !== undefined && commandId === group.commandId) return group;
      if ((revision ?? group.revision) !== group.revision)
        throw createRefusal(GROUP_REASONS, 'group_revision_conflict');
      return { ...(await change(group, tx, now)), revision: group.revision + 1, commandId };
    });
    return readView(db, code, playerId);
  }

  return {
    async 'group.addMembers'({ db, playerId }, { group: code, names, key }) {
      const batchId = deriveMemberId(code, key ?? JSON.stringify(names));
      await groups.update(db, code, async (group, tx, now) => {
        requireOwner(group, playerId);
        const members = [...((await readGroup(db, code))?.members.values() ?? [])];
        if (members.some((member) => member.batchId === batchId)) return group;
        const existingNames = members.map(({ name }) => name);
        let next = group;
        for (const [index, name] of listDisplayNames(names, existingNames).entries()) {
          const fullName = name.startsWith(names[index] ?? '') ? undefined : names[index];
          const member = { name, fullName, batchId, loginCode: generateLoginCode(group.locator) };
          next = addMember(tx, next, deriveMemberId(undefined), { ...member, playerIds: [], activeAt: now.wall });
        }
        return next;
      });
      return readView(db, code, playerId);
    },

    'group.resetLoginCode': (caller, { memberId, ...payload }) =>
      reviseGroup(caller, payload, async (group, tx) => {
        const member = await getMember(tx, memberId);
        if (!member.loginCode) throw createRefusal(GROUP_REASONS, 'group_not_on_roster');
        saveMember(tx, memberId, member, { ...member, loginCode: generateLoginCode(group.locator), playerIds: [] });
        revokePlayers(tx, member);
        return group;
      }),

    'group.resetInviteCode': (caller, payload) =>
      reviseGroup(caller, payload, (group) => ({ ...group, inviteCode: generateInviteCode(group.locator) })),

    'group.rename': (caller, { memberId, name, ...payload }) =>
      reviseGroup(caller, payload, async (group, tx) => {
        const member = await getMember(tx, memberId);
        saveMember(tx, memberId, member, { ...member, name, fullName: undefined });
        tx.setTimer(SYNC_TIMER, 0);
        return group;
      }),

    'group.remove': (caller, { memberId, ...payload }) =>
      reviseGroup(caller, payload, async (group, tx) => {
        const { playerIds } = await getMember(tx, memberId);
        const ownerIds = group.ownerIds.filter((id) => id === caller.playerId || !playerIds.includes(id));
        return eraseMember(tx, { ...group, ownerIds }, memberId);
      }),

    'group.addOwner': (caller, { memberId, ...payload }) =>
      reviseGroup(caller, payload, async (group, tx) => {
        const { loginCode, playerIds } = await getMember(tx, memberId);
        if (loginCode) throw createRefusal(GROUP_REASONS, 'group_roster_owner');
        const ownerIds = [...new Set([...group.ownerIds, ...playerIds])];
        if (ownerIds.length > MAX_GROUP_OWNERS)
          throw createRefusal(GROUP_REASONS, 'group_too_many_owners', { max: MAX_GROUP_OWNERS });
        return { ...group, ownerIds };
      }),

    'group.configure'(caller, { title, hideLowerRanks, ...payload }) {
      rejectProfanity(policy, 'title', title);
      return reviseGroup(caller, payload, (group) => ({
        ...group,
        title: title ?? group.title,
        hideLowerRanks: hideLowerRanks ?? group.hideLowerRanks,
      }));
    },

    'group.startSeason': (caller, payload) =>
      reviseGroup(caller, payload, (group) => ({ ...group, season: group.season + 1 })),

    async 'group.delete'({ db, playerId }, { group: code }) {
      await groups.update(db, code, (group) => {
        requireOwner(group, playerId);
        return { ...group, ownerIds: [] };
      });
      return undefined;
    },
  };
}
