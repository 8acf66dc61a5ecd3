// What matches tell a ladder. Every function is idempotent.
import type { PlayerRating } from '../../../shared/engine/ladder.ts';
import type { SeatRating } from '../../../shared/engine/match.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Key } from '../../engine/transactions/records.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';
import { addGameIfPlayerExists } from '../players/players.ts';
import {
  getLadderPartition,
  getRatedPlayerKey,
  getReceiptsKey,
  LADDER,
  LIVE_INDEX,
  LIVE_MATCHES,
  type LivePlayers,
  saveRatedPlayer,
} from './dao.ts';
import { INITIAL_RATING, type Rating, toSeatRating, updateRating } from './rating.ts';

/** A result is normally reported again within seconds, in which nobody finishes this many rated matches. */
const RECEIPTS_KEPT = 20;

export interface LadderMatch {
  ladder: string;
  code: string;
  seats: { playerId: string; name: string; bot: boolean }[];
  isRated: boolean;
}

/** By seat. Undefined for a match that is not rated. */
export type SeatRatings = (SeatRating | undefined)[] | undefined;

const getLiveKey = (code: string): Key<LivePlayers> => LIVE_MATCHES + code;

/** Lists a quick match as in play, and returns its players' current ratings. */
export async function reportMatchStart(
  db: Database,
  { ladder, code, seats, isRated }: LadderMatch,
): Promise<SeatRatings> {
  const { value } = await db.transact(getLadderPartition(ladder), async (tx, now) => {
    const ratings = isRated ? (await readRatings(tx, seats)).map(toSeatRating) : undefined;
    const players = seats.map(({ playerId, name, bot }, index) => ({
      playerId,
      name,
      bot,
      rating: ratings?.[index]?.rating,
    }));
    tx.put(getLiveKey(code), players);
    tx.index('set', LIVE_INDEX, code, now.game);
    return ratings;
  });
  return value;
}

/** Takes a quick match off the list of those in play, rates it once, and returns the new ratings. */
export async function reportMatchEnd(db: Database, match: LadderMatch, scores: number[]): Promise<SeatRatings> {
  const { ladder, code, seats } = match;
  const subject = { game: LADDER, code: ladder };
  const canRate =
    match.isRated &&
    (await Promise.all(seats.map(({ playerId }) => addGameIfPlayerExists(db, playerId, subject)))).every(Boolean);
  const { value } = await db.transact(getLadderPartition(ladder), async (tx, now) => {
    await deleteLiveMatch(tx, code);
    const receipts = await tx.get(...seats.map(({ playerId }) => getReceiptsKey(playerId)));
    const stored = receipts.map((list) => list?.find((receipt) => receipt.code === code));
    if (stored.some(Boolean)) {
      return stored.map(
        (receipt) => receipt && { rating: receipt.rating, provisional: receipt.provisional, change: receipt.change },
      );
    }
    return canRate ? rateMatch(tx, match, scores, now.wall) : undefined;
  });
  return value;
}

export async function removeLiveMatch(db: Database, ladder: string, code: string): Promise<void> {
  await db.transact(getLadderPartition(ladder), (tx) => deleteLiveMatch(tx, code));
}

/** Undefined until the player's first rated match. */
export async function readPlayerRating(
  db: Database,
  ladder: string,
  playerId: string,
): Promise<PlayerRating | undefined> {
  const [player] = (await db.read(getLadderPartition(ladder), [getRatedPlayerKey(playerId)])).values;
  return player && { ...toSeatRating(player.rating), games: player.rating.games };
}

async function deleteLiveMatch(tx: Transaction, code: string): Promise<void> {
  if (!(await tx.get(getLiveKey(code)))[0]) return;
  tx.put(getLiveKey(code), undefined);
  tx.index('remove', LIVE_INDEX, code);
}

async function readRatings(tx: Transaction, seats: LadderMatch['seats']): Promise<Rating[]> {
  const players = await tx.get(...seats.map(({ playerId }) => getRatedPlayerKey(playerId)));
  return players.map((player) => player?.rating ?? INITIAL_RATING);
}

async function rateMatch(
  tx: Transaction,
  { code, seats }: LadderMatch,
  scores: number[],
  at: number,
): Promise<SeatRatings> {
  const previous = await readRatings(tx, seats);
  const ratings: SeatRating[] = [];
  for (const [index, { playerId, name }] of seats.entries()) {
    const [own = INITIAL_RATING, opponent = INITIAL_RATING] = [previous[index], previous[1 - index]];
    const outcome = (Math.sign((scores[index] ?? 0) - (scores[1 - index] ?? 0)) + 1) / 2;
    const rating = updateRating(own, opponent, outcome);
    const seatRating = { ...toSeatRating(rating), change: toSeatRating(rating).rating - toSeatRating(own).rating };
    const [receipts = []] = await tx.get(getReceiptsKey(playerId));
    tx.put(getReceiptsKey(playerId), [{ code, ...seatRating }, ...receipts].slice(0, RECEIPTS_KEPT));
    await saveRatedPlayer(tx, playerId, { name, rating, at });
    ratings.push(seatRating);
  }
  return ratings;
}
