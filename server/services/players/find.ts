import { isValidCode } from '../../../shared/engine/codes.ts';
import { mapInBatches } from '../../engine/runtime/batches.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { extractPlayerIds, type Profile, readProfile } from './dao.ts';
import { createNameMatcher } from './name-matcher.ts';

export interface FoundPlayer {
  playerId: string;
  profile: Profile;
}

/** Returns the player whose id is `query`, or else scans for all who have or had that name, latest first. */
export async function findPlayers(db: Database, query: string): Promise<FoundPlayer[]> {
  const matches = createNameMatcher(query);
  const id = query.trim();
  const profileById = isValidCode(id) ? await readProfile(db, id) : undefined;
  if (profileById) return [{ playerId: id, profile: profileById }];
  const found = await mapInBatches(extractPlayerIds(await db.listPartitions()), async (playerId) => {
    const profile = await readProfile(db, playerId);
    const names = [profile?.name, ...(profile?.earlierNames ?? [])];
    return profile && names.some((name) => matches(playerId, name)) ? [{ playerId, profile }] : [];
  });
  return found.flat().sort((a, b) => b.profile.at - a.profile.at);
}
