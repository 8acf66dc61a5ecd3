// A day's code and its leaderboards, in one partition. Each player's game on that code is an ordinary race.

import { formatSubjectKey, type Subject } from '../../../shared/engine/codes.ts';
import { formatDate } from '../../../shared/engine/days.ts';
import { getLeague, type League } from '../../../shared/engine/league.ts';
import { secureRandom } from '../../../shared/engine/random.ts';
import { createRefusal } from '../../../shared/engine/refusal.ts';
import { getDayClosingTime } from '../../../shared/games/daily/closing-time.ts';
import { MAX_GUESSES, randomDailyCode } from '../../../shared/games/race/code.ts';
import type { PuzzleView } from '../../../shared/games/race/protocol.ts';
import { RACE_REASONS } from '../../../shared/games/race/reasons.ts';
import type { Timestamps } from '../../engine/transactions/clock.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Key } from '../../engine/transactions/records.ts';
import { Leaderboard, type Score } from '../../services/leaderboards/leaderboard.ts';
import { addGameIfPlayerExists } from '../../services/players/players.ts';
import type { GameResult } from '../../services/results/outbox.ts';
import type { DailyInput } from './input.ts';
import { readDailyOutcome } from './records.ts';

export interface PuzzleResult {
  race: string;
  name: string;
  league: League;
  solved: boolean;
  guesses: number;
  ms: number;
}

/** The day's code, before each game's permutation. */
export const SECRET: Key<string> = 'secret';

/** Followed by a player id. */
export const RESULTS: Key<PuzzleResult> = 'result/';

const CODE_PREFIX = 'code-';

export function getPuzzleSubject(date: string): Subject {
  return { game: 'puzzle', code: CODE_PREFIX + date };
}

export function getPuzzleDate(code: string): string {
  return code.slice(CODE_PREFIX.length);
}

export function getPuzzlePartition(date: string): string {
  return formatSubjectKey(getPuzzleSubject(date));
}

export function getLeaderboard(league: League): Leaderboard {
  return new Leaderboard(`ranking/${league}`);
}

/** A solved game has one point for each guess left and one more. An unsolved game has none. */
export function getScore({ solved, guesses, ms }: Pick<PuzzleResult, 'solved' | 'guesses' | 'ms'>): Score {
  return { points: solved ? MAX_GUESSES + 1 - guesses : 0, ms };
}

/** Returns `date`, or today if it is undefined. Throws if `date` is in the future. */
export function resolveDate(date: string | undefined, now: Timestamps): string {
  const today = formatDate(now.wall);
  if (date !== undefined && date > today) throw createRefusal(RACE_REASONS, 'race_day_not_begun');
  return date ?? today;
}

/** Returns the code of `requestedDate`, or of today. The first call draws it, unless the day has closed. */
export async function openDay(db: Database, requestedDate: string | undefined): Promise<DailyInput> {
  const date = resolveDate(requestedDate, db.now());
  const { value } = await db.transact(getPuzzlePartition(date), async (tx, now) => {
    const practice = now.settled >= getDayClosingTime(date);
    const [storedCode] = await tx.get(SECRET);
    if (!storedCode && practice) throw createRefusal(RACE_REASONS, 'race_day_without_code');
    const code = storedCode ?? randomDailyCode(secureRandom);
    if (!storedCode) tx.put(SECRET, code);
    return { date, code, practice };
  });
  return value;
}

/** Adds a race's result to its day's leaderboard, if it is a public daily game and no practice. Idempotent. */
export async function addDailyResult(db: Database, { code, seats: [seat] }: GameResult): Promise<void> {
  const outcome = await readDailyOutcome(db, code);
  if (!seat || !outcome || outcome.practice || outcome.pool !== undefined) return;
  const { playerId, name } = seat;
  const { date, solved, guesses, ms } = outcome;
  const result = { race: code, name, league: getLeague(seat), solved, guesses, ms };
  if (!(await addGameIfPlayerExists(db, playerId, getPuzzleSubject(date)))) return;
  await db.transact(getPuzzlePartition(date), async (tx) => {
    if ((await tx.get(getResultKey(playerId)))[0]) return;
    tx.put(getResultKey(playerId), result);
    getLeaderboard(result.league).update(tx, playerId, undefined, getScore(result));
  });
}

/** If `race` is given, it removes the player's result only if it is that race's. */
export async function removeDailyResult(db: Database, date: string, playerId: string, race?: string): Promise<void> {
  await db.transact(getPuzzlePartition(date), async (tx) => {
    const [result] = await tx.get(getResultKey(playerId));
    if (!result || (race && result.race !== race)) return;
    tx.put(getResultKey(playerId), undefined);
    getLeaderboard(result.league).update(tx, playerId, getScore(result), undefined);
  });
}

export async function readOwnRank(db: Database, date: string, playerId: string): Promise<PuzzleView['you']> {
  const partition = getPuzzlePartition(date);
  const [result] = (await db.read(partition, [getResultKey(playerId)])).values;
  if (!result) return undefined;
  const { race, league, solved, guesses, ms } = result;
  const { rank, memberCount } = await getLeaderboard(league).readStanding(db, partition, getScore(result));
  return { race, guesses, ms, rank: solved ? rank : undefined, of: memberCount };
}

function getResultKey(playerId: string): Key<PuzzleResult> {
  return RESULTS + playerId;
}
