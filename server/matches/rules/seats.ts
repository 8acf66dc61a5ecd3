// Taking and leaving seats.
import { nanoid } from 'nanoid';
import { CLAIM_AFTER_MS } from '../../../shared/engine/match.ts';
import { MATCH_REASONS } from '../../../shared/engine/match-reasons.ts';
import { createRefusal } from '../../../shared/engine/refusal.ts';
import type { SeatContext } from '../definition/contexts.ts';
import type { AnyDefinition, MatchSettings } from '../definition/definition.ts';
import { copyJson } from './json.ts';
import { createContext, getForfeitTime } from './match-info.ts';
import { isOnline, setPresence, updateCountdown } from './presence.ts';
import { endMatch, findBot, setState } from './progress.ts';
import {
  type Environment,
  findSeat,
  type Participant,
  type Seat,
  type SeatedRecord,
  type Seating,
  updateSeat,
  updateSeating,
} from './record.ts';
import { updateState, validateFirstState } from './state.ts';

export type SeatingOptions = MatchSettings &
  Pick<Seating, 'origin' | 'pool' | 'ladder' | 'wins' | 'ticket'> & { seed?: string };

/** Returns a waiting match with no seat taken. */
export function createEmptyMatch(environment: Environment, options: SeatingOptions): SeatedRecord {
  const { definition, clockOffset, calendarTime } = environment;
  const { key: _key, bots: _bots, seed = nanoid(), ...fields } = options;
  const seating: Seating = {
    ...fields,
    input: copyJson(options.input, `The input of ${definition.name}`),
    seatCount: validateSeatCount(definition, options.seatCount),
    status: 'waiting',
    seats: [],
    seed,
  };
  return { version: definition.version ?? 1, turns: {}, clockOffset, createdAt: calendarTime, seating };
}

export function validateSeatCount({ seats: { min, max } }: AnyDefinition, seatCount: number = max): number {
  if (Number.isInteger(seatCount) && seatCount >= min && seatCount <= max) return seatCount;
  throw createRefusal(MATCH_REASONS, 'match_seat_count', { min, max });
}

export function hasFreeSeat({ seating: { status, seats, seatCount, moving } }: SeatedRecord): boolean {
  return status === 'waiting' && seats.length < seatCount && !moving;
}

export function requireSeat(record: SeatedRecord, playerId: string): number {
  const seat = findSeat(record, playerId);
  if (seat === undefined) throw createRefusal(MATCH_REASONS, 'match_spectator');
  return seat;
}

/** Gives the participant a free seat, or marks them as back in their own. With neither, it changes nothing. */
export async function takeSeat(
  environment: Environment,
  record: SeatedRecord,
  { playerId, name, bot }: Participant,
): Promise<SeatedRecord> {
  if (findSeat(record, playerId) !== undefined) return setPresence(environment, record, playerId, 'arrived');
  return hasFreeSeat(record)
    ? addSeat(environment, record, { playerId, name, bot, arrivedAt: environment.now })
    : record;
}

export function joinMatch(environment: Environment, record: SeatedRecord, player: Participant): Promise<SeatedRecord> {
  const { ending, origin, invited } = record.seating;
  if (findSeat(record, player.playerId) === undefined) {
    if (ending === 'cancelled') throw createRefusal(MATCH_REASONS, 'match_cancelled');
    const isAllowed = invited?.includes(player.playerId) ?? origin === 'created';
    if (!isAllowed || !hasFreeSeat(record)) throw createRefusal(MATCH_REASONS, 'match_full');
  }
  return takeSeat(environment, record, player);
}

export function addBot(environment: Environment, record: SeatedRecord, botId: string): SeatedRecord {
  const { definition } = environment;
  const bot = findBot(definition, botId);
  if (!bot) {
    throw createRefusal(MATCH_REASONS, 'match_unknown_bot', {
      bots: Object.keys(definition.bots ?? {}).join(', ') || 'none',
    });
  }
  if (!hasFreeSeat(record)) throw createRefusal(MATCH_REASONS, 'match_full');
  let playerId = `bot-${botId}`;
  for (let number = 2; findSeat(record, playerId) !== undefined; number++) playerId = `bot-${botId}-${number}`;
  const name = bot.name ?? botId.charAt(0).toUpperCase() + botId.slice(1);
  return addSeat(environment, record, { playerId, name, bot: true, botId });
}

/** As `addBot`, on the creator's command. A bot that is already seated is not added again, so that it can be resent. */
export function addRequestedBot(
  environment: Environment,
  record: SeatedRecord,
  playerId: string,
  botId: string,
): SeatedRecord {
  requireCreator(record, playerId);
  const { seats, origin } = record.seating;
  if (seats.some((seat) => seat.botId === botId)) return record;
  if (origin !== 'created') throw createRefusal(MATCH_REASONS, 'match_full');
  return addBot(environment, record, botId);
}

/** The creator is the first player who is still seated. */
function requireCreator(record: SeatedRecord, playerId: string): void {
  if (requireSeat(record, playerId) === record.seating.seats.findIndex(({ botId }) => botId === undefined)) return;
  throw createRefusal(MATCH_REASONS, 'match_not_creator');
}

/** Starts with the seats that are online. */
export async function startEarly(
  environment: Environment,
  initial: SeatedRecord,
  playerId: string,
): Promise<SeatedRecord> {
  requireCreator(initial, playerId);
  const record = await setPresence(environment, initial, playerId, 'arrived');
  const { status, ending, startsAt, origin } = record.seating;
  if (ending === 'cancelled') throw createRefusal(MATCH_REASONS, 'match_cancelled');
  if (status !== 'waiting' || startsAt !== undefined) return record;
  // Players who asked for opponents cannot start alone, even in a game that has a solo mode.
  const min = Math.max(environment.definition.seats.min, origin === 'created' ? 1 : 2);
  const seats = record.seating.seats.filter(isOnline);
  if (seats.length < min) throw createRefusal(MATCH_REASONS, 'match_too_few_players', { min });
  return updateCountdown(environment, updateSeating(record, { seats, seatCount: seats.length }));
}

/** Leaves a match that is waiting. It is cancelled unless other players can fill the seat. */
export function cancelSeat(environment: Environment, record: SeatedRecord, index: number): SeatedRecord {
  const { status, seatCount, origin } = record.seating;
  if (status !== 'waiting') return record;
  const seats = record.seating.seats.filter((_, other) => other !== index);
  const canContinue = seatCount > 2 && origin !== 'rematch' && seats.some(({ botId }) => botId === undefined);
  return canContinue
    ? updateCountdown(environment, updateSeating(record, { seats }))
    : cancelMatch(environment, record);
}

export function cancelMatch(environment: Environment, record: SeatedRecord): SeatedRecord {
  return endMatch(environment, updateSeating(record, { startsAt: undefined }), 'cancelled');
}

export async function resignSeat(environment: Environment, record: SeatedRecord, index: number): Promise<SeatedRecord> {
  const { status, startsAt, seatCount } = record.seating;
  if (status === 'playing') return leaveSeats(environment, record, [index], 'resigned');
  // A countdown of two is binding, or a player could choose their opponents at no cost.
  const isBinding = status === 'waiting' && startsAt !== undefined && seatCount === 2;
  if (!isBinding) return cancelSeat(environment, record, index);
  return leaveSeats(environment, await startMatch(environment, record), [index], 'resigned');
}

/** Makes every other seat that has been away for `CLAIM_AFTER_MS` leave. */
export async function claimMatch(
  environment: Environment,
  record: SeatedRecord,
  playerId: string,
): Promise<SeatedRecord> {
  const claimant = requireSeat(record, playerId);
  const { seats, status, ending, host } = record.seating;
  const hasLeft = seats[claimant]?.left;
  if (ending === 'abandoned' && !hasLeft) return record;
  if (host) throw createRefusal(MATCH_REASONS, 'match_hosted');
  if (status === 'over' || hasLeft) throw createRefusal(MATCH_REASONS, 'match_over');
  const absent = [...seats.keys()].filter(
    (index) =>
      index !== claimant && (getForfeitTime(environment.definition, record, index) ?? Infinity) <= environment.now,
  );
  if (absent.length > 0) return leaveSeats(environment, record, absent, 'abandoned');
  throw createRefusal(MATCH_REASONS, 'match_claim_early', { seconds: CLAIM_AFTER_MS / 1000 });
}

/** Runs the definition's `setup`. */
export async function startMatch(
  environment: Environment,
  waiting: SeatedRecord,
  sharedSeed = waiting.seating.seed,
): Promise<SeatedRecord> {
  const { definition, now } = environment;
  const record = updateSeating(waiting, { status: 'playing', startsAt: now });
  const context = createContext(environment, record) as SeatContext;
  const input = copyJson(record.seating.input, `The input of ${definition.name}`);
  const state = await definition.setup({ ...context, seats: context.match.seats, input, sharedSeed });
  return setState(environment, record, validateFirstState(definition, state));
}

function addSeat(environment: Environment, record: SeatedRecord, seat: Seat): SeatedRecord {
  return updateCountdown(environment, updateSeating(record, { seats: [...record.seating.seats, seat] }));
}

async function leaveSeats(
  environment: Environment,
  initial: SeatedRecord,
  indexes: number[],
  ending: 'resigned' | 'abandoned',
): Promise<SeatedRecord> {
  const { definition } = environment;
  let record = initial;
  for (const seat of indexes) {
    if (record.seating.status !== 'playing' || record.seating.seats[seat]?.left) continue;
    record = updateSeat(record, seat, { left: true });
    if (!definition.onLeave) continue;
    const context = { ...createContext(environment, record), seat } as SeatContext;
    const state = await updateState(definition, record.state, (draft) => definition.onLeave?.(draft, context));
    record = setState(environment, record, state);
  }
  const { status, seats } = record.seating;
  const canContinue = definition.onLeave && seats.some(({ botId, left }) => botId === undefined && !left);
  if (status !== 'playing' || canContinue) return record;
  return endMatch(environment, record, ending, { scores: seats.map(({ left }) => (left ? 0 : 1)) });
}
