// Reads and writes a maze's records, and keeps its indexes consistent with them.

import { LEAGUES } from '../../../shared/engine/league.ts';
import type { RoomSet } from '../../../shared/games/maze/room-set.ts';
import type { Run } from '../../../shared/games/maze/run.ts';
import type { Result } from '../../../shared/games/maze/snapshot.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';
import { buildResult, toScore } from './board.ts';
import type { MazeKeys, MazeRecord, Plan } from './keys.ts';
import { type DisplayProfile, getBestRun, getBoardLeague, type Player } from './player.ts';
import { decodePlayer, encodePlayer } from './player-record.ts';
import { getVisibleRooms } from './visibility.ts';

export const VICTORIES_MEMBER = 'victories';

/** The event of a commit in which a player enters, moves, takes a hint or leaves. */
export interface StepEvent {
  type: 'step';
  maze: string;
  playerId: string;
  run?: Run;
  /** Omitted when every projection already has this player. */
  profile?: DisplayProfile & { lives: number };
  /** Where points count: the rooms in which this player may see others. */
  visibleRooms?: RoomSet;
  /** The player's board row, if this step changed it. */
  result?: Result;
  /** Whether the player had no row before. */
  isFirstResult?: boolean;
}

export function isStepEvent(event: unknown): event is StepEvent {
  return (event as Partial<StepEvent> | undefined)?.type === 'step';
}

/** The index of last steps has a resolution of one minute, so that most moves do not write it. */
export function getMinute(time: number): number {
  return Math.floor(time / 60_000);
}

export function writeMaze(tx: Transaction, keys: MazeKeys, plan: Plan, record: Omit<MazeRecord, 'planId'>): void {
  tx.put(keys.plan, plan);
  tx.put(keys.record, { ...record, planId: plan.id });
}

export async function readPlayer(db: Database, keys: MazeKeys, playerId: string): Promise<Player | undefined> {
  return decodePlayer((await db.read(keys.partition, [keys.getPlayerKey(playerId)])).values[0]);
}

export async function getPlayer(tx: Transaction, keys: MazeKeys, playerId: string): Promise<Player | undefined> {
  return decodePlayer((await tx.get(keys.getPlayerKey(playerId)))[0]);
}

export function putPlayer(tx: Transaction, keys: MazeKeys, playerId: string, player: Player): void {
  tx.put(keys.getPlayerKey(playerId), encodePlayer(player));
}

/** `publicProfile` is the player's public profile, which a hosted maze does not store in `after`. */
export function saveStep(
  tx: Transaction,
  keys: MazeKeys,
  playerId: string,
  before: Player,
  after: Player,
  publicProfile: DisplayProfile = after,
): void {
  const { run, bot, lives } = after;
  putPlayer(tx, keys, playerId, after);
  if (run && run.kind !== 'room') {
    tx.index('add', keys.endings, run.kind === 'death' ? String(run.position) : VICTORIES_MEMBER, 1);
    tx.index('set', keys.recentEndings, playerId, after.at);
  }
  const isNewMinute = getMinute(after.at) !== getMinute(before.at);
  if (isNewMinute) tx.index('set', keys.lastSteps, playerId, getMinute(after.at));

  const mayBeUnknown = isNewMinute || before.run?.kind !== 'room' || bot !== before.bot;
  const profile = mayBeUnknown
    ? { name: publicProfile.name, description: publicProfile.description, bot, lives }
    : undefined;
  const visibleRooms = after.enteredAt === undefined ? undefined : getVisibleRooms(after);
  const step: StepEvent = { type: 'step', maze: keys.code, playerId, run, profile, visibleRooms };
  const best = after.best === before.best ? undefined : getBestRun(after);
  if (best) {
    rankPlayer(tx, keys, playerId, before.best, after.best);
    step.result = buildResult(playerId, { ...best, name: publicProfile.name });
    step.isFirstResult = !before.best[getBoardLeague(after)];
  }
  tx.publish(step);
}

/** Updates both leaderboards from the player's best runs `before` to those `after`. */
export function rankPlayer(
  tx: Transaction,
  keys: MazeKeys,
  playerId: string,
  before: Player['best'],
  after: Player['best'],
): void {
  for (const league of LEAGUES) {
    const [previous, next] = [before[league], after[league]];
    if (next !== previous)
      keys.getBoard(league).update(tx, playerId, previous && toScore(previous), next && toScore(next));
  }
}

/** The player's deaths and victories remain in the maze's anonymous counts. */
export async function erasePlayer(tx: Transaction, keys: MazeKeys, playerId: string): Promise<void> {
  const player = await getPlayer(tx, keys, playerId);
  if (!player) return;
  tx.put(keys.getPlayerKey(playerId), undefined);
  rankPlayer(tx, keys, playerId, player.best, {});
  for (const index of [keys.lastSteps, keys.recentEndings]) tx.index('remove', index, playerId);
}
