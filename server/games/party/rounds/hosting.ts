// The party's side of the hosting interface: what a round's maze or match reads from the party, and writes to it.
import { ANONYMOUS_NAME } from '../../../../shared/engine/namesakes.ts';
import { createRefusal } from '../../../../shared/engine/refusal.ts';
import { GROUP_REASONS } from '../../../../shared/games/group/reasons.ts';
import { parseRoundCode } from '../../../../shared/games/party/codes.ts';
import { PARTY_REASONS } from '../../../../shared/games/party/reasons.ts';
import type { Database } from '../../../engine/transactions/database.ts';
import type { Audience, Host, HostedTable, Hosting } from '../../../services/hosting.ts';
import { readGroupAudience } from '../../group-records/dao.ts';
import { type Draw, getDrawKey, getRoundPrefix, listTablePlayers } from '../dao/draws.ts';
import {
  getMemberKey,
  getProfile,
  isActiveMember,
  isRemoved,
  MEMBER_PREFIX,
  type Member,
  SEATED_INDEX,
  saveResult,
} from '../dao/members.ts';
import { getPartyPartition, getRoundStatus, isPartyEvent, PARTY, type Party } from '../dao/party.ts';
import { emitRoundResult } from '../dao/round-results.ts';
import { FORMATS } from './formats.ts';

/** The profile of a removed or forgotten member, as the others at their table see it. */
const ANONYMOUS_PROFILE = { name: ANONYMOUS_NAME, bot: false };

export const getPartyHosting: Host = (code) => {
  const parts = parseRoundCode(code);
  return parts && createHosting(parts.party, parts.round, parts.table);
};

/** Without `table`, it hosts the round's maze. */
export function createHosting(code: string, round: number, table?: string): Hosting<Party, Member> {
  return {
    partition: getPartyPartition(code),
    prefix: getRoundPrefix(round, table),
    stateKey: PARTY,
    memberPrefix: MEMBER_PREFIX,
    getStatus: (party) => getRoundStatus(party, round),
    getProfile: (member, party) => (isRemoved(member) ? undefined : getProfile(member, party)),
    createPlayRefusal: (member) => createRefusal(PARTY_REASONS, member ? 'party_removed' : 'party_members_only'),
    readAudience: (db, playerId) => readAudience(db, code, playerId),
    isAffectedBy: (event) => isPartyEvent(event) && (event.round ?? round) === round,

    async readTable(tx, game) {
      const [party, draw] = await tx.get(PARTY, getDrawKey(round));
      if (!party || draw?.game !== game || table === undefined) return undefined;
      const members = await tx.get(...listTablePlayers(draw, table).map(getMemberKey));
      return members.some(Boolean) ? buildTable({ party, round, draw, table }, members) : undefined;
    },

    async saveResults(tx, results, now) {
      const [draw] = table === undefined ? [] : await tx.get(getDrawKey(round));
      for (const result of results) {
        const { playerId, bot, counts, ms = now.game - (draw?.startedAt ?? now.game) } = result;
        const points = draw ? FORMATS[draw.format].getPoints(result, results) : result.score;
        if (points === undefined) continue;
        await saveResult(tx, playerId, round, { points, ms, counts, bot });
        // An assignment's results count at once. The rounds of other parties are reported when they end.
        const [party, member] = await tx.get(PARTY, getMemberKey(playerId));
        if (party?.dueAt !== undefined && member)
          emitRoundResult(tx, { code, party, round }, [[playerId, member]], now);
      }
    },
  };
}

/** `members` are those of `listTablePlayers`, in the same order. */
export function buildTable(
  { party, round, draw, table }: { party: Party; round: number; draw: Draw; table: string },
  members: readonly (Member | undefined)[],
): HostedTable {
  return {
    ...getRoundStatus(party, round),
    seats: listTablePlayers(draw, table).map((playerId, seat) => {
      const member = members[seat];
      const { name, bot } = isActiveMember(member) ? getProfile(member, party) : ANONYMOUS_PROFILE;
      return { playerId, name, bot, isRemoved: !isActiveMember(member) };
    }),
    sharedSeed: draw.seed,
    privateSeed: `${draw.seed} ${draw.tables ? table : members[0]?.seed}`,
    startedAt: draw.startedAt,
  };
}

/** A locked party is visible to its host and members only. */
export function isInAudience(party: Party, playerId: string, isMember: boolean): boolean {
  return !party.locked || isMember || playerId === party.hostId;
}

export async function readAudience(db: Database, code: string, onlyPlayerId?: string): Promise<Audience> {
  const partition = getPartyPartition(code);
  const [party, member] = (await db.read(partition, [PARTY, getMemberKey(onlyPlayerId ?? '')])).values;
  const checkGroup = await readGroupCheck(db, party, onlyPlayerId);
  if (!party?.locked) return checkGroup;
  const memberIds = new Set(isActiveMember(member) ? [onlyPlayerId] : []);
  if (onlyPlayerId === undefined) {
    const { lists } = await db.read(partition, [], [{ index: SEATED_INDEX, min: 0 }]);
    for (const entry of lists[0]) memberIds.add(entry.member);
  }
  return (playerId) =>
    isInAudience(party, playerId, memberIds.has(playerId))
      ? checkGroup(playerId)
      : createRefusal(PARTY_REASONS, 'party_locked');
}

/** A group's party is visible to the group's current members and owners only. */
export async function readGroupCheck(db: Database, party: Party | undefined, onlyPlayerId?: string): Promise<Audience> {
  if (!party?.group) return () => undefined;
  const isInGroup = await readGroupAudience(db, party.group, onlyPlayerId);
  return (playerId) => (isInGroup(playerId) ? undefined : createRefusal(GROUP_REASONS, 'group_members_only'));
}
