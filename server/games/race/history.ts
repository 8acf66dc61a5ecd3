// A player's own races.
import type { Feedback } from '../../../shared/games/race/code.ts';
import { LADDER_CODE } from '../../../shared/games/race/codes.ts';
import type { RaceRecord } from '../../../shared/games/race/protocol.ts';
import { getRows, hasCracked } from '../../../shared/games/race/race.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Key } from '../../engine/transactions/records.ts';
import { getPlayerPartition, PROFILE } from '../../services/players/dao.ts';
import { readPlayerRating } from '../../services/ratings/ratings.ts';
import type { GameResult } from '../../services/results/outbox.ts';
import { isPractice } from './input.ts';
import { readOwnRank } from './puzzle-dao.ts';
import { readRace } from './records.ts';

const MAX_RECENT_RACES = 20;

interface RecentRace {
  race: string;
  /** The wall time at which it ended. */
  at: number;
}

/** In a player's partition, newest first. */
export const RECENT_RACES: Key<RecentRace[]> = 'races';

export interface DailyResult {
  race: string;
  feedback: Feedback[];
  /** Set once the game is over, unless it became practice. */
  solved?: boolean;
  ms?: number;
  rank?: number;
  of?: number;
}

/** Adds the race to the list of each seat that has a profile. Idempotent. */
export async function addRecentRace(db: Database, { code, endedAt, seats }: GameResult): Promise<void> {
  for (const { playerId } of seats) {
    if (!playerId) continue;
    await db.transact(getPlayerPartition(playerId), async (tx) => {
      const [profile, recent = []] = await tx.get(PROFILE, RECENT_RACES);
      if (!profile || profile.forgetting || recent.some(({ race }) => race === code)) return;
      // Results can be delivered out of order.
      const sorted = [{ race: code, at: endedAt }, ...recent].sort((a, b) => b.at - a.at);
      tx.put(RECENT_RACES, sorted.slice(0, MAX_RECENT_RACES));
    });
  }
}

/** Results and opponents are read from the races, so data that is erased there is absent here too. */
export async function readRaceRecord(db: Database, playerId: string): Promise<RaceRecord> {
  const [rating, { values }] = await Promise.all([
    readPlayerRating(db, LADDER_CODE, playerId),
    db.read(getPlayerPartition(playerId), [RECENT_RACES]),
  ]);
  const rows = await Promise.all((values[0] ?? []).map((row) => readRecentRace(db, playerId, row)));
  return { rating, recent: rows.flat() };
}

export async function readDailyCodeResult(
  db: Database,
  code: string,
  playerId: string,
): Promise<DailyResult | undefined> {
  const { state, seating } = (await readRace(db, code)) ?? {};
  const daily = seating?.input?.daily;
  if (!state || !daily || seating.seats[0]?.playerId !== playerId) return undefined;
  const feedback = getRows(state, 0).map(({ exact, misplaced }) => ({ exact, misplaced }));
  if (seating.endedAt === undefined || isPractice(daily, seating.endedAt)) return { race: code, feedback };
  const { ms, rank, of } = (await readOwnRank(db, daily.date, playerId)) ?? {};
  return { race: code, feedback, solved: hasCracked(feedback), ms, rank, of };
}

async function readRecentRace(db: Database, playerId: string, row: RecentRace): Promise<RaceRecord['recent']> {
  const { state, seating: { seats = [], scores = [] } = {} } = (await readRace(db, row.race)) ?? {};
  const seat = seats.findIndex((other) => other.playerId === playerId);
  if (!state || seat < 0) return [];
  const [opponent] = seats.flatMap(({ playerId, name, bot }, index) => (index === seat ? [] : { playerId, name, bot }));
  const result = scores[seat] ? 'won' : !opponent || scores.includes(1) ? 'lost' : 'drawn';
  return [{ ...row, opponent, result, guesses: getRows(state, seat).length, change: seats[seat]?.rating?.change }];
}
