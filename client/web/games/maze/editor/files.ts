import { nanoid } from 'nanoid';
import * as v from 'valibot';
import { parseMaze } from '../../../../../shared/games/maze/definition.ts';
import type { Fault } from '../../../../../shared/games/maze/fault.ts';
import { readMazeBytes, writeMazeFile } from '../../../../../shared/games/maze/file.ts';
import { MAX_ROOMS, type Maze } from '../../../../../shared/games/maze/maze.ts';
import { MAZE_FIELDS, ROOM_FIELDS } from '../../../../../shared/games/maze/schema.ts';
import { type Draft, toDraft, toMaze } from './draft.ts';
import { DRAFT } from './serialization.ts';

export type OpenResult = { ok: true; draft: Draft } | { ok: false; faults: Fault[] };

const text = v.optional(v.string(), '');
const number = v.optional(v.number());
const doors = v.optional(ROOM_FIELDS.doors, []);
const rooms = v.array(v.object({ ...ROOM_FIELDS, description: text, penalty: number, treasure: number, doors }));

const PARTIAL_MAZE = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ ...MAZE_FIELDS, title: text, description: text, rooms: v.pipe(rooms, v.maxLength(MAX_ROOMS)) }),
  v.check(({ rows, columns, rooms }) => rooms.length === rows * columns),
);

/** An unfinished draft, verbatim. A maze file cannot represent every draft. */
const DRAFT_FILE = v.pipe(v.string(), v.parseJson(), v.strictObject({ draft: DRAFT }));

/** Returns a maze file if `maze` is given, and otherwise a draft file that only the editor opens. */
export function createDraftFile(draft: Draft, maze: Maze | undefined): { name: string; text: string } {
  const words = draft.title.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu);
  const stem = words?.join('-') ?? 'maze';
  if (maze) return { name: `${stem}.json`, text: writeMazeFile(maze) };
  return { name: `${stem}.draft.json`, text: JSON.stringify({ draft }) };
}

export function openFile(bytes: Uint8Array): OpenResult {
  const result = readMazeBytes(bytes);
  if (result.ok) return { ok: true, draft: toDraft(result.maze) };
  const json = new TextDecoder().decode(bytes);
  const saved = v.safeParse(DRAFT_FILE, json);
  if (saved.success) return { ok: true, draft: { ...saved.output.draft, id: nanoid() } };
  const partial = v.safeParse(PARTIAL_MAZE, json);
  const draft = partial.success ? toDraft(partial.output) : undefined;
  if (draft && canFixInEditor(draft, result.faults)) return { ok: true, draft };
  return { ok: false, faults: result.faults };
}

/** A fault that `draft` does not have too, such as an unknown field, marks data that opening would silently drop. */
function canFixInEditor(draft: Draft, faults: Fault[]): boolean {
  const parsed = parseMaze(toMaze(draft));
  const draftFaults = parsed.ok ? [] : parsed.faults;
  return faults.every(
    ({ place, reason }) =>
      reason === 'field_missing' || draftFaults.some((fault) => fault.place === place && fault.reason === reason),
  );
}
