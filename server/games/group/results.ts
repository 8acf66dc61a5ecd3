// A member's stored results. The key of each names its puzzle or round, so a repeated delivery finds it and stops.
import type { MemberResult } from '../../../shared/games/group/report.ts';
import { splitIntoChunks } from '../../engine/runtime/batches.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { readIndex } from '../../engine/transactions/read-index.ts';
import type { IndexEntry, Key } from '../../engine/transactions/records.ts';
import { GROUP, getGroupMemberKey, getGroupPartition } from '../group-records/dao.ts';
import { applyResult, getTotals } from './totals.ts';

const RESULTS_PER_COMMIT = 100;

export interface NewResult {
  memberId: string;
  /** Identifies the puzzle or the round. */
  activity: string;
  result: Omit<MemberResult, 'season'>;
}

function getResultsIndex(memberId: string): string {
  return `results/${memberId}`;
}

function getResultKey(memberId: string, activity = ''): Key<MemberResult> {
  return `result/${memberId}/${activity}`;
}

/** Counts each result unless its member already has one for that activity. */
export async function saveResults(db: Database, code: string, results: NewResult[]): Promise<void> {
  for (const chunk of splitIntoChunks(results, RESULTS_PER_COMMIT)) {
    await db.transact(getGroupPartition(code), async (tx) => {
      const keys = chunk.flatMap(({ memberId, activity }) => [
        getGroupMemberKey(memberId),
        getResultKey(memberId, activity),
      ]);
      const [group] = await tx.get(GROUP, ...new Set(keys));
      if (!group) return;
      for (const { memberId, activity, result: fields } of chunk) {
        const [member, stored] = await tx.get(getGroupMemberKey(memberId), getResultKey(memberId, activity));
        if (!member || stored) continue;
        const result = { ...fields, season: group.season };
        const totals = applyResult(getTotals(member, group.season), result, 1);
        tx.put(getGroupMemberKey(memberId), { ...member, totals, activeAt: Math.max(member.activeAt, result.at) });
        tx.put(getResultKey(memberId, activity), result);
        tx.index('set', getResultsIndex(memberId), activity, result.at);
      }
    });
  }
}

/** Newest first. */
export function readResults(db: Database, code: string, memberId: string): Promise<IndexEntry<MemberResult>[]> {
  return readIndex(db, getGroupPartition(code), [getResultsIndex(memberId)], getResultKey(memberId));
}

/** Erases the member's results from before `cutoff`, and takes them out of the totals. */
export async function eraseResults(db: Database, code: string, memberId: string, cutoff = Infinity): Promise<void> {
  const activities = (await readResults(db, code, memberId)).flatMap(({ member, score }) =>
    score < cutoff ? member : [],
  );
  for (const chunk of splitIntoChunks(activities, RESULTS_PER_COMMIT)) {
    await db.transact(getGroupPartition(code), async (tx) => {
      const [member, ...results] = await tx.get(
        getGroupMemberKey(memberId),
        ...chunk.map((activity) => getResultKey(memberId, activity)),
      );
      let totals = member?.totals;
      for (const [index, activity] of chunk.entries()) {
        const result = results[index];
        if (result && result.season === totals?.season) totals = applyResult(totals, result, -1);
        tx.put(getResultKey(memberId, activity), undefined);
        tx.index('remove', getResultsIndex(memberId), activity);
      }
      if (member) tx.put(getGroupMemberKey(memberId), { ...member, totals });
    });
  }
}
