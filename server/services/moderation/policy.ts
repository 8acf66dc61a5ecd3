import { PLAYER_REASONS } from '../../../shared/engine/reasons.ts';
import { createRefusal } from '../../../shared/engine/refusal.ts';
import type { TextField } from '../../../shared/engine/text.ts';
import { findProfanity } from './profanity/find-profanity.ts';

/** What the operator has chosen about what players may store, and for how long. */
export interface Policy {
  /** Whether players may publish games of their own making. */
  publishing: boolean;
  /** Whether profane names and descriptions are refused. */
  profanityCheck: boolean;
  /** Results older than this many days are deleted. Undefined keeps everything. */
  keepDays?: number;
  /** Whether the server has no public boards, publishing or matching of strangers. */
  groupsOnly?: boolean;
}

export function parsePolicy({
  publishing = true,
  profanityCheck = true,
  keepDays,
  groupsOnly,
}: Partial<Policy>): Policy {
  if (keepDays !== undefined && !(Number.isInteger(keepDays) && keepDays >= 1)) {
    throw new RangeError('keepDays must be a whole number from 1.');
  }
  return { publishing: publishing && !groupsOnly, profanityCheck, keepDays, groupsOnly };
}

/**
 * Throws if `text`, which strangers would see, is profane. The `name` and `description` of every command's payload
 * are checked before its worker runs.
 */
export function rejectProfanity({ profanityCheck }: Policy, field: TextField, text: string | undefined): void {
  const word = text && profanityCheck ? findProfanity(text) : undefined;
  if (word !== undefined) throw createRefusal(PLAYER_REASONS, 'profanity', { field, word });
}
