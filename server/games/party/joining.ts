import { createRefusal } from '../../../shared/engine/refusal.ts';
import { GROUP_REASONS } from '../../../shared/games/group/reasons.ts';
import { MAX_MEMBERS } from '../../../shared/games/party/bounds.ts';
import { PARTY_REASONS } from '../../../shared/games/party/reasons.ts';
import { type Caller, createNotFoundRefusal } from '../../engine/registry/game.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';
import { addPrivateGame } from '../../services/players/players.ts';
import { requireMembership } from '../group-records/dao.ts';
import { BLOCKLIST, dealMemberSeed, hashIdentifier, isBlocked } from './dao/admission.ts';
import { getDrawKey } from './dao/draws.ts';
import {
  addMember,
  getMemberKey,
  isActiveMember,
  isRemoved,
  type Member,
  saveMember,
  takeSeat,
} from './dao/members.ts';
import { getLatestRound, getPartyPartition, getPhase, PARTY, type Party } from './dao/party.ts';
import type { StoredParty } from './dao/reader.ts';
import type { Transition } from './progress.ts';
import type { PartyRepository } from './repository.ts';
import { forEachRound } from './rounds/kinds.ts';
import { forgetMember } from './stored.ts';

/** Removed members take no seat, but are read and copied with the others. */
const MAX_MEMBER_RECORDS = 3 * MAX_MEMBERS;

interface JoinRequest {
  name?: string;
  description: string;
  device?: string;
}

type Joiner = Pick<Caller, 'db' | 'playerId' | 'bot'>;

export async function joinParty(
  parties: PartyRepository,
  caller: Joiner,
  stored: StoredParty,
  request: JoinRequest,
): Promise<void> {
  const { db, playerId, bot } = caller;
  const {
    code,
    members,
    party: { group },
  } = stored;
  const { name, description, device, memberId } = group
    ? await readGroupIdentity(db, group, playerId)
    : parseIdentity(request);
  const isDisplacing = (member: Member | undefined): boolean => member !== undefined && member.memberId !== memberId;
  if (isDisplacing(members.get(playerId))) await releasePlayerId(parties, caller, code);
  if (memberId && (await takeOverMember(parties, caller, stored, memberId))) return;

  const isDeviceRemoved = [...members.values()].some((other) => device && other.device === device && isRemoved(other));
  await db.transact(getPartyPartition(code), async (tx, now) => {
    const [party, member] = await tx.get(PARTY, getMemberKey(playerId), BLOCKLIST);
    if (!party) throw createNotFoundRefusal('party');
    if (isActiveMember(member)) return;
    if (member || isDeviceRemoved || (await isBlocked(tx, playerId, device))) {
      throw createRefusal(PARTY_REASONS, 'party_removed');
    }
    if (party.locked) throw createRefusal(PARTY_REASONS, 'party_locked');
    if (getPhase(party) === 'over') throw createRefusal(PARTY_REASONS, 'party_finished');
    if (members.size >= MAX_MEMBER_RECORDS) throw createRefusal(PARTY_REASONS, 'party_too_many_joins');
    const seat = await takeSeat(db, tx, code, party);
    // A group's names are stored only where removing the member erases them.
    await addPrivateGame(db, playerId, { game: 'party', code }, memberId ? undefined : name);
    const seed = await dealMemberSeed(tx, party, name);
    const firstRound = await getFirstRound(tx, party);
    const profile = { name, description, bot, alias: seat, memberId };
    addMember(tx, playerId, { ...profile, seat, joinedAt: now.wall, firstRound, device, seed, results: {} });
    // Without an event, the subscribers of each of the round's matches would reload it.
    tx.publish({ type: 'join' });
  });
}

type Identity = Pick<Member, 'name' | 'description' | 'device' | 'memberId'>;

function parseIdentity({ name, description, device }: JoinRequest): Identity {
  if (name === undefined) throw createRefusal(PARTY_REASONS, 'party_name_missing');
  return { name, description, device: device && hashIdentifier(device) };
}

/** It has no `device`, since a class shares its tablets. */
async function readGroupIdentity(db: Database, group: string, playerId: string): Promise<Identity> {
  const { member } = await requireMembership(db, group, playerId);
  if (!member) throw createRefusal(GROUP_REASONS, 'group_members_only');
  return { name: member.name, description: '', memberId: member.memberId };
}

/** The player was another member of the group earlier in this party. That member's results move to their `memberId`. */
function releasePlayerId(parties: PartyRepository, { db, playerId }: Joiner, code: string): Promise<void> {
  const transition: Transition = async (context) => {
    const [member] = await context.tx.get(getMemberKey(playerId));
    if (!member?.memberId) return context.stored.party;
    await forgetMember(context, playerId);
    if (!member.isReplaced) addMember(context.tx, member.memberId, member);
    return { ...context.stored.party };
  };
  return parties.update(db, code, transition, { affectsAllRounds: true });
}

/** Gives the player the seat and results that their member has under another id. Returns false if there is none. */
async function takeOverMember(
  parties: PartyRepository,
  { db, playerId }: Joiner,
  stored: StoredParty,
  memberId: string,
): Promise<boolean> {
  const findPreviousId = ({ members }: StoredParty): string | undefined =>
    [...members].find(([id, member]) => id !== playerId && member.memberId === memberId && !member.isReplaced)?.[0];
  if (!findPreviousId(stored)) return false;
  const transition: Transition = async (context) => {
    const { tx, stored: latest } = context;
    const previousId = findPreviousId(latest) ?? '';
    const [previous, own] = await tx.get(getMemberKey(previousId), getMemberKey(playerId));
    if (!previous) return latest.party;
    if (isRemoved(previous)) throw createRefusal(PARTY_REASONS, 'party_removed');
    await addPrivateGame(db, playerId, { game: 'party', code: latest.code });
    // The previous record stays, since its runs are the member's reviews.
    saveMember(tx, previousId, { ...previous, seat: undefined, isReplaced: true });
    addMember(tx, playerId, { ...previous, inheritedRounds: Object.keys(previous.results).map(Number) });
    await forEachRound(context, async (kind, roundContext) => {
      await kind.setRemoved?.(roundContext, previousId, true);
      if (own) await kind.setRemoved?.(roundContext, playerId, false);
    });
    return { ...latest.party };
  };
  await parties.update(db, stored.code, transition, { affectsAllRounds: true });
  return true;
}

/** Returns the first round that a member who joins now can play, or undefined for round 1. */
async function getFirstRound(tx: Transaction, party: Party): Promise<number | undefined> {
  if (party.dueAt !== undefined) return undefined;
  const round = getLatestRound(party);
  const canPlayNow = party.open && !(await tx.get(getDrawKey(round)))[0]?.tables;
  const firstRound = canPlayNow ? round : round + 1;
  return firstRound > 1 ? firstRound : undefined;
}
