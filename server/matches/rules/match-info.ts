// What is derived from a match's seating, for contexts and views.
import { CLAIM_AFTER_MS } from '../../../shared/engine/match.ts';
import type { Context, MatchInfo } from '../definition/contexts.ts';
import type { AnyDefinition } from '../definition/definition.ts';
import { type Environment, isPlayer, isSeated, type MatchRecord, type SeatedRecord, type Seating } from './record.ts';

export function createContext(environment: Environment, record: MatchRecord): Context & { match?: MatchInfo } {
  const { definition, now, calendarTime, random } = environment;
  return isSeated(record)
    ? { now, calendarTime, random, match: getMatchInfo(definition, record) }
    : { now, calendarTime, random };
}

export function getMatchInfo(definition: AnyDefinition, record: SeatedRecord): MatchInfo {
  const { status, origin, input, seatCount, scores, ending, startsAt, endedAt, next, host } = record.seating;
  const seats = record.seating.seats.map(({ playerId, name, bot, botId, awaySince, left, rating }, index) => ({
    playerId,
    name,
    bot,
    botId,
    online: awaySince === undefined,
    awaySince,
    forfeitsAt: getForfeitTime(definition, record, index),
    left,
    wins: countWins(record.seating, index),
    rating,
  }));
  return {
    status,
    origin,
    input,
    seats,
    seatCount,
    scores,
    ending,
    startsAt,
    endedAt,
    rated: isRated(record),
    next,
    host,
  };
}

export function isSeatFinished(definition: AnyDefinition, { seating, state }: SeatedRecord, index: number): boolean {
  if (seating.status !== 'playing') return seating.status === 'over';
  // The context of `setup` is built before there is a state.
  return Boolean(seating.seats[index]?.left || (state !== undefined && definition.isFinished?.(state, index)));
}

/** The time from which the match can be claimed against this seat. Undefined if nobody is waiting for it. */
export function getForfeitTime(definition: AnyDefinition, record: SeatedRecord, index: number): number | undefined {
  const { status, seats, startsAt = 0, host } = record.seating;
  const awaySince = seats[index]?.awaySince;
  if (awaySince === undefined || status !== 'playing' || host || seats.length === 1) return undefined;
  return isSeatFinished(definition, record, index) ? undefined : Math.max(awaySince, startsAt) + CLAIM_AFTER_MS;
}

/** Whether the result changes ratings, or will if both players move. */
export function isRated({ seating, turns }: SeatedRecord): boolean {
  const { ladder, seats, status, reported } = seating;
  if (!ladder) return false;
  if (reported === 'end') return seats.some(({ rating }) => rating !== undefined);
  return seats.every((seat, index) => isPlayer(seat) && !seat.bot && (status !== 'over' || index in turns));
}

/** The seat's wins in this match and the ones that it is a rematch of. */
export function countWins({ seats, scores, wins }: Seating, index: number): number {
  const score = scores?.[index] ?? 0;
  const hasWon = score > 0 && scores?.every((other, otherIndex) => otherIndex === index || other < score);
  return (wins?.[seats[index]?.playerId ?? ''] ?? 0) + (hasWon ? 1 : 0);
}
