import { type Timestamps, toWallTime } from '../../engine/transactions/clock.ts';
import type { MazeKeys, MazeRecord } from './keys.ts';

/** Whether a maze can be played now, from its own record or from its host's. */
export interface MazeStatus {
  /** Whether its plan is revealed. */
  closed: boolean;
  /** False once it has closed or its time is up. */
  acceptsMoves: boolean;
  /** On the wall clock. */
  closesAt?: number;
  hidePositions?: boolean;
  maxBoardRows?: number;
}

export function getMazeStatus(
  { hosting }: MazeKeys,
  record: MazeRecord,
  hostState: unknown,
  now: Timestamps,
): MazeStatus {
  if (!hosting) {
    const { closed = false, closesAt } = record;
    return { closed, acceptsMoves: !closed && now.settled < (closesAt ?? Infinity), closesAt };
  }
  const { closed, closesAt, ...restrictions } = hosting.getStatus(hostState);
  const acceptsMoves = !closed && now.game < (closesAt ?? Infinity);
  return { closed, acceptsMoves, closesAt: closesAt && toWallTime(closesAt, now), ...restrictions };
}
