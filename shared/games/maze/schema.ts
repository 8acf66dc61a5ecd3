import * as v from 'valibot';
import { parseText, type TextLimit } from '../../engine/text.ts';
import { DIRECTIONS, parseDirection } from './direction.ts';
import { createFault, type Fault, formatValue } from './fault.ts';
import { MAX_ROOMS, REGIONS } from './maze.ts';

export const MAZE_TITLE_LIMIT: TextLimit = { field: 'title', required: true, characters: 60, bytes: 2048 };
export const MAZE_TEXT_LIMIT: TextLimit = { field: 'description', required: false, characters: 500, bytes: 16_384 };
export const MAX_PENALTY = 100;
export const MAX_TREASURE = 1_000_000;
/** A door may be listed more than once. */
const MAX_DOOR_LIST_LENGTH = 16;

/** Returns a schema whose issue has the fault from `parse` as its `input`. `readFields` sets the fault's `place`. */
function createSchema<Value>(
  parse: (input: unknown, found: string) => { value: Value } | Fault,
): v.GenericSchema<unknown, Value> {
  return v.pipe(
    v.unknown(),
    v.rawTransform(({ dataset, addIssue, NEVER }) => {
      const result = parse(dataset.value, formatValue(dataset.value));
      if ('value' in result) return result.value;
      addIssue({ message: result.message, input: result });
      return NEVER;
    }),
  );
}

function createIntegerSchema(range?: { min: number; max: number }): v.GenericSchema<unknown, number> {
  return createSchema((input, found) => {
    const { min = -Infinity, max = Infinity } = range ?? {};
    // Adding 0 normalises -0, which JSON parses but does not write.
    if (typeof input === 'number' && Number.isSafeInteger(input) && input >= min && input <= max)
      return { value: input + 0 };
    return range
      ? createFault('', 'expected_range', { found, min, max })
      : createFault('', 'expected_integer', { found });
  });
}

function createTextSchema(limit: TextLimit): v.GenericSchema<unknown, string> {
  const { field, characters: max } = limit;
  return createSchema((input, found) => {
    if (typeof input !== 'string') return createFault('', 'expected_text', { found });
    const parsed = parseText(input, limit);
    if (parsed.ok) return { value: parsed.text };
    return parsed.refusal.reason === 'text_empty'
      ? createFault('', 'text_empty', { field })
      : createFault('', 'text_too_long', { field, max });
  });
}

const flag = createSchema((input, found) =>
  typeof input === 'boolean' ? { value: input } : createFault('', 'expected_boolean', { found }),
);

const region = createSchema((input, found) => {
  const value = REGIONS.find((name) => typeof input === 'string' && name === input.trim().toLowerCase());
  return value ? { value } : createFault('', 'expected_region', { found });
});

const door = createSchema((input, found) => {
  const value = typeof input === 'string' && parseDirection(input);
  return value ? { value } : createFault('', 'expected_direction', { found });
});

const doors = v.pipe(
  createSchema<unknown[]>((input, found) => {
    if (!Array.isArray(input)) return createFault('', 'expected_doors', { found });
    return input.length > MAX_DOOR_LIST_LENGTH ? createFault('', 'too_many_doors') : { value: input };
  }),
  v.array(door),
  v.transform((listed) => DIRECTIONS.filter((direction) => listed.includes(direction))),
);

export const MAZE_FIELDS = {
  title: createTextSchema(MAZE_TITLE_LIMIT),
  description: v.optional(createTextSchema(MAZE_TEXT_LIMIT), ''),
  rows: createIntegerSchema({ min: 1, max: MAX_ROOMS }),
  columns: createIntegerSchema({ min: 1, max: MAX_ROOMS }),
  clues: v.optional(flag),
  rooms: createSchema<unknown[]>((input, found) => {
    if (!Array.isArray(input)) return createFault('', 'expected_rooms', { found });
    return input.length > MAX_ROOMS
      ? createFault('', 'too_many_rooms', { count: input.length, max: MAX_ROOMS })
      : { value: input };
  }),
};

export const ROOM_FIELDS = {
  id: v.optional(createIntegerSchema()),
  description: createTextSchema(MAZE_TEXT_LIMIT),
  penalty: createIntegerSchema({ min: -MAX_PENALTY, max: MAX_PENALTY }),
  doors,
  treasure: v.optional(createIntegerSchema({ min: 0, max: MAX_TREASURE })),
  dark: v.optional(flag),
  region: v.optional(region),
  given: v.optional(flag),
};
