import { FULL_HEALTH } from '../../../../../shared/games/maze/run.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';

/** Returns whether the player is in the entrance and has not been charged for it. Re-entering it would have cost health. */
export function isFreeEntrance(view: MazeView): boolean {
  if (view.kind !== 'room') return false;
  const { row, column, penalty } = view.room;
  return row + column === 0 && penalty > 0 && view.health === FULL_HEALTH;
}

/** Returns whether the latest life earned the player's points. Any later life is practice. */
export function isScoredLife({ scoring, you }: MazeView): boolean {
  return scoring === 'points' && you?.best !== undefined && you.best.lives === you.lives;
}

/** Returns whether the player's time is being measured, which is from their first move to their first victory. */
export function isClockRunning({ scoring, you }: MazeView): boolean {
  return scoring === 'points' && !!you?.moves && !you.best;
}
