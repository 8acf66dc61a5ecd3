// Which seats are online, and the countdown that depends on it.
import type { MatchContext } from '../definition/contexts.ts';
import { createContext } from './match-info.ts';
import { setState } from './progress.ts';
import { type Environment, findSeat, type Seat, type SeatedRecord, updateSeat, updateSeating } from './record.ts';
import { updateState } from './state.ts';

/** `arrived`: the player has sent a command, and their subscription will be stored a moment later. */
type SeatPresence = 'online' | 'arrived' | { awaySince: number };

export async function setPresence(
  environment: Environment,
  previous: SeatedRecord,
  playerId: string,
  presence: SeatPresence,
): Promise<SeatedRecord> {
  const index = findSeat(previous, playerId) ?? -1;
  const seat = previous.seating.seats[index];
  if (!seat || (presence === 'arrived' && seat.awaySince === undefined)) return previous;
  const awaySince = typeof presence === 'object' ? presence.awaySince : undefined;
  const arrivedAt = presence === 'arrived' ? environment.now : undefined;
  if (seat.awaySince === awaySince && seat.arrivedAt === arrivedAt) return previous;

  const record = updateCountdown(environment, updateSeat(previous, index, { awaySince, arrivedAt }));
  const { definition } = environment;
  if (!definition.onPresence || record.seating.status !== 'playing' || seat.awaySince === awaySince) return record;
  const context = createContext(environment, record) as MatchContext;
  const state = await updateState(definition, record.state, (draft) => definition.onPresence?.(draft, context));
  return setState(environment, record, state);
}

/** Applies the stored subscriptions. `leftAt` is by player id, on the game's clock. */
export async function applyPresence(
  environment: Environment,
  initial: SeatedRecord,
  onlineIds: ReadonlySet<string>,
  getLeftAt: (playerId: string) => number | undefined,
): Promise<SeatedRecord> {
  let record = initial;
  // Departures come first, so that two players who just miss each other start no countdown.
  for (const { playerId, arrivedAt, awaySince } of initial.seating.seats) {
    const leftAt = getLeftAt(playerId);
    if (leftAt === undefined || leftAt < (arrivedAt ?? awaySince ?? -Infinity)) continue;
    record = await setPresence(environment, record, playerId, { awaySince: leftAt });
  }
  for (const { playerId } of initial.seating.seats) {
    if (onlineIds.has(playerId)) record = await setPresence(environment, record, playerId, 'online');
  }
  return record;
}

/** Starts the countdown once every seat is taken and online, and stops it if a player leaves another waiting. */
export function updateCountdown({ definition, now }: Environment, record: SeatedRecord): SeatedRecord {
  const { status, seats, seatCount, startsAt } = record.seating;
  if (status !== 'waiting') return record;
  const isFull = seats.length === seatCount;
  if (startsAt === undefined) {
    const countdownMs = seatCount > 1 ? (definition.countdownMs ?? 0) : 0;
    return isFull && seats.every(isOnline) ? updateSeating(record, { startsAt: now + countdownMs }) : record;
  }
  const isShared = seats.filter(({ botId }) => botId === undefined).length > 1;
  const isInterrupted = !isFull || (isShared && seats.some(({ awaySince = Infinity }) => awaySince < startsAt));
  return isInterrupted ? updateSeating(record, { startsAt: undefined, wasInterrupted: true }) : record;
}

export function isOnline({ awaySince }: Seat): boolean {
  return awaySince === undefined;
}

/**
 * A connection whose packets are being dropped stays subscribed for some seconds, so a countdown probes its players.
 * It does so once, so that a very slow network can still play, and skips programs, which may be busy.
 */
export function listPlayersToProbe({ seating }: SeatedRecord): string[] | undefined {
  const { status, startsAt, wasInterrupted, seats } = seating;
  const isShared = seats.filter(({ botId }) => botId === undefined).length > 1;
  if (status !== 'waiting' || startsAt === undefined || wasInterrupted || !isShared) return undefined;
  return seats.flatMap(({ playerId, bot }) => (bot ? [] : playerId));
}
