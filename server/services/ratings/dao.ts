// A ladder's partition: each player's rating, the leaderboard, and the quick matches in play.
import { formatSubjectKey } from '../../../shared/engine/codes.ts';
import type { LadderView } from '../../../shared/engine/ladder.ts';
import type { SeatRating } from '../../../shared/engine/match.ts';
import type { Key } from '../../engine/transactions/records.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';
import { Leaderboard, type Score } from '../leaderboards/leaderboard.ts';
import type { Rating } from './rating.ts';

export interface RatedPlayer {
  /** The name in their last rated match. Without one they are not on the leaderboard. */
  name?: string;
  rating: Rating;
  /** The wall time of that match. */
  at: number;
}

/** What one match did to a player's rating. */
export interface Receipt extends SeatRating {
  code: string;
}

export type LivePlayers = LadderView['live'][number]['players'];

export const LADDER = 'ladder';

export const LEADERBOARD = new Leaderboard('ratings');

/** Players whose name an operator has removed. */
export const UNLISTED_INDEX = 'unlisted';

/** Quick matches in play, by the game time of their start. */
export const LIVE_INDEX = 'live';

/** Followed by a player id. */
export const RATED_PLAYERS: Key<RatedPlayer> = 'p/';

/** Followed by a match's code. */
export const LIVE_MATCHES: Key<LivePlayers> = 'live/';

/** Greater than any rating, so that established players rank above provisional ones. */
const ESTABLISHED_BONUS = 100_000;

export function getLadderPartition(ladder: string): string {
  return formatSubjectKey({ game: LADDER, code: ladder });
}

export function getRatedPlayerKey(playerId: string): Key<RatedPlayer> {
  return RATED_PLAYERS + playerId;
}

/** A player's latest receipts, by which a result that is reported again counts once. */
export function getReceiptsKey(playerId: string): Key<Receipt[]> {
  return `receipts/${playerId}`;
}

export function getRatingScore({ rating, established }: Rating): Score {
  return { points: Math.max(0, Math.round(rating)) + (established ? ESTABLISHED_BONUS : 0) };
}

/** An undefined `player` deletes their rating. */
export async function saveRatedPlayer(
  tx: Transaction,
  playerId: string,
  player: RatedPlayer | undefined,
): Promise<void> {
  const [previous] = await tx.get(getRatedPlayerKey(playerId));
  if (!previous && !player) return;
  tx.put(getRatedPlayerKey(playerId), player);
  if (!player) tx.put(getReceiptsKey(playerId), undefined);
  LEADERBOARD.update(tx, playerId, getListedScore(previous), getListedScore(player));
  tx.index(player && player.name === undefined ? 'set' : 'remove', UNLISTED_INDEX, playerId);
}

function getListedScore(player: RatedPlayer | undefined): Score | undefined {
  return player?.name === undefined ? undefined : getRatingScore(player.rating);
}
