// The maze's exports for a game that hosts mazes. A host imports nothing else from this directory.

import type { Memory } from '../../../shared/games/maze/memory.ts';
import type { Key } from '../../engine/transactions/records.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';
import type { Hosting } from '../../services/hosting.ts';
import { erasePlayer, getPlayer, isStepEvent, rankPlayer, writeMaze } from './dao.ts';
import { MazeKeys, type Plan } from './keys.ts';
import { decodeTrail } from './player.ts';
import { decodePlayer, type PlayerRecord } from './player-record.ts';

export { parseAuthoredPlan } from './authoring.ts';
export { isStepEvent as isMazeStep } from './dao.ts';
export type { Plan } from './keys.ts';
export { generatePlan } from './plans.ts';

/** Creates a maze that ranks by points. `authorId` may see its plan. */
export function createHostedMaze(tx: Transaction, code: string, hosting: Hosting, plan: Plan, authorId?: string): void {
  writeMaze(tx, new MazeKeys(code, hosting), plan, { scoring: 'points', authorId });
}

export function getHostedPlanKey(code: string, hosting: Hosting): Key<Plan> {
  return new MazeKeys(code, hosting).plan;
}

/** The record exists once the player has entered the maze. */
export function getHostedPlayerKey(code: string, hosting: Hosting, playerId: string): Key<unknown> {
  return new MazeKeys(code, hosting).getPlayerKey(playerId);
}

/** Removes a player's result from the maze's board, or restores it. Call it once for each removal and readmission. */
export async function setRanked(
  tx: Transaction,
  code: string,
  hosting: Hosting,
  playerId: string,
  isRanked: boolean,
): Promise<void> {
  const keys = new MazeKeys(code, hosting);
  const player = await getPlayer(tx, keys, playerId);
  if (player) rankPlayer(tx, keys, playerId, isRanked ? {} : player.best, isRanked ? player.best : {});
}

/** Erases a player from the maze. A result that `setRanked` removed must be restored first. */
export function forgetHostedPlayer(tx: Transaction, code: string, hosting: Hosting, playerId: string): Promise<void> {
  return erasePlayer(tx, new MazeKeys(code, hosting), playerId);
}

/** Erases the maze's rooms and its author, after which it is `not_found`. `forgetHostedPlayer` still works. */
export function eraseHostedPlan(tx: Transaction, code: string, hosting: Hosting): void {
  const keys = new MazeKeys(code, hosting);
  tx.put(keys.record, undefined);
  tx.put(keys.plan, undefined);
}

/** Whether `event` belongs to a commit that called `saveResults`. */
export function isMazeResult(event: unknown): boolean {
  return isStepEvent(event) && event.result !== undefined;
}

/** Converts the record at `getHostedPlayerKey` to the input of a review. */
export function decodeHostedRun(record: unknown): { memory: Memory; trails: number[][] } {
  const player = decodePlayer(record as PlayerRecord);
  return { memory: player.memory, trails: player.trails?.map(decodeTrail) ?? [] };
}
