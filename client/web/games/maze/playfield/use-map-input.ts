import { useRef, useState } from 'preact/hooks';
import { type Direction, parseDirection } from '../../../../../shared/games/maze/direction.ts';
import { getNeighbour } from '../../../../../shared/games/maze/maze.ts';
import { useKeys } from '../../../engine/browser/keys.ts';
import { announce } from '../../../engine/components/announce.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { ARROW_KEYS } from '../map/geometry.ts';
import { findClue, type Mark, type Marks } from '../map/model.ts';
import { describeMark, describePosition, describeTrapClue, describeWarning, joinSentences } from './descriptions.ts';
import { findRoute, getRouteWarning, getStepRoute, type PlayerState, type Route } from './route.ts';

const t = createTranslator('mazeMap');

/** The order in which long presses cycle through marks. */
const NEXT_MARKS = { none: 'trap', trap: 'safe', safe: undefined, question: 'trap' } as const;

export interface MapInputOptions {
  state: PlayerState;
  /** Whether the run has ended, which removes the controls. */
  isOver?: boolean;
  marks: Marks;
  /** The marks that the player can make. Empty in a maze without clues. */
  markKinds: readonly Mark[];
  /** `mark` is undefined to clear the room. */
  onMark(position: number, mark: Mark | undefined): void;
  /** The direction of a move that has been sent and not acknowledged. */
  pendingDirection?: Direction;
  /** Called for the pad and the keys, even while a move is pending. */
  onStep(direction: Direction): void;
  /** Called for the map, with a route from `state.position`. It must be abandoned if a move hits a wall. */
  onWalk(directions: Direction[]): void;
}

/** The response to an input that did not move the player. */
interface Feedback {
  text: string;
  /** The position of the clue that `text` describes. */
  cluePosition?: number;
  /** A room with a clue, which needs a button to walk into because a tap selects its clue. */
  target?: number;
  /** The route that a second press confirms. */
  route?: Route;
}

interface MapInput {
  feedback?: Feedback;
  /** The player's position once the pending move succeeds, if it uses a known door. */
  predictedPosition: number;
  clearFeedback(): void;
  takeStep(direction: Direction): void;
  walkTo(position: number): void;
  /** Sets or clears `mark`. Without `mark`, cycles through the marks. */
  toggleMark(position: number, mark?: Mark): void;
  toggleClue(position: number): void;
}

/** Converts presses and keys into moves and marks, and asks for confirmation of dangerous moves. */
export function useMapInput(options: MapInputOptions): MapInput {
  const { state, isOver, marks, markKinds, onMark, pendingDirection, onStep, onWalk } = options;
  const [lastFeedback, setFeedback] = useState<Feedback & { origin: number; time: number }>();
  const lastStep = useRef<{ direction?: Direction; time: number }>({ time: 0 });
  const feedback = lastFeedback?.origin === state.position && !isOver ? lastFeedback : undefined;
  const room = state.rooms[state.position];
  const isUsingDoor = pendingDirection && room?.doors.includes(pendingDirection);
  const predictedPosition =
    (isUsingDoor ? getNeighbour(state, state.position, pendingDirection) : undefined) ?? state.position;
  const clearFeedback = (): void => setFeedback(undefined);

  function showFeedback(response: Feedback): void {
    setFeedback({ ...response, origin: state.position, time: performance.now() });
    announce(response.text);
  }

  /** Returns whether to walk `route` now. A route with a warning needs a second press that is not a double tap. */
  function confirmRoute(route: Route, target?: number): boolean {
    const warning = getRouteWarning(state, marks, route);
    if (warning && feedback?.route?.directions.join() !== route.directions.join()) {
      showFeedback({ text: joinSentences(describeWarning(warning), t('pressAgain')), route, target });
      return false;
    }
    if (warning && isDoubleTap(feedback?.time ?? 0)) return false;
    clearFeedback();
    return true;
  }

  function takeStep(direction: Direction): void {
    const previous = lastStep.current;
    lastStep.current = { direction, time: performance.now() };
    const isExplored = state.rooms[getNeighbour(state, predictedPosition, direction) ?? -1];
    if (previous.direction === direction && isDoubleTap(previous.time) && !isExplored) return;
    // A step that is queued behind a pending move is validated when that move completes.
    if (pendingDirection || confirmRoute(getStepRoute(state, direction))) onStep(direction);
  }

  function walkTo(position: number): void {
    if (position === state.position || pendingDirection) return;
    const route = findRoute(state, position);
    if (!route) showFeedback({ text: t('noRoute') });
    else if (confirmRoute(route, findClue(state, position) && position)) onWalk(route.directions);
  }

  function toggleClue(position: number): void {
    const clue = findClue(state, position);
    if (!clue || feedback?.cluePosition === position) {
      clearFeedback();
      return;
    }
    const route = findRoute(state, position);
    const note = !state.rooms[position] && t(route ? 'givenClueNote' : 'noRoute');
    showFeedback({
      text: joinSentences(describeTrapClue(clue), note),
      cluePosition: position,
      target: route && position,
    });
  }

  function toggleMark(position: number, mark?: Mark): void {
    if (!markKinds.includes(mark ?? 'trap')) return;
    if (state.rooms[position]) {
      toggleClue(position);
      return;
    }
    const nextMark = mark ? (mark === marks[position] ? undefined : mark) : NEXT_MARKS[marks[position] ?? 'none'];
    onMark(position, nextMark);
    if (feedback?.cluePosition === undefined) clearFeedback();
    announce(joinSentences(describePosition(state, position), describeMark(nextMark)));
  }

  useKeys((key, { repeat }) => {
    const direction = !isOver && (ARROW_KEYS[key] ?? parseDirection(key));
    if (direction && !repeat) takeStep(direction);
    return !!direction;
  });

  return { feedback, predictedPosition, clearFeedback, takeStep, walkTo, toggleMark, toggleClue };
}

function isDoubleTap(previousTime: number): boolean {
  const guardMs = Number(getComputedStyle(document.documentElement).getPropertyValue('--tap-guard'));
  return performance.now() - previousTime < guardMs;
}
