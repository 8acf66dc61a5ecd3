import { createHash } from 'node:crypto';

/** Precedes the user's id in the token that `authenticateRequest` yields. No token that a client sends can contain it. */
export const USER_ID_SEPARATOR = ':';

/** A player's id is public and their token is secret, so the id is a hash of the token and nothing is stored. */
export function derivePlayerId(token: string): string {
  return createHash('sha256').update(token).digest().toString('base64url', 0, 12);
}
