import type { Key } from '../../engine/transactions/records.ts';
import type { MigrationContext } from '../context.ts';
import { LADDER } from './ladder.ts';

const BUILT_IN_BOT_IDS = ['bot-forgetful', 'bot-careful', 'bot-knuth'];

interface Seat {
  playerId: string;
  name: string;
  rows: unknown[];
  awaySince?: number;
}

interface Match {
  race: { phase: string; seats: Seat[] };
  invited?: string;
  reported?: 'start' | 'end';
  ratings?: unknown;
}

interface GameRecord {
  version: number;
  state: Match;
  turns: Record<string, number>;
  clockOffset: number;
  createdAt: number;
}

const FORMAT_1_MATCH: Key<Match & { createdAt: number }> = 'match';

export const GAME: Key<GameRecord> = 'game';

export function isHumanSeat({ playerId }: Seat): boolean {
  return !BUILT_IN_BOT_IDS.includes(playerId);
}

/** Moves each race into the record that every game of `defineGame` has. It reads receipts that `migrateLadder` deletes. */
export async function migrateRaces({ db, forEachPartition }: MigrationContext): Promise<void> {
  await forEachPartition('race', (partition, code) =>
    db.transact(partition, async (tx, now) => {
      const [record] = await tx.get(FORMAT_1_MATCH);
      if (!record) return;
      const { createdAt, ...match } = record;
      const { race } = match;
      // The ladder may have committed the result just before the format 1 server stopped.
      const receiptKey: Key<Pick<Match, 'ratings'>> = `result/${code}`;
      const [receipt] = match.reported === 'end' ? [] : (await db.read(LADDER, [receiptKey])).values;
      const seats = race.seats.map((seat) => (isHumanSeat(seat) ? { ...seat, awaySince: now.game } : seat));
      const state: Match = {
        ...match,
        ...(receipt && { reported: 'end', ratings: receipt.ratings }),
        race: { ...race, seats },
      };
      const turns = Object.fromEntries(seats.filter(isHumanSeat).map(({ playerId, rows }) => [playerId, rows.length]));
      tx.put(FORMAT_1_MATCH, undefined);
      tx.put(GAME, { version: 1, state, turns, clockOffset: 0, createdAt });
      // Each handler checks whether it is due, and sets its timer again if not.
      for (const timer of ['deadline', 'expire']) tx.setTimer(timer, 0);
      if (state.reported !== 'end') tx.setTimer('report', 0);
    }),
  );
}
