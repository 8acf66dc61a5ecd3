import { getPeriodKeys, PERIODS, type Period } from '../../../shared/games/group/periods.ts';
import { addCounts, type MemberResult } from '../../../shared/games/group/report.ts';
import type { GroupMember, Totals } from '../group-records/dao.ts';

/** Returns the member's totals for `season`, which are empty if their latest result is from an earlier one. */
export function getTotals({ totals }: GroupMember, season: number): Totals {
  return totals?.season === season ? totals : { season, points: {}, resultCount: 0, mazeCount: 0, codeCount: 0 };
}

/** Returns the points in the period with `key`. */
export function getPoints({ points }: Totals, period: Period, key: string): number {
  const [storedKey, total = 0] = points[period] ?? [];
  return storedKey === key ? total : 0;
}

/** Adds or, with a `sign` of -1, subtracts `result`. A period that a later one has replaced is left as it is. */
export function applyResult(totals: Totals, result: MemberResult, sign: 1 | -1): Totals {
  const keys = getPeriodKeys(result.at);
  const points = { ...totals.points };
  for (const period of PERIODS) {
    const key = keys[period];
    if (key >= (points[period]?.[0] ?? ''))
      points[period] = [key, getPoints(totals, period, key) + sign * result.points];
  }
  return {
    ...addCounts(totals, result, sign),
    points,
    resultCount: totals.resultCount + sign,
    mazeCount: totals.mazeCount + (result.game === 'maze' ? sign : 0),
    codeCount: totals.codeCount + (result.contradictionCount === undefined ? 0 : sign),
  };
}
