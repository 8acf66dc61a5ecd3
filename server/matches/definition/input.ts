import type { StandardSchemaV1 } from '@standard-schema/spec';
import { createValidationRefusal, type ValidationIssue } from '../../engine/registry/validation.ts';

const MAX_ISSUE_COUNT = 5;

/** Schema libraries quote what was sent, which can be long. */
const MAX_MESSAGE_LENGTH = 200;

/** Returns the schema's output for `fields`, or throws an `invalid` refusal. Without a schema there is no input. */
export async function parseInput(schema: StandardSchemaV1 | undefined, fields: object): Promise<unknown> {
  if (!schema) return undefined;
  const result = await schema['~standard'].validate(fields);
  if (!result.issues) return result.value;
  throw createValidationRefusal(result.issues.slice(0, MAX_ISSUE_COUNT).map(formatIssue));
}

function formatIssue({ message, path = [], input }: StandardSchemaV1.Issue & { input?: unknown }): ValidationIssue {
  const keys = path.map((segment) => String(typeof segment === 'object' ? segment.key : segment));
  const field = keys.join('.').slice(0, MAX_MESSAGE_LENGTH);
  const text = (field ? `"${field}": ${message}` : message).slice(0, MAX_MESSAGE_LENGTH);
  return { field, input, message: /[.!?]$/.test(text) ? text : `${text}.` };
}
