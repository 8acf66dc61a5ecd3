import type * as v from 'valibot';
import { MATCH_REASONS } from '../../../shared/engine/match-reasons.ts';
import { createRefusal } from '../../../shared/engine/refusal.ts';
import type { Caller } from '../../engine/registry/game.ts';
import { derivePlayerId } from '../../engine/runtime/player-id.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { findSeat, type MatchRecord } from '../rules/record.ts';
import type { FullView, MatchSnapshot } from '../rules/views.ts';
import type { MatchStore } from '../storage/match-store.ts';
import type { MatchLanes } from './lanes.ts';
import type { QuickMatch } from './quick-match.ts';

/** Returns the player's matchmaking pool, or undefined for the public one. Players of different pools never meet. */
export type GetPool = (db: Database, playerId: string) => Promise<string | undefined>;

/** What the commands of one definition share. */
export interface CommandContext {
  store: MatchStore;
  lanes: MatchLanes;
  quickMatch: QuickMatch;
  getPool: GetPool;
  /** The ladder of its quick matches, if they have one. */
  ladder: string | undefined;
}

export interface MatchCommand {
  schema: v.GenericSchema;
  work(caller: Caller, payload: Record<string, unknown>): Promise<object>;
}

/** By the part of its name after the game's. */
export type MatchCommands = Record<string, MatchCommand>;

export function isParticipant(record: MatchRecord, playerId: string): boolean {
  return findSeat(record, playerId) !== undefined || record.seating?.invited?.includes(playerId) === true;
}

/** Refuses a player who may not see the match. */
export async function requireAccess(
  { getPool }: CommandContext,
  { db, playerId, token }: Caller,
  record: MatchRecord,
): Promise<void> {
  const { seating } = record;
  if (!seating || seating.host || isParticipant(record, playerId)) return;
  // A spectator's `playerId` is empty.
  if (seating.private || seating.pool !== (await getPool(db, playerId || derivePlayerId(token))))
    throw createRefusal(MATCH_REASONS, 'match_private');
}

export function buildAnswer({ store }: CommandContext, { db, playerId }: Caller, snapshot: MatchSnapshot): FullView {
  return store.buildView(db, snapshot, playerId);
}
