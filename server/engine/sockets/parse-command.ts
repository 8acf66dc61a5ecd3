import * as v from 'valibot';
import { MAX_PAYLOAD_DEPTH, MAX_PAYLOAD_LENGTH } from '../../../shared/engine/bounds.ts';
import type { Subject } from '../../../shared/engine/codes.ts';
import { CLIENT_REASONS, COMMAND_REASONS } from '../../../shared/engine/reasons.ts';
import { createRefusal } from '../../../shared/engine/refusal.ts';
import type { CommandEntry, Registry } from '../registry/registry.ts';
import { createValidationRefusal, type ValidationIssue } from '../registry/validation.ts';

export interface Command {
  entry: CommandEntry;
  payload: object;
  subject: Subject | undefined;
  /** About the length of the payload's JSON, and never more. */
  length: number;
  /** Whether it is a `look` with `spectate`, which runs and subscribes without the sender's identity. */
  isSpectating: boolean;
}

/** No refusal quotes what was sent, which could be of any size or depth. */
export function parseCommand(registry: Registry, name: unknown, sent: unknown = {}): Command {
  const entry = registry.getCommand(name);
  if (!entry) throw createRefusal(COMMAND_REASONS, 'unknown_command', { commands: registry.commandNames.join(', ') });
  if (typeof sent !== 'object' || sent === null || Array.isArray(sent))
    throw createRefusal(COMMAND_REASONS, 'payload_not_object');
  const length = measure(sent, 1);
  if (length > MAX_PAYLOAD_LENGTH) throw createRefusal(CLIENT_REASONS, 'payload_too_long', { max: MAX_PAYLOAD_LENGTH });
  const result = v.safeParse(entry.schema, sent, { abortPipeEarly: true });
  if (!result.success) throw createValidationRefusal(result.issues.map(describeIssue));
  const isSpectating = 'spectate' in sent && sent.spectate === true && entry.name.endsWith('.look');
  return { entry, payload: result.output, subject: entry.subjectOf(result.output), length, isSpectating };
}

function measure(value: unknown, depth: number): number {
  if (typeof value === 'string') return value.length + 2;
  if (typeof value !== 'object' || value === null) return 1;
  if (depth > MAX_PAYLOAD_DEPTH) throw createRefusal(COMMAND_REASONS, 'payload_too_deep', { max: MAX_PAYLOAD_DEPTH });
  if (ArrayBuffer.isView(value)) throw createRefusal(COMMAND_REASONS, 'payload_not_json');
  let length = 2;
  if (Array.isArray(value)) for (const item of value) length += measure(item, depth + 1);
  else for (const key in value) length += key.length + measure(value[key as keyof object], depth + 1);
  return length;
}

/** A schema's message begins with "It", which is replaced by the field's name. */
function describeIssue(issue: v.BaseIssue<unknown>): ValidationIssue {
  const field = v.getDotPath(issue) ?? '';
  const message = issue.type === 'object' ? `"${field}" is missing.` : issue.message.replace(/^It\b/, `"${field}"`);
  return { field, message, input: issue.input };
}
