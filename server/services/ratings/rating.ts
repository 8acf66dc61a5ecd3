import rate from 'glicko2-lite';
import type { SeatRating } from '../../../shared/engine/match.ts';

/** Glicko-2's rating, deviation and volatility, and the number of matches that they are based on. */
export interface Rating {
  rating: number;
  rd: number;
  vol: number;
  games: number;
  /** The deviation has been at most `MAX_ESTABLISHED_RD`. It can grow again, as an unbeaten player's does. */
  established?: boolean;
}

export const INITIAL_RATING: Rating = { rating: 1500, rd: 350, vol: 0.06, games: 0 };

const MAX_ESTABLISHED_RD = 110;

/** `outcome` is 1 for a win, 0.5 for a draw and 0 for a loss. Each match is a rating period of its own. */
export function updateRating(own: Rating, opponent: Rating, outcome: number): Rating {
  const { rating, rd, vol } = rate(own.rating, own.rd, own.vol, [[opponent.rating, opponent.rd, outcome]]);
  return { rating, rd, vol, games: own.games + 1, established: own.established || rd <= MAX_ESTABLISHED_RD };
}

export function toSeatRating({ rating, established }: Rating): SeatRating {
  return { rating: Math.round(rating), provisional: !established };
}
