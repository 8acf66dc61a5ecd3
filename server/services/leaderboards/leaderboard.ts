// The one leaderboard. It lives in its owner's partition, so it changes in the same commit as the result that it ranks.
import { assignRanks } from '../../../shared/engine/ranking.ts';
import type { Range } from '../../engine/store/core/contract.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { IndexEntry, Key } from '../../engine/transactions/records.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';

/** 49 days. Beside 20 bits of points, a fraction of this is exact in a double. */
const MAX_DURATION_MS = 2 ** 32;

export interface Score {
  /** An integer from 0 and below 2^20. More is better. */
  points: number;
  /**
   * Breaks ties: less is better. Either all scores of a board have it or none does. Without it, equal points share a
   * rank and are listed in the order in which they were reached.
   */
  ms?: number;
}

/** How many members have each number of points, most points first. */
export type Distribution = [points: number, memberCount: number][];

export interface Standing {
  rank: number;
  memberCount: number;
  distribution: Distribution;
}

/**
 * Two indexes: the members in rank order, and a tally of members by points, which makes a rank cheap on a board of any
 * size. The owner stores each member's record, and passes its score to `update`. Methods that return a `Range` let the
 * owner read a board in one snapshot with its own records.
 */
export class Leaderboard {
  readonly index: string;
  readonly #tallyIndex: string;

  constructor(index: string) {
    this.index = index;
    this.#tallyIndex = `${index}/tally`;
  }

  /** `previous` must come from a record that `tx` has read. An undefined `next` removes the member. */
  update(tx: Transaction, member: string, previous: Score | undefined, next: Score | undefined): void {
    if (previous) tx.index('add', this.#tallyIndex, String(previous.points), -1);
    if (!next) return void (previous && tx.index('remove', this.index, member));
    tx.index('add', this.#tallyIndex, String(next.points), 1);
    tx.index(next.ms === undefined ? 'rank' : 'set', this.index, member, toIndexScore(next));
  }

  /** Members in rank order, each with the record at `join` + member. */
  getPageRange<Value = undefined>(page: {
    take: number;
    skip?: number;
    join?: Key<Value>;
  }): Range & { join?: Key<Value> } {
    return { index: this.index, skip: page.skip ?? 0, take: page.take, join: page.join };
  }

  /** The input of `parseDistribution`. */
  getDistributionRange(): Range {
    return { index: this.#tallyIndex, min: 1 };
  }

  /** The input of `parseStanding`. */
  getStandingRanges(score: Score): Range[] {
    const fasterCount = { index: this.index, count: { above: toIndexScore(score), below: score.points + 1 } };
    return [this.getDistributionRange(), ...(score.ms === undefined ? [] : [fasterCount])];
  }

  async readStanding(db: Database, partition: string, score: Score): Promise<Standing> {
    return parseStanding(score, (await db.read(partition, [], this.getStandingRanges(score))).lists);
  }
}

export function parseDistribution(tally: IndexEntry<unknown>[]): Distribution {
  return tally.map(({ member, score }): Distribution[number] => [Number(member), score]).sort((a, b) => b[0] - a[0]);
}

export function countMembers(distribution: Distribution): number {
  return distribution.reduce((sum, [, memberCount]) => sum + memberCount, 0);
}

export function parseStanding(score: Score, [tally = [], faster]: IndexEntry<unknown>[][]): Standing {
  const distribution = parseDistribution(tally);
  const betterCount =
    countMembers(distribution.filter(([points]) => points > score.points)) + (faster?.[0]?.score ?? 0);
  return { rank: betterCount + 1, memberCount: countMembers(distribution), distribution };
}

/** Negative if `a` is better. */
export function compareScores(a: Score, b: Score): number {
  return b.points - a.points || (a.ms ?? 0) - (b.ms ?? 0);
}

/** Sorts and ranks a board's first page, or a whole table that is in memory. Equal scores keep their order. */
export function rankRows<Row>(rows: readonly Row[], getScore: (row: Row) => Score): (Row & { rank: number })[] {
  const compareRows = (a: Row, b: Row): number => compareScores(getScore(a), getScore(b));
  return assignRanks(rows.toSorted(compareRows), (a, b) => compareRows(a, b) === 0);
}

/** The integer part is the points, and the fraction is larger for a shorter time. */
function toIndexScore({ points, ms }: Score): number {
  return points + (ms === undefined ? 0 : 1 - Math.min(ms + 1, MAX_DURATION_MS) / MAX_DURATION_MS);
}
