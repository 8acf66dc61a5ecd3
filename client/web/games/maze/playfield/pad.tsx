import type { VNode } from 'preact';
import { DIRECTIONS, type Direction } from '../../../../../shared/games/maze/direction.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { getSideKind, type PlayerState } from './route.ts';

const t = createTranslator('mazeMap');

const BUTTON_ORDER = ['W', 'N', 'S', 'E'] as const;

interface PadProps {
  state: PlayerState;
  pendingDirection?: Direction;
  onMove(direction: Direction): void;
}

/** A button for each direction. A wall's is enabled too, because walking into a wall is a move. */
export function Pad({ state, pendingDirection, onMove }: PadProps): VNode {
  return (
    <div class="pad" dir="ltr" translate={false}>
      {BUTTON_ORDER.map((direction) => {
        const side = getSideKind(state, state.position, direction);
        return (
          <button
            key={direction}
            type="button"
            class={`to-${side} ${direction === pendingDirection ? 'pressed' : ''}`}
            style={{ '--turn': `${DIRECTIONS.indexOf(direction) * 90}deg` }}
            aria-label={t(`side_${side}`, { direction: t(`direction_${direction}`) })}
            onClick={() => onMove(direction)}
          >
            <Icon name="arrow" />
            {side === 'unknown' && '?'}
          </button>
        );
      })}
    </div>
  );
}
