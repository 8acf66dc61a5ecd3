import { randomInt } from 'node:crypto';
import { createRefusal } from '../../../../shared/engine/refusal.ts';
import { getCapacity } from '../../../../shared/games/party/bounds.ts';
import { generateName } from '../../../../shared/games/party/names.ts';
import { PARTY_REASONS } from '../../../../shared/games/party/reasons.ts';
import type { Database } from '../../../engine/transactions/database.ts';
import type { Key } from '../../../engine/transactions/records.ts';
import type { Transaction } from '../../../engine/transactions/transaction.ts';
import type { HostedProfile } from '../../../services/hosting.ts';
import { changeVersion, getPartyPartition, type Party } from './party.ts';

const FIRST_SEAT_SAMPLE_SIZE = 16;

export interface RoundResult {
  points: number;
  /** The time taken to score `points`. */
  ms: number;
  /** See `HostedResult.counts`. */
  counts?: Record<string, number>;
}

/** The only record of a member's name, removal and results. */
export interface Member extends HostedProfile {
  /** Whether the host chose `name`, which is then shown even where names are generated. */
  isRenamed?: boolean;
  /** The id of their generated name: the number of their first seat. */
  alias: number;
  /** Undefined while they are removed. */
  seat?: number;
  /** In wall time. */
  joinedAt: number;
  /** The first round that they could play, unless it is round 1. */
  firstRound?: number;
  /** A hash of the `device` that they joined with. */
  device?: string;
  /** The seed of their solo matches. No two memberships of a party have the same one. */
  seed: string;
  /** In a group's party: who they are in the group. */
  memberId?: string;
  /** Set once the same member of the group has joined under another player id. */
  isReplaced?: boolean;
  /** The rounds whose results came with the member from another player id, and so cannot be played again. */
  inheritedRounds?: number[];
  /** By round. */
  results: Record<number, RoundResult>;
}

/** Followed by a player's id. */
export const MEMBER_PREFIX: Key<Member> = 'member/';

/** An index of all members, including removed ones, in the order of joining. */
export const JOINED_INDEX = 'joined';

/** An index of the members who are not removed, by `joinedAt`. */
export const SEATED_INDEX = 'seated';

/** The teams that the host has fixed. It is written together with the party's record. */
export const FIXED_TEAMS: Key<string[][]> = 'teams';

/** The members who were disconnected when the latest round ended. It is written together with the party's record. */
export const AWAY_IDS: Key<string[]> = 'away';

export function getMemberKey(playerId: string): Key<Member> {
  return MEMBER_PREFIX + playerId;
}

/** Numbered seats limit the party's size without a counter that every join would rewrite. */
function getSeatKey(seat: number): Key<true> {
  return `seat/${seat}`;
}

export function isRemoved(member: Member): boolean {
  return member.seat === undefined;
}

export function isActiveMember(member: Member | undefined): member is Member {
  return member !== undefined && !isRemoved(member);
}

/** Returns the member as others see them. */
export function getProfile(member: Member, party: Party): HostedProfile {
  return {
    name: party.generatedNames && !member.isRenamed ? generateName(member.alias) : member.name,
    description: party.hideDescriptions || party.generatedNames ? '' : member.description,
    bot: member.bot,
  };
}

export function saveMember(tx: Transaction, playerId: string, member: Member | undefined): void {
  tx.put(getMemberKey(playerId), member);
  tx.index(isActiveMember(member) ? 'set' : 'remove', SEATED_INDEX, playerId, member?.joinedAt);
  changeVersion(tx);
}

export function addMember(tx: Transaction, playerId: string, member: Member): void {
  saveMember(tx, playerId, member);
  tx.index('rank', JOINED_INDEX, playerId, 0);
  if (member.seat !== undefined) tx.put(getSeatKey(member.seat), true);
}

/** Replaces any earlier result in `round`. A result with `bot` marks the member as a bot. */
export async function saveResult(
  tx: Transaction,
  playerId: string,
  round: number,
  { points, ms, counts, bot = false }: RoundResult & { bot?: boolean },
): Promise<void> {
  const [member] = await tx.get(getMemberKey(playerId));
  if (!member || member.inheritedRounds?.includes(round)) return;
  const results = { ...member.results, [round]: { points, ms: Math.round(ms), counts } };
  saveMember(tx, playerId, { ...member, bot: member.bot || bot, results });
}

/** Takes a random free seat, so that concurrent joins seldom conflict. */
export async function takeSeat(db: Database, tx: Transaction, code: string, party: Party): Promise<number> {
  const capacity = getCapacity(party);
  for (const length of [Math.min(FIRST_SEAT_SAMPLE_SIZE, capacity), capacity]) {
    const firstSeat = randomInt(capacity);
    const seats = Array.from({ length }, (_, index) => (firstSeat + index) % capacity);
    // Read outside the transaction, whose commit would otherwise fail if any of these seats were taken meanwhile.
    const { values: occupancy } = await db.read(getPartyPartition(code), seats.map(getSeatKey));
    for (const seat of seats.filter((_, index) => !occupancy[index])) {
      const [isTaken] = await tx.get(getSeatKey(seat));
      if (isTaken) continue;
      tx.put(getSeatKey(seat), true);
      return seat;
    }
  }
  throw createRefusal(PARTY_REASONS, 'party_full', { capacity });
}

export function releaseSeat(tx: Transaction, { seat }: Member): void {
  if (seat !== undefined) tx.put(getSeatKey(seat), undefined);
}
