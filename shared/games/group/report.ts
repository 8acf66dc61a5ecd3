// The JSON of a group's HTTP routes, which are for its owners.
import type { Maze } from '../maze/maze.ts';
import type { Memory } from '../maze/memory.ts';
import type { Row } from '../race/code.ts';

export const COUNT_NAMES = ['lives', 'guessCount', 'hintCount', 'contradictionCount'] as const;
export type Counts = Partial<Record<(typeof COUNT_NAMES)[number], number>>;

/** One member's result in one round or daily puzzle. */
export interface MemberResult extends Counts {
  /** The wall time that decides its day, week and month. */
  at: number;
  season: number;
  source: 'daily' | 'party' | 'assignment';
  /** As a party's `games` name it. */
  game: string;
  points: number;
  /** Absent for a public daily puzzle. */
  party?: string;
  round?: number;
}

/** A member's sums for one season. */
export interface MemberSummary extends Counts {
  resultCount: number;
  mazeCount: number;
  codeCount: number;
}

export interface GroupReport {
  members: (MemberSummary & { memberId: string; name: string; points: number })[];
}

/** What one member did in one round. It is the input of a review. */
export interface MemberRun {
  memberId: string;
  points?: number;
  maze?: { memory: Memory; trails: number[][] };
  guesses?: Row[];
}

export type AssignmentStatus = 'notStarted' | 'tried' | 'done';

export interface PartyReport {
  members: { memberId: string; name: string; status: AssignmentStatus; points: number }[];
  rounds: { round: number; game: string; plan?: Maze; runs: MemberRun[] }[];
}

export function addCounts<Sum extends Counts>(sum: Sum, counts: Counts, sign: 1 | -1): Sum {
  const entries = COUNT_NAMES.map((name) => [name, (sum[name] ?? 0) + sign * (counts[name] ?? 0)]);
  return { ...sum, ...Object.fromEntries(entries) };
}
