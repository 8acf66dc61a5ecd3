// Emits one result event for each ended round. The commit that ends a round does not check the members' records, so
// it could miss a result that was stored just before it. A later commit cannot.
import type { Key } from '../../engine/transactions/records.ts';
import { INVISIBLE } from '../../engine/transactions/transaction.ts';
import type { Member } from './dao/members.ts';
import { emitRoundResult } from './dao/round-results.ts';
import { getStandings } from './dao/standings.ts';
import type { RoundContext } from './rounds/kind.ts';

export const REPORT_TIMER = 'report';

const REPORTED_ROUND_COUNT: Key<number> = 'reported';

export async function reportEndedRounds({ tx, stored, round: latestRound, now }: RoundContext): Promise<void> {
  const { code, party, members } = stored;
  const endedCount = party.open ? latestRound - 1 : latestRound;
  const [reportedCount = 0] = await tx.get(REPORTED_ROUND_COUNT);
  const rankedMembers = getStandings(stored).map(({ playerId }): [string, Member] => [
    playerId,
    members.get(playerId) as Member,
  ]);
  // An assignment has reported each result as it came.
  for (let round = reportedCount + 1; round <= endedCount && party.dueAt === undefined; round++) {
    emitRoundResult(tx, { code, party, round }, rankedMembers, now);
  }
  tx.put(REPORTED_ROUND_COUNT, endedCount);
  tx.publish(INVISIBLE);
}
