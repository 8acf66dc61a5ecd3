import { formatRoundCode } from '../../../../shared/games/party/codes.ts';
import type { Timestamps } from '../../../engine/transactions/clock.ts';
import type { Transaction } from '../../../engine/transactions/transaction.ts';
import { emitResult } from '../../../services/results/outbox.ts';
import { getProfile, type Member } from './members.ts';
import type { Party } from './party.ts';

/** The `details` of a result event whose `game` is `party`. Its `scores` are the round's points. */
export interface RoundDetails {
  party: string;
  round: number;
  game: string;
  /** For each seat, the result's `counts` and `ms`. */
  counts: Record<string, number>[];
  /** For a group's party. `memberIds` has one for each seat. */
  group?: { code: string; memberIds: string[]; isAssignment: boolean; date?: string };
}

/** Emits one result event for those of `members` who have a result in `round`. */
export function emitRoundResult(
  tx: Transaction,
  { code, party, round }: { code: string; party: Party; round: number },
  members: [playerId: string, member: Member][],
  now: Timestamps,
): void {
  const rows = members.flatMap(([playerId, member]) => {
    const { name, bot } = getProfile(member, party);
    const result = member.results[round];
    return result ? { seat: { playerId, name, bot }, memberId: member.memberId ?? '', ...result } : [];
  });
  if (rows.length === 0) return;
  const { group, dueAt, date } = party;
  const details: RoundDetails = {
    party: code,
    round,
    game: party.played[round - 1] as string,
    counts: rows.map(({ counts, ms }) => ({ ...counts, ms })),
    group:
      group === undefined
        ? undefined
        : { code: group, memberIds: rows.map(({ memberId }) => memberId), isAssignment: !!dueAt, date },
  };
  const [seats, scores] = [rows.map(({ seat }) => seat), rows.map(({ points }) => points)];
  emitResult(tx, { game: 'party', code: formatRoundCode(code, round), endedAt: now.wall, seats, scores, details });
}
