// The commands that create, join, read and leave a group. Those that run it are in owner-workers.ts.
import { DAY_MS } from '../../../shared/engine/days.ts';
import { createRefusal } from '../../../shared/engine/refusal.ts';
import { GROUP_CODE_PREFIX } from '../../../shared/games/group/codes.ts';
import { GROUP_REASONS } from '../../../shared/games/group/reasons.ts';
import { listDisplayNames } from '../../../shared/games/group/roster.ts';
import type { Caller, Workers } from '../../engine/registry/game.ts';
import { derivePlayerId, USER_ID_SEPARATOR } from '../../engine/runtime/player-id.ts';
import { createOnce, deriveSeed, SEED } from '../../engine/transactions/create.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { type Policy, rejectProfanity } from '../../services/moderation/policy.ts';
import { deleteEntry } from '../../services/players/dao.ts';
import { addGame, addPrivateGame } from '../../services/players/players.ts';
import { GROUP, getBindingKey, getGroupPartition, readGroup, requireMembership } from '../group-records/dao.ts';
import { createWrongCodeRefusal, generateInviteCode, getLoginKey, locateGroup, reserveLocator } from './codes.ts';
import { addMember, bindPlayer, deriveMemberId, getMember } from './members.ts';
import { createOwnerWorkers } from './owner-workers.ts';
import { addTodaysResults } from './receiver.ts';
import { type GroupRepository, removePlayer } from './repository.ts';
import type { Rosters } from './rosters.ts';
import { PRUNE_TIMER } from './upkeep.ts';
import { readView } from './views.ts';

export function createGroupWorkers(
  policy: Policy,
  groups: GroupRepository,
  rosters: Rosters,
): Workers<'group'> & Workers<'login'> {
  async function requirePublicPlayer(caller: Caller): Promise<void> {
    if (await rosters.findGroup(caller)) throw createRefusal(GROUP_REASONS, 'group_public_play');
  }

  async function joinAsFriend(caller: Caller, inviteCode: string, name: string): Promise<string> {
    const { db, playerId } = caller;
    await requirePublicPlayer(caller);
    const code = await locateGroup(db, inviteCode);
    await groups.update(db, code, async (group, tx, now) => {
      if (group.inviteCode !== inviteCode) throw createWrongCodeRefusal();
      if ((await tx.get(getBindingKey(playerId)))[0]) return group;
      const [uniqueName = name] = listDisplayNames(
        [name],
        [...((await readGroup(db, code))?.members.values() ?? [])].map((member) => member.name),
      );
      await addPrivateGame(db, playerId, { game: 'group', code }, name);
      return addMember(tx, group, deriveMemberId(undefined), {
        name: uniqueName,
        playerIds: [playerId],
        activeAt: now.wall,
      });
    });
    await addTodaysResults(db, code, playerId);
    return code;
  }

  /** Makes the player the member whose `loginCode` it is. The player is confined first, so no crash exposes a name. */
  async function bindPlayerToMember(db: Database, code: string, loginCode: string, playerId: string): Promise<void> {
    await groups.update(db, code, async (group, tx) => {
      const [memberId, previousId] = await tx.get(getLoginKey(loginCode), getBindingKey(playerId));
      if (!memberId) throw createWrongCodeRefusal();
      const isFriend = previousId !== undefined && !(await getMember(tx, previousId)).loginCode;
      if (isFriend || group.ownerIds.includes(playerId)) throw createRefusal(GROUP_REASONS, 'group_roster_owner');
      await addPrivateGame(db, playerId, { game: 'group', code });
      await rosters.confinePlayer(db, playerId, code);
      await bindPlayer(tx, memberId, playerId);
      return group;
    });
  }

  return {
    ...createOwnerWorkers(policy, groups),

    async 'group.create'(caller, { title, key }) {
      const { db, playerId, token } = caller;
      await requirePublicPlayer(caller);
      rejectProfanity(policy, 'title', title);
      const space = { game: 'group', letter: GROUP_CODE_PREFIX };
      const created = await createOnce(db, space, deriveSeed(token, key), async (tx, code, { wall }) => {
        await addGame(db, playerId, { game: 'group', code }, { owns: true });
        const locator = await reserveLocator(db, code);
        const counters = { season: 1, revision: 0, memberCount: 0, createdAt: wall, changedAt: wall };
        tx.put(GROUP, {
          title,
          ownerIds: [playerId],
          locator,
          inviteCode: generateInviteCode(locator),
          hideLowerRanks: false,
          ...counters,
        });
        tx.setTimer(PRUNE_TIMER, DAY_MS);
      });
      return readView(db, created, playerId);
    },

    async 'group.join'(caller, { inviteCode = '', name = '', loginCode }) {
      const { db, playerId } = caller;
      const code =
        loginCode === undefined ? await joinAsFriend(caller, inviteCode, name) : await locateGroup(db, loginCode);
      if (loginCode !== undefined) await bindPlayerToMember(db, code, loginCode, playerId);
      return readView(db, code, playerId);
    },

    async 'login.redeem'({ db, playerId, token: callerToken }, { loginCode }) {
      const code = await locateGroup(db, loginCode);
      const [seed] = (await db.read(getGroupPartition(code), [SEED])).values;
      const token = deriveSeed(seed, loginCode);
      // Under `authenticateRequest`, the user is the player whatever token their client sends.
      await bindPlayerToMember(
        db,
        code,
        loginCode,
        callerToken.includes(USER_ID_SEPARATOR) ? playerId : derivePlayerId(token),
      );
      return { kind: 'login', token, group: code };
    },

    'group.look': ({ db, playerId }, { group: code }) => readView(db, code, playerId),

    async 'group.daily'({ db, playerId }, { group: code }) {
      await groups.parties.createDaily(db, code, (await requireMembership(db, code, playerId)).group);
      return readView(db, code, playerId);
    },

    async 'group.leave'({ db, playerId }, { group: code }) {
      await groups.update(db, code, async (group, tx) => {
        const remaining = await removePlayer(tx, group, playerId);
        if (remaining.ownerIds.length === 0) throw createRefusal(GROUP_REASONS, 'group_last_owner');
        return remaining;
      });
      await deleteEntry(db, playerId, { game: 'group', code });
      return undefined;
    },
  };
}
