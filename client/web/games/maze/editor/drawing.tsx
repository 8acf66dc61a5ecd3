import './drawing.css';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { getClue } from '../../../../../shared/games/maze/clues.ts';
import {
  DIRECTIONS,
  type Direction,
  OPPOSITE_DIRECTIONS,
  parseDirection,
} from '../../../../../shared/games/maze/direction.ts';
import { getNeighbour, getPosition } from '../../../../../shared/games/maze/maze.ts';
import { getMoveCounts } from '../../../../../shared/games/maze/paths.ts';
import { START_POSITION } from '../../../../../shared/games/maze/run.ts';
import { MAX_PENALTY } from '../../../../../shared/games/maze/schema.ts';
import { getKey } from '../../../engine/browser/keys.ts';
import { announce } from '../../../engine/components/announce.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { ARROW_KEYS } from '../map/geometry.ts';
import { MazeMap } from '../map/maze-map.tsx';
import { getRoutePositions, RouteLine } from '../map/route-line.tsx';
import {
  getNextPassage,
  getPassage,
  getTreasurePosition,
  toMaze,
  withPassage,
  withRoom,
  withTreasure,
} from './draft.ts';
import { describePassage, describeRoom, getCell } from './labels.ts';
import type { DraftEditor } from './use-draft.ts';
import type { Validation } from './validation.ts';

const t = createTranslator('editor');

interface DrawingProps {
  editor: DraftEditor;
  validation: Validation;
  onTapRoom(): void;
}

/** The game's own map, under a button for each room and one between each two. It is one stop for the Tab key. */
export function Drawing({ editor, validation, onTapRoom }: DrawingProps): VNode {
  const { draft, edit, select } = editor;
  const maze = toMaze(draft);
  const selected = getPosition(draft, draft.chosen);
  const reachable = getMoveCounts(maze, START_POSITION);
  const showsClues = draft.clues && getTreasurePosition(draft) !== undefined;
  const rooms = maze.rooms.map((room, position) => ({
    ...room,
    penalty: Math.abs(room.penalty) <= MAX_PENALTY ? room.penalty : 0,
    clue: showsClues ? getClue(maze, position) : undefined,
  }));
  const guesses = validation.fairness && 'guesses' in validation.fairness ? validation.fairness.guesses : [];

  const frame = useRef<HTMLDivElement>(null);
  const focusRoom = (position: number): void =>
    frame.current?.querySelectorAll<HTMLElement>('.editor-room')[position]?.focus();
  // An undo can select another room while the map has the focus.
  useLayoutEffect(() => {
    if (document.activeElement?.matches('.editor-room')) focusRoom(selected);
  }, [selected]);

  function cyclePassage(position: number, direction: Direction): void {
    const passage = getPassage(draft, position, direction);
    if (passage) edit((current) => withPassage(current, position, direction, getNextPassage(passage)));
    announce(passage ? describePassage(direction, getNextPassage(passage)) : t('outerWallAnnouncement'));
  }

  function handleKeyDown(event: KeyboardEvent, position: number): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = getKey(event);
    const [arrow, letter] = [ARROW_KEYS[key], parseDirection(key)];
    if (arrow) {
      focusRoom(getNeighbour(draft, position, arrow) ?? position);
    } else if (event.repeat) {
      return;
    } else if (letter) {
      cyclePassage(position, letter);
    } else if (key === 't') {
      edit((current) => withTreasure(current, position));
      announce(t('treasurePlaced'));
    } else if (key === 'd') {
      const dark = !maze.rooms[position]?.dark;
      edit((current) => withRoom(current, position, { dark }));
      announce(t(dark ? 'roomDarkened' : 'roomLit'));
    } else return;
    event.preventDefault();
  }

  return (
    <div class="editor-drawing" dir="ltr" ref={frame} style={{ '--rows': draft.rows, '--columns': draft.columns }}>
      <div class="editor-sheet">
        <MazeMap grid={draft} rooms={rooms} label={t('mapLabel', { rows: draft.rows, columns: draft.columns })}>
          {validation.solution && (
            <RouteLine grid={draft} positions={getRoutePositions(maze, validation.solution.route)} />
          )}
        </MazeMap>
        <div
          class="editor-cells"
          role="toolbar"
          aria-label={t('toolbarLabel')}
          aria-describedby="editor-keys"
          onKeyDown={(event) => handleKeyDown(event, selected)}
        >
          {rooms.map((room, position) => (
            <div key={position}>
              <button
                type="button"
                class={reachable.has(position) ? 'editor-room' : 'editor-room unreached'}
                tabIndex={position === selected ? 0 : -1}
                aria-current={position === selected}
                aria-label={describeRoom(draft, position, room.clue, reachable.has(position))}
                onFocus={() => select(position)}
                onClick={() => {
                  select(position);
                  onTapRoom();
                }}
              >
                {position === START_POSITION && <Icon name="flame" />}
                {room.description.trim() && <span class="editor-written" />}
                {room.clue && room.given && (
                  <span class="editor-given">
                    <Icon name="eye" />
                  </span>
                )}
                {guesses.includes(position) && <b class="guess">?</b>}
                {validation.problems.map(
                  (problem) =>
                    problem.position === position && (
                      <b key={problem.field} class={problem.field}>
                        !
                      </b>
                    ),
                )}
              </button>
              {(['E', 'S'] as const).map((direction) => {
                const passage = getPassage(draft, position, direction);
                if (!passage) return null;
                const heading = DIRECTIONS.indexOf(passage === 'in' ? OPPOSITE_DIRECTIONS[direction] : direction);
                return (
                  <button
                    key={direction}
                    type="button"
                    class={`editor-door ${direction} ${passage}`}
                    tabIndex={-1}
                    aria-label={t('doorLabel', {
                      ...getCell(draft, position),
                      passage: describePassage(direction, passage),
                    })}
                    onClick={() => cyclePassage(position, direction)}
                  >
                    <span style={{ transform: `rotate(${heading * 90}deg)` }}>
                      {(passage === 'in' || passage === 'out') && <Icon name="arrow" />}
                    </span>
                  </button>
                );
              })}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
