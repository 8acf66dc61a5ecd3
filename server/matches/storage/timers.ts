// The timers that follow from a record.
import type { Transaction } from '../../engine/transactions/transaction.ts';
import { getNextBotTime } from '../rules/bots.ts';
import { getNextDeadline } from '../rules/deadlines.ts';
import type { Environment, MatchRecord, ReportStage } from '../rules/record.ts';

const TIMER_NAMES = ['deadline', 'bots', 'report'] as const;
export type TimerName = (typeof TIMER_NAMES)[number];

/** By timer, when it is due. `report` is due at once for as long as it has a stage. */
export type Schedule = Record<TimerName, number | ReportStage | undefined>;

export const NO_TIMERS: Schedule = { deadline: undefined, bots: undefined, report: undefined };

export function getSchedule({ definition }: Environment, record: MatchRecord): Schedule {
  return {
    deadline: getNextDeadline(definition, record),
    bots: getNextBotTime(record),
    report: getUnreportedStage(record),
  };
}

/** The stage that the lobby or the ladder has yet to be told of. */
export function getUnreportedStage({ seating }: MatchRecord): ReportStage | undefined {
  if (!seating || seating.status === 'waiting') return undefined;
  const isOnLadder = seating.ladder !== undefined && seating.ending !== 'cancelled';
  const stage = isOnLadder && seating.status === 'over' ? 'end' : 'start';
  return (isOnLadder || seating.listed) && stage !== seating.reported ? stage : undefined;
}

/** Sets only the timers that differ from `previous`, so that most moves neither read nor write the timers' record. */
export function saveSchedule(
  tx: Transaction,
  prefix: string,
  previous: Partial<Schedule>,
  next: Schedule,
  now: number,
): void {
  for (const name of TIMER_NAMES) {
    const due = next[name];
    if (name in previous && due === previous[name]) continue;
    tx.setTimer(prefix + name, typeof due === 'number' ? due - now : due && 0);
  }
}
