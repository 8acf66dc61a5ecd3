// The part of a view that the engine writes for every game with seats.
import * as v from 'valibot';
import { createTimestampSchema, doc, isBot, playerId } from './fields.ts';

/** How long a player may be away before an opponent can claim the match. */
export const CLAIM_AFTER_MS = 30_000;

export const SeatRating = v.object({
  rating: v.number(),
  provisional: doc('Too few games to be sure of it.', v.boolean()),
  change: doc('How far this match moved the rating. It arrives just after the end.', v.optional(v.number())),
});

export const SeatView = v.object({
  playerId,
  name: v.string(),
  bot: isBot,
  online: doc('Whether they are subscribed to the match, on any server.', v.boolean()),
  forfeitsAt: v.optional(createTimestampSchema('From when `claim` succeeds against this player, who is away')),
  left: doc('They resigned, lost by a claim or were forgotten.', v.optional(v.boolean())),
  wins: doc('The running score of this match and the ones it is a rematch of.', v.number()),
  rating: doc('In a rated match.', v.optional(SeatRating)),
});

export const MatchView = v.object({
  status: doc('A countdown is `waiting`, with `startsAt`.', v.picklist(['waiting', 'playing', 'over'])),
  seat: doc('The viewer’s index in `seats`. A spectator has none.', v.optional(v.number())),
  seats: v.array(SeatView),
  seatCount: doc('It starts when this many seats are taken.', v.number()),
  scores: doc('One for each seat, if it has ended with a result.', v.optional(v.array(v.number()))),
  ending: v.optional(v.picklist(['finished', 'resigned', 'abandoned', 'cancelled', 'timeout'])),
  startsAt: v.optional(createTimestampSchema('When it starts or started')),
  hosted: doc('True if it is part of a party’s round.', v.optional(v.boolean())),
  endsAt: v.optional(createTimestampSchema('When the party that hosts it closes the round')),
  rated: doc('True for a quick match between two people, unless it ends before both have moved.', v.boolean()),
  next: doc(
    'The rematch that a player has asked for. On a cancelled quick match: the match its player was seated in instead.',
    v.optional(v.string()),
  ),
});

/** The answer to `NAME.list`, less its `kind`. */
export const MatchList = v.object({
  matches: doc(
    'The newest matches that anyone may join.',
    v.array(v.object({ code: v.string(), seats: v.array(SeatView), seatCount: v.number() })),
  ),
});

export type SeatRating = v.InferOutput<typeof SeatRating>;
export type SeatView = v.InferOutput<typeof SeatView>;
export type MatchView = v.InferOutput<typeof MatchView>;
export type MatchList = v.InferOutput<typeof MatchList>;
