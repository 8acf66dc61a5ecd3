import { formatSubjectKey } from '../../../shared/engine/codes.ts';
import { countContradictions } from '../../../shared/games/race/code.ts';
import { hasCracked, type Race } from '../../../shared/games/race/race.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { SeatedRecord } from '../../matches/rules/record.ts';
import { MATCH_KEY } from '../../matches/storage/match-store.ts';
import { isPractice, type RaceInput } from './input.ts';

export type StoredRace = SeatedRecord<Race, RaceInput>;

/** Reads a race as it is stored, for the day's board and a player's history. */
export async function readRace(db: Database, code: string): Promise<StoredRace | undefined> {
  return (await db.read(formatSubjectKey({ game: 'race', code }), [MATCH_KEY])).values[0] as StoredRace | undefined;
}

export interface DailyOutcome {
  date: string;
  practice: boolean;
  /** The matchmaking pool. Undefined for a public game. */
  pool?: string;
  solved: boolean;
  guesses: number;
  /** From the start of the game to its last guess. */
  ms: number;
  /** The number of guesses that earlier feedback had excluded as the secret. */
  contradictionCount: number;
}

/** For a receiver of results, since a resignation has no `details`. Returns undefined unless it is a finished daily game. */
export async function readDailyOutcome(db: Database, code: string): Promise<DailyOutcome | undefined> {
  const { state, seating } = (await readRace(db, code)) ?? {};
  const daily = seating?.input?.daily;
  const board = state?.boards[0];
  if (!board || !daily || seating.endedAt === undefined) return undefined;
  const { rows, lastGuessAt = state.startedAt } = board;

  return {
    date: daily.date,
    practice: isPractice(daily, seating.endedAt),
    pool: seating.pool,
    solved: hasCracked(rows),
    guesses: rows.length,
    ms: lastGuessAt - state.startedAt,
    contradictionCount: countContradictions(rows),
  };
}
