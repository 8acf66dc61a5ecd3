// The changes that time alone makes: the definition's deadline, and the engine's own for seats.
import { setImmediate } from 'node:timers/promises';
import type { MatchContext } from '../definition/contexts.ts';
import type { AnyDefinition } from '../definition/definition.ts';
import { createContext } from './match-info.ts';
import { isOnline, setPresence } from './presence.ts';
import { setState } from './progress.ts';
import { type Environment, isSeated, type MatchRecord, type SeatedRecord, updateSeating } from './record.ts';
import { cancelMatch, startMatch } from './seats.ts';
import { updateState } from './state.ts';

/** How long a seat counts as online before its subscription appears in the stored presence. */
const ARRIVAL_TIMEOUT_MS = 5000;

/** How long a quick match that has not started keeps the seat of a player who is away. */
const SEAT_TIMEOUT_MS = 10_000;

const MAX_OVERDUE_DEADLINES = 10_000;

/** Several deadlines may share a time, but this many in a row are taken for a loop. */
const MAX_SIMULTANEOUS_DEADLINES = 200;

/** Overdue deadlines yield to the event loop this often. */
const SLICE_MS = 5;

/** The definition's own deadline. */
export function getGameDeadline(
  { name, deadline }: AnyDefinition,
  { state, seating }: MatchRecord,
): number | undefined {
  if (seating && seating.status !== 'playing') return undefined;
  const at = deadline?.at(state) ?? undefined;
  if (at === undefined || Number.isFinite(at)) return at;
  throw new TypeError(`The deadline of ${name} must be a time in milliseconds, or undefined.`);
}

export function getNextDeadline(definition: AnyDefinition, record: MatchRecord): number | undefined {
  let at = getGameDeadline(definition, record) ?? Infinity;
  if (isSeated(record)) {
    const { status, startsAt = Infinity, seats } = record.seating;
    if (status === 'waiting') at = Math.min(startsAt, getSeatTimeout(record));
    for (const { arrivedAt = Infinity } of seats) at = Math.min(at, arrivedAt + ARRIVAL_TIMEOUT_MS);
  }
  return at === Infinity ? undefined : at;
}

/** Runs every deadline up to and including `environment.now`, each as of the time at which it was due. */
export async function runOverdueDeadlines(environment: Environment, initial: MatchRecord): Promise<MatchRecord> {
  const { definition } = environment;
  let record = initial;
  let latestAt = -Infinity;
  let repeatCount = 0;
  let sliceEnd = performance.now() + SLICE_MS;
  for (let count = 0; count < MAX_OVERDUE_DEADLINES && repeatCount < MAX_SIMULTANEOUS_DEADLINES; count++) {
    const at = getNextDeadline(definition, record);
    if (at === undefined || at > environment.now) return record;
    repeatCount = at > latestAt ? 0 : repeatCount + 1;
    latestAt = Math.max(latestAt, at);
    if (performance.now() > sliceEnd) {
      await setImmediate();
      sliceEnd = performance.now() + SLICE_MS;
    }
    record = await runDeadline({ ...environment, now: at }, record);
  }
  throw new TypeError(`The deadline of ${definition.name} never passes: its run must clear it or move it on.`);
}

/** Starts a match whose countdown is over, as that of a game without `countdownMs` is at once. */
export async function startIfDue(environment: Environment, record: MatchRecord): Promise<MatchRecord> {
  if (!isSeated(record)) return record;
  const { status, startsAt = Infinity } = record.seating;
  return status === 'waiting' && startsAt <= environment.now ? startMatch(environment, record) : record;
}

async function runDeadline(environment: Environment, record: MatchRecord): Promise<MatchRecord> {
  const { definition, now, calendarTime } = environment;
  if (isSeated(record)) {
    const { status, seats } = record.seating;
    const absent = seats.find(({ arrivedAt = Infinity }) => arrivedAt + ARRIVAL_TIMEOUT_MS <= now);
    if (absent) return setPresence(environment, record, absent.playerId, { awaySince: now });
    if (status === 'waiting') {
      return getSeatTimeout(record) <= now ? removeAbsentSeats(environment, record) : startMatch(environment, record);
    }
  }
  const context = createContext(environment, record) as MatchContext;
  const state = await updateState(definition, record.state, (draft) => definition.deadline?.run(draft, context));
  const deadlineCount = (record.deadlineCount ?? 0) + 1;
  return setState(environment, { ...record, deadlineCount, movedAt: calendarTime }, state);
}

function getSeatTimeout({ seating: { origin, seats, startsAt } }: SeatedRecord): number {
  if (origin !== 'quick' || startsAt !== undefined || seats.length < 2) return Infinity;
  return Math.min(...seats.map(({ awaySince = Infinity }) => awaySince + SEAT_TIMEOUT_MS));
}

function removeAbsentSeats(environment: Environment, record: SeatedRecord): SeatedRecord {
  const seats = record.seating.seats.filter(isOnline);
  return seats.length > 0 ? updateSeating(record, { seats }) : cancelMatch(environment, record);
}
