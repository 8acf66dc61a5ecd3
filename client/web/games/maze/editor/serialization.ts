// The stored form of the editor's history.
import * as v from 'valibot';
import { DIRECTIONS } from '../../../../../shared/games/maze/direction.ts';
import { MAX_ROOMS, REGIONS } from '../../../../../shared/games/maze/maze.ts';
import { MAZE_FIELDS, ROOM_FIELDS } from '../../../../../shared/games/maze/schema.ts';
import { createBlankDraft, FIRST_DRAFT_ID } from './draft.ts';
import type { History } from './history.ts';

/** Bounded because the history is written at every keystroke. */
const MAX_STORED_UNDOS = 20;

const index = v.pipe(v.number(), v.integer(), v.minValue(0));
const coordinates = v.object({ row: index, column: index });
const room = v.object({
  id: ROOM_FIELDS.id,
  description: v.string(),
  penalty: v.string(),
  doors: v.array(v.picklist(DIRECTIONS)),
  dark: v.boolean(),
  region: v.optional(v.picklist(REGIONS)),
  given: v.optional(v.boolean()),
});

/** A field that a stored drawing may lack has a default. */
export const DRAFT = v.pipe(
  v.object({
    id: v.optional(v.string(), FIRST_DRAFT_ID),
    title: v.string(),
    description: v.string(),
    rows: MAZE_FIELDS.rows,
    columns: MAZE_FIELDS.columns,
    clues: v.optional(v.boolean(), false),
    rooms: v.record(v.string(), room),
    treasure: v.optional(coordinates),
    worth: v.string(),
    chosen: coordinates,
  }),
  v.check(({ rows, columns, chosen }) => rows * columns <= MAX_ROOMS && chosen.row < rows && chosen.column < columns),
);

const drafts = v.optional(v.array(DRAFT), []);
const HISTORY = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ past: drafts, draft: DRAFT, future: drafts, others: drafts }),
);

export function serializeHistory({ past, draft, future, others }: History): string {
  return JSON.stringify({ past: past.slice(-MAX_STORED_UNDOS), draft, future, others });
}

export function parseHistory(text: string | undefined): History {
  const parsed = v.safeParse(HISTORY, text);
  return parsed.success ? parsed.output : { past: [], draft: createBlankDraft(), future: [], others: [] };
}
