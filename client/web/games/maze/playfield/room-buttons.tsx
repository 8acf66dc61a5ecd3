import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { getNeighbour, listPositions } from '../../../../../shared/games/maze/maze.ts';
import { getKey } from '../../../engine/browser/keys.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { ARROW_KEYS, getRoomTransform } from '../map/geometry.ts';
import type { MazeMapProps } from '../map/maze-map.tsx';
import { findClue, type Mark } from '../map/model.ts';
import { describeClue, describeMark, describePosition, describeRoom, joinSentences } from './descriptions.ts';
import type { PlayerState } from './route.ts';
import { useLongPress } from './use-long-press.ts';

const t = createTranslator('mazeMap');

const MARK_KEYS: Record<string, Mark | undefined> = { x: 'trap', o: 'safe', q: 'question' };

interface RoomButtonsProps extends Pick<MazeMapProps, 'marks' | 'markAuthors'> {
  state: PlayerState;
  onPress(position: number): void;
  /** Called for Enter or Space. */
  onWalk(position: number): void;
  /** `mark` is undefined for a long press or a right click. */
  onMark(position: number, mark?: Mark): void;
  /** Called with the room under the mouse or with the keyboard focus. */
  onHover(position: number | undefined): void;
}

/** A button over each room of a `MazeMap`. They share one tab stop, and the arrow keys move between them. */
export function RoomButtons({ state, marks, markAuthors, onPress, onWalk, onMark, onHover }: RoomButtonsProps): VNode {
  const [focusedPosition, setFocusedPosition] = useState<number>();
  const createPressHandlers = useLongPress();

  function handleKeyDown(event: KeyboardEvent & { currentTarget: Element }, position: number): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const key = getKey(event);
    const [direction, mark] = [ARROW_KEYS[key], MARK_KEYS[key]];
    if (!direction && !mark && key !== 'Enter' && key !== ' ') return;
    event.preventDefault();
    if (direction) {
      const neighbour = getNeighbour(state, position, direction) ?? position;
      (event.currentTarget.parentNode?.children[neighbour] as SVGElement | undefined)?.focus();
    } else if (!event.repeat) {
      mark ? onMark(position, mark) : onWalk(position);
    }
  }

  function getLabel(position: number): string {
    const [room, clue, mark] = [state.rooms[position], findClue(state, position), marks?.[position]];
    const contents = room
      ? [describeRoom(room)]
      : [t('room_unexplored'), clue && describeClue(clue), mark && describeMark(mark, markAuthors?.[position])];
    const isCurrent = position === state.position;
    return joinSentences(describePosition(state, position), isCurrent && t('room_current'), ...contents);
  }

  function handleFocus(position: number | undefined): void {
    setFocusedPosition(position);
    onHover(position);
  }

  return (
    <g class="room-buttons">
      {listPositions(state).map((position) => (
        // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
        <rect
          key={position}
          role="button"
          tabindex={position === (focusedPosition ?? state.position) ? 0 : -1}
          aria-label={getLabel(position)}
          transform={getRoomTransform(state, position)}
          x="-45"
          y="-45"
          width="90"
          height="90"
          rx="11"
          {...createPressHandlers(
            () => onPress(position),
            () => onMark(position),
          )}
          onKeyDown={(event) => handleKeyDown(event, position)}
          // A click does not move the focus, so that the arrow keys keep moving the player.
          onMouseDown={(event) => event.preventDefault()}
          onFocus={() => handleFocus(position)}
          onBlur={() => handleFocus(undefined)}
          onPointerEnter={({ pointerType }) => pointerType === 'mouse' && onHover(position)}
          onPointerLeave={() => onHover(focusedPosition)}
        />
      ))}
    </g>
  );
}
