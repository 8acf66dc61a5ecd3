// The rules of a race that has started. Seats are indexes: who occupies them is the match engine's concern.
import { type Feedback, MAX_GUESSES, PEGS, type Row, score } from './code.ts';

export const MODES = ['sprint', 'steady'] as const;
export type Mode = (typeof MODES)[number];

export const ENDINGS = ['cracked', 'exhausted', 'resigned', 'timeout', 'cancelled', 'abandoned'] as const;
export type Ending = (typeof ENDINGS)[number];

export const COUNTDOWN_MS = 3_000;
export const SPRINT_MS = 5 * 60_000;
const STEADY_TIMEOUT_MS = 10 * 60_000;

export interface Board {
  rows: Row[];
  lastGuessAt?: number;
}

/** Plain JSON, never mutated. */
export interface Race {
  mode: Mode;
  secret: string;
  startedAt: number;
  /** False in a solo game, and in a race that its host closes. */
  hasClock: boolean;
  /** One for each seat. */
  boards: Board[];
  /** The earliest deadline has passed. */
  isTimedOut?: boolean;
}

export interface Outcome {
  ending: Extract<Ending, 'cracked' | 'exhausted' | 'timeout'>;
  /** Undefined for a draw, and for a solo game that was lost. */
  winnerSeat?: number;
}

export function createRace(settings: Omit<Race, 'boards' | 'isTimedOut'>, seatCount: number): Race {
  return { ...settings, boards: Array.from({ length: seatCount }, () => ({ rows: [] })) };
}

export function hasCracked(feedback: readonly Feedback[]): boolean {
  return feedback.at(-1)?.exact === PEGS;
}

export function hasFinished(feedback: readonly Feedback[]): boolean {
  return hasCracked(feedback) || feedback.length >= MAX_GUESSES;
}

export function getRows({ boards }: Race, seat: number): Row[] {
  return boards[seat]?.rows ?? [];
}

/** `guess` is a result of `parseGuess`. */
export function playGuess(race: Race, seat: number, guess: string, now: number): Race {
  const rows = [...getRows(race, seat), { guess, ...score(race.secret, guess) }];
  return { ...race, boards: race.boards.with(seat, { rows, lastGuessAt: now }) };
}

/** Returns the outcome as soon as no further guess can change it. */
export function getOutcome(race: Race): Outcome | undefined {
  const { mode, boards } = race;
  const seats = [...boards.keys()];
  const isUnbeatable = (seat: number): boolean =>
    mode === 'sprint' ||
    seats.every((other) => other === seat || getMinGuessCount(race, other) > getMinGuessCount(race, seat));
  const winnerSeat = seats.find((seat) => hasCracked(getRows(race, seat)) && isUnbeatable(seat));
  if (winnerSeat !== undefined) return { ending: 'cracked', winnerSeat };
  if (boards.every(({ rows }) => hasFinished(rows))) {
    return { ending: boards.some(({ rows }) => hasCracked(rows)) ? 'cracked' : 'exhausted' };
  }
  if (!race.isTimedOut) return undefined;
  // Equal deadlines, as in every sprint, give a draw.
  return { ending: 'timeout', winnerSeat: seats.find((seat) => getSeatDeadline(race, seat) !== getDeadline(race)) };
}

/** Returns the earliest deadline of any seat. */
export function getDeadline(race: Race): number | undefined {
  const deadlines = [...race.boards.keys()].flatMap((seat) => getSeatDeadline(race, seat) ?? []);
  return deadlines.length > 0 ? Math.min(...deadlines) : undefined;
}

/** A steady deadline reveals when its seat last guessed, so others see it only once one seat has finished. */
export function getVisibleDeadline(race: Race, seat: number, viewerSeat: number | undefined): number | undefined {
  const isVisible = race.mode === 'sprint' || viewerSeat === seat || race.boards.some(({ rows }) => hasFinished(rows));
  return isVisible ? getSeatDeadline(race, seat) : undefined;
}

/**
 * Returns the number of a seat's rows whose feedback a viewer may see during play. Feedback is information about the
 * secret, and waiting is free in a steady race, so there a row is hidden until the opponent has played it or finished.
 */
export function countVisibleRows(race: Race, seat: number, viewerSeat: number | undefined): number {
  const rowCount = getRows(race, seat).length;
  if (race.mode === 'sprint' || viewerSeat === seat) return rowCount;
  return Math.min(rowCount, ...race.boards.flatMap(({ rows }) => (hasFinished(rows) ? [] : rows.length)));
}

function getSeatDeadline(race: Race, seat: number): number | undefined {
  if (!race.hasClock) return undefined;
  if (race.mode === 'sprint') return race.startedAt + SPRINT_MS;
  if (hasFinished(getRows(race, seat))) return undefined;
  return (race.boards[seat]?.lastGuessAt ?? race.startedAt) + STEADY_TIMEOUT_MS;
}

/** Returns the number of guesses in which `seat` has cracked the code, or else the fewest in which it still could. */
function getMinGuessCount(race: Race, seat: number): number {
  const rows = getRows(race, seat);
  return rows.length + (hasCracked(rows) ? 0 : 1);
}
