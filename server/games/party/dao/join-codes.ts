// A party's short code. Its partition holds only the party's own code, which cannot be guessed.
import { PARTY_CODE_PREFIX } from '../../../../shared/games/party/codes.ts';
import {
  ALIAS_TARGET,
  deriveCode,
  SEED,
  SHORT_CODE_LENGTH,
  UNPLAYED_TTL_MS,
} from '../../../engine/transactions/create.ts';
import type { Database } from '../../../engine/transactions/database.ts';
import { getPartyPartition, getPhase, type Party } from './party.ts';

/** Returns the join code of the party with `code`. Calling it again returns the same one. */
export async function reserveJoinCode(db: Database, code: string): Promise<string> {
  for (let collisionCount = 0; ; collisionCount++) {
    const joinCode = PARTY_CODE_PREFIX + deriveCode(code, SHORT_CODE_LENGTH, collisionCount);
    const { value: isReserved } = await db.transact(getPartyPartition(joinCode), async (tx) => {
      // `SEED` exists if a party is stored under this short code.
      const [target, seed] = await tx.get(ALIAS_TARGET, SEED);
      if (target ?? seed) return target === code;
      tx.put(ALIAS_TARGET, code);
      return true;
    });
    if (isReserved) return joinCode;
  }
}

export async function releaseJoinCode(db: Database, { joinCode }: Party): Promise<void> {
  if (joinCode) await db.transact(getPartyPartition(joinCode), (tx) => tx.erase());
}

/** Whether the join code works: the party takes new members, and its host has not abandoned it. */
export function isJoinCodeActive(party: Party, wallTime: number): boolean {
  const isRecent = party.open?.endsAt !== undefined || wallTime - party.changedAt < UNPLAYED_TTL_MS;
  return !party.locked && getPhase(party) !== 'over' && isRecent;
}

/** Whether `code` can be a join code. Collisions add characters, but never enough to double its length. */
export function isShortCode(code: string): boolean {
  return code.length <= 2 * SHORT_CODE_LENGTH;
}
