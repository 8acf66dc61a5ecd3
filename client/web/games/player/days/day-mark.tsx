import './day-mark.css';
import type { VNode } from 'preact';
import { countSolvedPuzzles } from '../../../../../shared/games/player/days.ts';
import type { PlayerDay } from '../../../../../shared/games/player/protocol.ts';

/** A disc that is half filled for one solved puzzle, and filled for both. */
export function DayMark({ day }: { day: PlayerDay | undefined }): VNode {
  return <i class="day-mark" data-solved={countSolvedPuzzles(day)} />;
}
