// How a definition's functions get a state and return the next one.
import { isDeepStrictEqual } from 'node:util';
import { MATCH_REASONS } from '../../../shared/engine/match-reasons.ts';
import { createRefusal } from '../../../shared/engine/refusal.ts';
import type { AnyDefinition } from '../definition/definition.ts';
import { copyJson, isPlainObject, listDescendants } from './json.ts';
import type { MatchRecord } from './record.ts';

/** The limit on a game's record as JSON. Every move writes all of it. */
const MAX_RECORD_BYTES = 256_000;

export function copyState({ name }: AnyDefinition, state: unknown): unknown {
  return copyJson(state, `The state of ${name}`);
}

/** Calls `update` on a copy of `state`, which it may change in place, and returns the next state. */
export async function updateState(
  definition: AnyDefinition,
  state: unknown,
  update: (draft: unknown) => unknown,
): Promise<unknown> {
  const draft = copyState(definition, state);
  const returned = await update(draft);
  return copyState(definition, isNextState(definition, returned, draft, state) ? returned : draft);
}

/** False for a return value that is only an arrow function's last expression, as in `(state) => state.total++`. */
function isNextState({ name }: AnyDefinition, returned: unknown, draft: unknown, previous: unknown): boolean {
  if (returned === undefined) return false;
  if (typeof draft !== 'object' || draft === null) return true;
  if (typeof returned !== 'object' || returned === null || Array.isArray(returned) !== Array.isArray(draft))
    return false;
  if (returned === draft || (isPlainObject(draft) && Object.keys(draft).every((key) => key in returned))) return true;
  if ([...listDescendants(draft)].includes(returned)) return false;
  if (isDeepStrictEqual(draft, previous)) return true;
  const wasRemoved = [...listDescendants(previous)].some((value) => isDeepStrictEqual(value, returned));
  if (wasRemoved || isDeepStrictEqual(returned, draft)) return false;
  throw new TypeError(`A function of ${name} changed its state in place and returned a different one. Do only one.`);
}

/** Returns the record with its state in the definition's version. */
export function migrateRecord({ name, version = 1, migrate }: AnyDefinition, record: MatchRecord): MatchRecord {
  if (record.version === version) return record;
  if (record.version > version) {
    throw createRefusal(MATCH_REASONS, 'match_newer_version', { game: name, stored: record.version, known: version });
  }
  if (record.state === undefined) return { ...record, version };
  const state = migrate?.(copyJson(record.state, `The state of ${name}`), record.version);
  if (state === undefined) throw new TypeError(`The migrate of ${name} must return the new state.`);
  return { ...record, version, state };
}

/** Returns the record's JSON, or refuses it as too large. */
export function encodeRecord(record: MatchRecord): string {
  const json = JSON.stringify(record);
  if (Buffer.byteLength(json) <= MAX_RECORD_BYTES) return json;
  throw createRefusal(MATCH_REASONS, 'match_too_large', { kilobytes: MAX_RECORD_BYTES / 1000 });
}

export function validateFirstState(definition: AnyDefinition, state: unknown): unknown {
  if (state === undefined) throw new TypeError(`The setup of ${definition.name} must return the first state.`);
  return copyState(definition, state);
}
