// The faults of a maze file. Each has a stable `reason` and language-neutral `parameters`, so that a page can translate it.
import { DIRECTION_NAMES, type Direction } from './direction.ts';

const MAX_FAULT_COUNT = 100;
const MAX_QUOTED_LENGTH = 24;

/** `found` is a value as `formatValue` writes it. */
type Found = { found: string };
type Cell = { row: number; column: number };
type GridSize = { rows: number; columns: number; size: number };

const formatMismatch = (expected: string, found: string): string => {
  const noun = { '[': 'a list', '{': 'an object', '"': `the text ${found}` }[found.charAt(0)];
  return `Expected ${expected}, but found ${noun ?? found}.`;
};
const formatGrid = ({ rows, columns, size }: GridSize): string =>
  `A ${rows} × ${columns} grid has ${size} ${size === 1 ? 'room' : 'rooms'}`;
const createSyntaxMessage =
  (advice: string) =>
  ({ found }: Found): string =>
    `The file is not valid JSON at ${found}. ${advice}`;

/** By reason, the English message. `row` and `column` count from 1, and `otherIndex` is an index into `rooms`. */
export const FAULT_MESSAGES = {
  file_too_large: () => 'The file is larger than 1 MB, far more than any maze needs.',
  file_not_utf8: () => 'The file is not UTF-8 text. Save it again with the encoding UTF-8.',
  file_empty: () => 'The file is empty.',
  file_too_deep: () => 'The file is nested far more deeply than a maze.',
  too_many_faults: () => 'There are more faults. Fix these first.',

  json_truncated: () => 'The file is not valid JSON where it ends. Is the rest of it missing?',
  json_unclosed: ({ bracket }: { bracket: string }) =>
    `The file is not valid JSON where it ends. A closing ${bracket} is missing.`,
  json_markdown_fence: createSyntaxMessage('Remove the lines with ``` around the maze.'),
  json_comment: createSyntaxMessage('A maze file cannot have comments.'),
  json_invalid_symbol: createSyntaxMessage(
    'JSON has no such word: numbers are plain digits, and names and texts go in straight double quotes.',
  ),
  json_field_expected: createSyntaxMessage(
    'A field name in double quotes should come here. Is there a comma too many?',
  ),
  json_value_expected: createSyntaxMessage('A value should come here. Is there a comma too many?'),
  json_colon_expected: createSyntaxMessage('A colon is missing.'),
  json_comma_expected: createSyntaxMessage('A comma is missing before it.'),
  json_trailing_content: createSyntaxMessage('There is more after the end of the maze.'),
  json_unclosed_text: createSyntaxMessage('A text must end with a double quote on the line where it starts.'),
  json_control_character: createSyntaxMessage('A text cannot hold a tab or another control character.'),
  json_invalid_escape: createSyntaxMessage('A backslash in a text is written twice.'),
  json_invalid_literal: createSyntaxMessage('It is not written as JSON writes a number or a text.'),

  field_missing: ({ field }: { field: string }) => `"${field}" is missing.`,
  field_repeated: ({ found }: Found) => `The field ${found} is given twice.`,
  field_unknown: ({ found, fields }: Found & { fields: string }) => `Unknown field ${found}. The fields are ${fields}.`,
  field_misspelt: ({ found, field }: Found & { field: string }) => `Unknown field ${found}. Did you mean "${field}"?`,

  expected_object: ({ found, fields }: Found & { fields: string }) =>
    formatMismatch(`{ … } with the fields ${fields}`, found),
  expected_integer: ({ found }: Found) => formatMismatch('a whole number', found),
  expected_range: ({ found, min, max }: Found & { min: number; max: number }) =>
    formatMismatch(`a whole number from ${min} to ${max}`, found),
  expected_text: ({ found }: Found) => formatMismatch('text in double quotes', found),
  expected_boolean: ({ found }: Found) => formatMismatch('true or false', found),
  expected_direction: ({ found }: Found) => formatMismatch('a direction (N, E, S or W)', found),
  expected_region: ({ found }: Found) => formatMismatch('around, row, column or diagonals', found),
  expected_doors: ({ found }: Found) => formatMismatch('a list of directions, such as ["E", "S"]', found),
  expected_rooms: ({ found }: Found) => formatMismatch('a list of rooms', found),
  text_too_long: ({ field, max }: { field: string; max: number }) => `A ${field} can have at most ${max} characters.`,
  text_empty: ({ field }: { field: string }) => `A ${field} needs at least one visible character.`,

  too_many_doors: () => 'A room has at most 4 doors.',
  too_many_rooms: ({ count, max }: { count: number; max: number }) =>
    `A maze has at most ${max} rooms, but this one lists ${count}.`,
  grid_too_large: (grid: GridSize & { max: number }) => `${formatGrid(grid)}, but a maze has at most ${grid.max}.`,
  grid_mismatch: (grid: GridSize & { count: number }) => `${formatGrid(grid)}, but the list has ${grid.count}.`,
  door_off_grid: ({ direction, row, column }: Cell & { direction: Direction }) =>
    `The ${DIRECTION_NAMES[direction]} door of the room in row ${row}, column ${column} leads off the grid.`,
  id_repeated: ({ id, otherIndex }: { id: number; otherIndex: number }) =>
    `The id ${id} already belongs to rooms[${otherIndex}].`,
  default_id_repeated: ({ id, otherIndex }: { id: number; otherIndex: number }) =>
    `The id ${id} already belongs to rooms[${otherIndex}]. A room without an id takes its position, counted from 1.`,
  treasure_missing: () => 'No room holds the treasure. Give exactly one a "treasure", such as 100.',
  treasure_repeated: ({ otherIndex }: { otherIndex: number }) =>
    `Exactly one room holds the treasure, and rooms[${otherIndex}] already does.`,
  treasure_unreachable: ({ row, column }: Cell) =>
    `The maze cannot be won: the treasure is walled off. No doors lead from the north-west room to row ${row}, column ${column}.`,
  too_deadly: () =>
    'The maze cannot be won: it is too deadly. Every route to the treasure costs all of a player’s health.',
};

export type FaultReason = keyof typeof FAULT_MESSAGES;

type FaultArguments<Reason extends FaultReason> = Parameters<(typeof FAULT_MESSAGES)[Reason]>;

/** A reason with its parameters. */
export type FaultCause = {
  [Reason in FaultReason]: {
    reason: Reason;
    parameters: FaultArguments<Reason> extends [infer Values] ? Values : Record<never, never>;
  };
}[FaultReason];

export type Fault = FaultCause & {
  /** A path such as `rooms[2].doors`, with zero-based indexes. Empty for a fault of the whole maze. */
  place: string;
  message: string;
  /** One-based. Present only for a fault that was found in a file's text. */
  line?: number;
};

export function createFault<Reason extends FaultReason>(
  place: string,
  reason: Reason,
  ...args: FaultArguments<Reason>
): Fault {
  const [parameters = {}] = args;
  const message = (FAULT_MESSAGES[reason] as (parameters: object) => string)(parameters);
  return { place, message, reason, parameters } as Fault;
}

export function describeFault({ line, place, message }: Pick<Fault, 'line' | 'place' | 'message'>): string {
  const location = [line && `line ${line}`, place].filter(Boolean).join(', ');
  return location ? `${location}: ${message}` : message;
}

/** Returns a failed result with at most `MAX_FAULT_COUNT` of `faults`. */
export function createFailure(faults: Fault[]): { ok: false; faults: Fault[] } {
  if (faults.length <= MAX_FAULT_COUNT) return { ok: false, faults };
  return { ok: false, faults: [...faults.slice(0, MAX_FAULT_COUNT), createFault('', 'too_many_faults')] };
}

/** Returns a short JSON-like form of untrusted input, without control or invisible characters. */
export function formatValue(value: unknown): string {
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? '[…]' : '{…}';
  if (typeof value === 'number' || typeof value === 'boolean' || value === null) return String(value);
  if (typeof value !== 'string') return typeof value;
  const printable = value
    .slice(0, MAX_QUOTED_LENGTH)
    .replace(/(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu, '\ufffd');
  return `"${printable}${value.length > MAX_QUOTED_LENGTH ? '…' : ''}"`;
}

/** Returns the path of the field or list item `key` within `parent`. */
export function joinPath(parent: string, key: string | number): string {
  if (typeof key === 'number') return `${parent}[${key}]`;
  if (key.length > MAX_QUOTED_LENGTH || !/^\w+$/.test(key)) return `${parent}[${formatValue(key)}]`;
  return parent ? `${parent}.${key}` : key;
}
