import * as v from 'valibot';
import { createFault, type Fault, formatValue, joinPath } from './fault.ts';

/** The output of each valid field, and a fault for every other. */
export interface Fields<Entries extends v.ObjectEntries> {
  values: { [Name in keyof Entries]?: v.InferOutput<Entries[Name]> };
  faults: Fault[];
}

const MAX_UNKNOWN_FIELDS = 10;
const MAX_EDIT_DISTANCE = 2;

/**
 * Parses the object at `path` field by field, with the schemas of schema.ts. Valibot's `strictObject` stops at the first
 * unknown field and returns no values once one is invalid, so it would report faults one at a time.
 */
export function readFields<Entries extends v.ObjectEntries>(
  entries: Entries,
  input: unknown,
  path: string,
): Fields<Entries> {
  const names = Object.keys(entries);
  const fields = names.join(', ');
  if (typeof input !== 'object' || input === null || Array.isArray(input)) {
    return { values: {}, faults: [createFault(path, 'expected_object', { found: formatValue(input), fields })] };
  }
  const inputNames = Object.keys(input);
  const absentNames = names.filter((name) => !inputNames.includes(name));
  const unknownNames = inputNames.filter((name) => !names.includes(name)).slice(0, MAX_UNKNOWN_FIELDS);
  const suggestions = unknownNames.map((unknown) => absentNames.find((name) => isMisspelling(unknown, name)));
  const faults = unknownNames.map((unknown, index) => {
    const [fieldPath, found, field] = [joinPath(path, unknown), formatValue(unknown), suggestions[index]];
    return field
      ? createFault(fieldPath, 'field_misspelt', { found, field })
      : createFault(fieldPath, 'field_unknown', { found, fields });
  });
  const values: Record<string, unknown> = {};
  for (const [field, schema] of Object.entries(entries)) {
    const fieldPath = joinPath(path, field);
    const value: unknown = Reflect.get(input, field);
    const result = v.safeParse(schema, value, { abortPipeEarly: true });
    if (result.success) values[field] = result.output;
    else if (value !== undefined) faults.push(...result.issues.map((issue) => toFault(issue, fieldPath)));
    else if (!suggestions.includes(field)) faults.push(createFault(fieldPath, 'field_missing', { field }));
  }
  return { values: values as Fields<Entries>['values'], faults };
}

function toFault(issue: v.BaseIssue<unknown>, path: string): Fault {
  const index = issue.path?.[0]?.key;
  return { ...(issue.input as Fault), place: typeof index === 'number' ? joinPath(path, index) : path };
}

function isMisspelling(input: string, name: string): boolean {
  return isWithinEditDistance(input.toLowerCase(), name, Math.min(MAX_EDIT_DISTANCE, Math.floor(name.length / 2)));
}

/** Returns whether the Levenshtein distance of `a` and `b` is at most `maxDistance`. */
function isWithinEditDistance(a: string, b: string, maxDistance: number): boolean {
  if (Math.abs(a.length - b.length) > maxDistance) return false;
  if (a === '' || b === '') return true;
  const [restOfA, restOfB] = [a.slice(1), b.slice(1)];
  if (a[0] === b[0]) return isWithinEditDistance(restOfA, restOfB, maxDistance);
  return (
    isWithinEditDistance(restOfA, restOfB, maxDistance - 1) ||
    isWithinEditDistance(restOfA, b, maxDistance - 1) ||
    isWithinEditDistance(a, restOfB, maxDistance - 1)
  );
}
