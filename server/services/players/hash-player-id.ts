import { hash } from 'node:crypto';

/** For records that outlast a forgotten player, and so must not hold their id. */
export function hashPlayerId(playerId: string): string {
  return hash('sha256', playerId, 'base64url').slice(0, 16);
}
