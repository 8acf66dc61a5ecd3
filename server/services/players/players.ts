// The players' own records, as games use them.

import type { Subject } from '../../../shared/engine/codes.ts';
import { PLAYER_REASONS } from '../../../shared/engine/reasons.ts';
import { createRefusal } from '../../../shared/engine/refusal.ts';
import type { Participation } from '../../engine/registry/stored-games.ts';
import type { Database } from '../../engine/transactions/database.ts';
import {
  addEarlierName,
  applyDisplayProfile,
  getEntryKey,
  getPlayerPartition,
  PROFILE,
  type Profile,
  readProfile,
  saveEntry,
} from './dao.ts';

/**
 * Records that a game is about to store this player's id, and saves the name and description that they gave it.
 * It must finish before the game's own commit, so that forgetting finds the game even after a crash between the two.
 * It writes only what is new, and may be called from within the game's transaction.
 */
export async function addGame(
  db: Database,
  playerId: string,
  subject: Subject,
  participation: Omit<Participation, 'playerId' | 'at'> = {},
): Promise<void> {
  await db.transact(getPlayerPartition(playerId), async (tx, now) => {
    const [stored = { at: 0 }, entry] = await tx.get(PROFILE, getEntryKey(subject));
    let profile = applyDisplayProfile(rejectIfBeingDeleted(stored), participation);
    if (!entry || (participation.owns && !entry.owns))
      profile = saveEntry(tx, profile, subject, { ...entry, ...participation }, now.wall);
    if (profile !== stored) tx.put(PROFILE, { ...profile, at: now.wall });
  });
}

/** As `addGame`, for a name that must not follow the player into public play. Operators can still search for it. */
export async function addPrivateGame(db: Database, playerId: string, subject: Subject, name?: string): Promise<void> {
  await db.transact(getPlayerPartition(playerId), async (tx, now) => {
    const [stored = { at: 0 }, entry] = await tx.get(PROFILE, getEntryKey(subject));
    const profile = addEarlierName(rejectIfBeingDeleted(stored), name);
    tx.put(PROFILE, { ...(entry ? profile : saveEntry(tx, profile, subject, {}, now.wall)), at: now.wall });
  });
}

/**
 * As `addGame`, for a result receiver. Returns false, and writes nothing, if the player has been forgotten since the
 * result: the receiver must then store nothing about them.
 */
export async function addGameIfPlayerExists(db: Database, playerId: string, subject: Subject): Promise<boolean> {
  if (!playerId) return false;
  const { value } = await db.transact(getPlayerPartition(playerId), async (tx, now) => {
    const [profile, entry] = await tx.get(PROFILE, getEntryKey(subject));
    if (!profile || profile.forgetting) return false;
    if (!entry) tx.put(PROFILE, { ...saveEntry(tx, profile, subject, {}, now.wall), at: now.wall });
    return true;
  });
  return value;
}

/** Saves a name and description for the player's next games, on any device. */
export async function renamePlayer(
  db: Database,
  playerId: string,
  displayProfile: Pick<Profile, 'name' | 'description'>,
): Promise<void> {
  await db.transact(getPlayerPartition(playerId), async (tx, now) => {
    const [stored = { at: 0 }] = await tx.get(PROFILE);
    const profile = applyDisplayProfile(rejectIfBeingDeleted(stored), displayProfile);
    if (profile !== stored) tx.put(PROFILE, { ...profile, at: now.wall });
  });
}

/** Returns false for a player who has no profile or is being deleted. */
export async function playerExists(db: Database, playerId: string): Promise<boolean> {
  const profile = await readProfile(db, playerId);
  return profile !== undefined && !profile.forgetting;
}

function rejectIfBeingDeleted(profile: Profile): Profile {
  if (profile.forgetting) throw createRefusal(PLAYER_REASONS, 'player_being_deleted');
  return profile;
}
