import type { VNode } from 'preact';
import { DIRECTIONS, type Direction } from '../../../../../shared/games/maze/direction.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { getRoomTransform } from '../map/geometry.ts';
import { formatPenalty } from '../map/model.ts';
import type { PlayerState } from './route.ts';

const t = createTranslator('mazeMap');

export interface MoveOutcome {
  /** A counter that each move increments. It restarts the animation. */
  step: number;
  direction: Direction;
  /** Negative if the move healed. */
  healthLost: number;
  hitWall: boolean;
}

/** A flash and a number in the room where a move ended. */
export function MoveEffect({ state, outcome }: { state: PlayerState; outcome: MoveOutcome }): VNode {
  const { hitWall, direction } = outcome;
  const penalty = state.rooms[state.position]?.penalty ?? 0;
  return (
    <g transform={getRoomTransform(state, state.position)}>
      <rect class="effect-flash" x="-40" y="-40" width="80" height="80" rx="7" />
      {hitWall && (
        <path class="effect-wall" d="M-36-41h72" transform={`rotate(${DIRECTIONS.indexOf(direction) * 90})`} />
      )}
      <text class="effect-text" y="-16">
        {hitWall ? t('wallSound') : penalty !== 0 && formatPenalty(penalty)}
      </text>
    </g>
  );
}
