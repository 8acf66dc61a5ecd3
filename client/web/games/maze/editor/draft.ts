import { nanoid } from 'nanoid';
import { DIRECTIONS, type Direction, OPPOSITE_DIRECTIONS } from '../../../../../shared/games/maze/direction.ts';
import {
  type Grid,
  getCoordinates,
  getNeighbour,
  getPosition,
  listPositions,
  MAX_ROOMS,
  type Maze,
  type Region,
  type Room,
} from '../../../../../shared/games/maze/maze.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { parseNumber } from './numbers.ts';

const t = createTranslator('editor');

export interface Coordinates {
  row: number;
  column: number;
}

export interface DraftRoom {
  /** Only from a file, and only if it was not the room's position. */
  id?: number;
  description: string;
  penalty: string;
  doors: Direction[];
  dark: boolean;
  region?: Region;
  given?: boolean;
}

/** A maze being drawn. Texts and numbers are kept exactly as typed, so any input is representable. */
export interface Draft extends Grid {
  /** The same in every state of one drawing. */
  id: string;
  title: string;
  description: string;
  clues: boolean;
  /** Keyed by coordinates, so that a room outside a smaller grid returns when the grid grows again. */
  rooms: Record<string, DraftRoom>;
  treasure?: Coordinates;
  worth: string;
  /** The selected room. An undo restores the selection too. */
  chosen: Coordinates;
}

/** The connection between two adjacent rooms, relative to the first. */
export const PASSAGES = ['wall', 'both', 'out', 'in'] as const;
export type Passage = (typeof PASSAGES)[number];

export const FIRST_DRAFT_ID = 'first';

const DEFAULT_ROOM: DraftRoom = { description: '', penalty: '5', doors: [], dark: false };

export function createBlankDraft(id = FIRST_DRAFT_ID): Draft {
  return {
    id,
    title: t('defaultTitle'),
    description: '',
    clues: false,
    rows: 3,
    columns: 3,
    rooms: {},
    treasure: { row: 2, column: 2 },
    worth: '100',
    chosen: { row: 0, column: 0 },
  };
}

function getRoomKey({ row, column }: Coordinates): string {
  return `${row},${column}`;
}

/** Whether nothing has been drawn or written yet. */
export function isBlank(draft: Draft): boolean {
  return Object.keys(draft.rooms).length === 0 && draft.title === t('defaultTitle') && !draft.description;
}

export function getDraftRoom(draft: Draft, position: number): DraftRoom {
  return draft.rooms[getRoomKey(getCoordinates(draft, position))] ?? DEFAULT_ROOM;
}

/** The treasure's position, if it lies on the grid. */
export function getTreasurePosition(draft: Draft): number | undefined {
  const { treasure, rows, columns } = draft;
  return treasure && treasure.row < rows && treasure.column < columns ? getPosition(draft, treasure) : undefined;
}

export function selectRoom(draft: Draft, position: number): Draft {
  return { ...draft, chosen: getCoordinates(draft, position) };
}

export function withRoom(draft: Draft, position: number, change: Partial<DraftRoom>): Draft {
  const room = { ...getDraftRoom(draft, position), ...change };
  return { ...draft, rooms: { ...draft.rooms, [getRoomKey(getCoordinates(draft, position))]: room } };
}

export function withTreasure(draft: Draft, position: number): Draft {
  return { ...draft, treasure: getCoordinates(draft, position) };
}

/** Undefined at the edge of the grid. */
export function getPassage(draft: Draft, position: number, direction: Direction): Passage | undefined {
  const neighbour = getNeighbour(draft, position, direction);
  if (neighbour === undefined) return undefined;
  const leadsIn = getDraftRoom(draft, neighbour).doors.includes(OPPOSITE_DIRECTIONS[direction]);
  if (getDraftRoom(draft, position).doors.includes(direction)) return leadsIn ? 'both' : 'out';
  return leadsIn ? 'in' : 'wall';
}

export function getNextPassage(passage: Passage): Passage {
  return PASSAGES[PASSAGES.indexOf(passage) + 1] ?? 'wall';
}

export function withPassage(draft: Draft, position: number, direction: Direction, passage: Passage): Draft {
  const neighbour = getNeighbour(draft, position, direction);
  if (neighbour === undefined) return draft;
  const withOutgoingDoor = withDoor(draft, position, direction, passage === 'both' || passage === 'out');
  return withDoor(withOutgoingDoor, neighbour, OPPOSITE_DIRECTIONS[direction], passage === 'both' || passage === 'in');
}

function withDoor(draft: Draft, position: number, direction: Direction, isOpen: boolean): Draft {
  const { doors } = getDraftRoom(draft, position);
  const changed = DIRECTIONS.filter((door) => (door === direction ? isOpen : doors.includes(door)));
  return withRoom(draft, position, { doors: changed });
}

/** Sets one dimension of the grid, and reduces the other if there would be more than `MAX_ROOMS`. */
export function resizeGrid(draft: Draft, dimension: keyof Grid, length: number): Draft {
  const other = dimension === 'rows' ? 'columns' : 'rows';
  const resized = { ...draft, [dimension]: length, [other]: Math.min(draft[other], Math.floor(MAX_ROOMS / length)) };
  const { row, column } = draft.chosen;
  return {
    ...resized,
    chosen: { row: Math.min(row, resized.rows - 1), column: Math.min(column, resized.columns - 1) },
  };
}

/** Counts the edited rooms that are outside the grid. */
export function countRoomsOutsideGrid(draft: Draft): number {
  const inside = listPositions(draft).map((position) => getRoomKey(getCoordinates(draft, position)));
  return Object.keys(draft.rooms).filter((key) => !inside.includes(key)).length;
}

/** Converts `draft` to a maze, which may be invalid: an unparsable number becomes NaN. */
export function toMaze(draft: Draft): Maze {
  const { title, description, rows, columns, clues } = draft;
  const fileIds = listPositions(draft).map((position) => getDraftRoom(draft, position).id);
  const usedIds = new Set<number>();
  const rooms = listPositions(draft).map((position) => {
    const { description, penalty, doors, dark, region, given } = getDraftRoom(draft, position);
    let id = fileIds[position] ?? position + 1;
    while (usedIds.has(id) || (fileIds[position] !== id && fileIds.includes(id))) id++;
    usedIds.add(id);
    return {
      id,
      description,
      penalty: parseNumber(penalty),
      doors: doors.filter((door) => getNeighbour(draft, position, door) !== undefined),
      ...(position === getTreasurePosition(draft) && { treasure: parseNumber(draft.worth) }),
      ...(dark && { dark }),
      ...(region && { region }),
      ...(given && { given }),
    };
  });
  return { title, description, rows, columns, ...(clues && { clues }), rooms };
}

/** A maze whose rooms may lack an id or a penalty. */
export interface PartialMaze extends Omit<Maze, 'rooms'> {
  rooms: (Partial<Room> & Pick<Room, 'description' | 'doors'>)[];
}

export function toDraft({ title, description, rows, columns, clues = false, rooms }: PartialMaze): Draft {
  let draft: Draft = { ...createBlankDraft(nanoid()), title, description, rows, columns, clues, treasure: undefined };
  for (const [position, { id, penalty = '', treasure, dark = false, ...fields }] of rooms.entries()) {
    draft = withRoom(draft, position, {
      ...fields,
      id: id === position + 1 ? undefined : id,
      penalty: String(penalty),
      dark,
    });
    if (treasure !== undefined) draft = { ...withTreasure(draft, position), worth: String(treasure) };
  }
  return draft;
}
