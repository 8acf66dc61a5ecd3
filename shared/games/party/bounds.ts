export const MAX_ROUNDS = 20;
export const MAX_MEMBERS = 500;
export const MIN_ROUND_SECONDS = 10;
export const MAX_ROUND_SECONDS = 86_400;
export const MAX_PAUSE_SECONDS = 600;

/** A contest has more rounds than a party, and so fewer members. */
export const MAX_CONTEST_ROUNDS = 500;
export const MAX_CONTEST_MEMBERS = 100;

/** With more members than this, only the host is sent all the standings. */
export const MAX_FULL_STANDINGS = 50;
export const LEADER_COUNT = 10;

export function getCapacity({ contest, maxMembers }: { contest: boolean; maxMembers?: number }): number {
  return Math.min(maxMembers ?? Infinity, contest ? MAX_CONTEST_MEMBERS : MAX_MEMBERS);
}
