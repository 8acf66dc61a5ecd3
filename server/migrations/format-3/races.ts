import { nanoid } from 'nanoid';
import { createSeededRandom } from '../../../shared/engine/random.ts';
import { getDayClosingTime } from '../../../shared/games/daily/closing-time.ts';
import { generateRandomCode, type Row } from '../../../shared/games/race/code.ts';
import { permuteRandomly } from '../../../shared/games/race/permutation.ts';
import { createRace, getOutcome, playGuess } from '../../../shared/games/race/race.ts';
import { mapInBatches } from '../../engine/runtime/batches.ts';
import type { Key } from '../../engine/transactions/records.ts';
import { Leaderboard } from '../../services/leaderboards/leaderboard.ts';
import { emitResult } from '../../services/results/outbox.ts';
import type { MigrationContext } from '../context.ts';
import { readRecords } from '../read-records.ts';

interface Format2Seat {
  playerId: string;
  name: string;
  bot: boolean;
  rows: Row[];
  lastGuessAt?: number;
  awaySince?: number;
}

interface Format2Match {
  race: {
    mode: string;
    solo: boolean;
    secret: string;
    phase: 'waiting' | 'countdown' | 'playing' | 'over';
    seats: Format2Seat[];
    startsAt?: number;
    winner?: string | null;
    ending?: string;
  };
  origin: string;
  wins?: Record<string, number>;
  invited?: string;
  bot?: { id: string; guessAt?: number };
  arriving?: Record<string, number>;
  wasInterrupted?: boolean;
  ticket?: string;
  moving?: boolean;
  daily?: { date: string; practice: boolean };
  reported?: 'start' | 'end';
  ratings?: Record<string, object>;
  next?: string;
}

interface Format2Record {
  state: Format2Match;
  clockOffset: number;
  createdAt: number;
  movedAt?: number;
  /** Defined once the record has been migrated. */
  seating?: object;
}

/** A move without a guess resigns. */
export interface HostedMove {
  seat: number;
  guess?: string;
}

interface Format2PuzzleResult {
  league: string;
  solved: boolean;
  guesses: number;
  ms: number;
}

const RECORD: Key<Format2Record> = 'game';
const FORGOTTEN_PREFIX = '~';
const UNSOLVED_GUESS_COUNT = 11;
const ENGINE_ENDINGS = ['resigned', 'abandoned', 'cancelled'];

/** Moves each race's seats, presence and ratings from its state to the match engine's `seating`. */
export async function migrateRaces({ db, forEachPartition }: MigrationContext): Promise<void> {
  await forEachPartition('race', (partition, code) =>
    db.transact(partition, async (tx) => {
      const [previous] = await tx.get(RECORD);
      if (!previous || previous.seating) return;
      const record = convertRecord(previous);
      tx.put(RECORD as Key<object>, record);
      const { scores, seats, endedAt = 0, status } = record.seating;
      // Each handler sets its timer again for the time that the record gives.
      if (status !== 'over') for (const timer of ['deadline', 'bots']) tx.setTimer(timer, 0);
      if (!scores || previous.state.reported === 'end') return;
      const resultSeats = seats.map(({ playerId, name, bot }) => ({
        playerId: playerId.startsWith(FORGOTTEN_PREFIX) ? '' : playerId,
        name,
        bot,
      }));
      // An unplayed race was never reported, and is left to expire.
      if (record.movedAt !== undefined) emitResult(tx, { game: 'race', code, endedAt, seats: resultSeats, scores });
      if (!record.seating.ladder) tx.setTimer('report', undefined);
    }),
  );
}

/** Moves each day's results from its `board/` and `spread/` indexes to a `Leaderboard`. */
export async function migratePuzzles({ db, store, forEachPartition }: MigrationContext): Promise<void> {
  await forEachPartition('puzzle', async (partition) => {
    const results = await readRecords<Format2PuzzleResult>(store, partition, 'result/');
    await mapInBatches(results, ([playerId]) =>
      db.transact(partition, async (tx) => {
        const key: Key<Format2PuzzleResult & { isRanked?: boolean }> = `result/${playerId}`;
        const [result] = await tx.get(key);
        if (!result || result.isRanked) return;
        const { league, solved, guesses, ms } = result;
        const guessCount = solved ? guesses : UNSOLVED_GUESS_COUNT;
        // The flag makes the tally's increment idempotent.
        tx.put(key, { ...result, isRanked: true });
        tx.index('remove', `board/${league}`, playerId);
        tx.index('remove', `spread/${league}`, String(guessCount));
        const score = { points: UNSOLVED_GUESS_COUNT - guessCount, ms };
        new Leaderboard(`ranking/${league}`).update(tx, playerId, undefined, score);
      }),
    );
  });
}

/** Returns the match record of a party's race, which format 2 stored as `moves` and a secret derived from two seeds. */
export function convertHostedRace(
  { seed, startedAt }: { seed: string; startedAt: number },
  table: { seed: string; seatCount: number },
  moves: HostedMove[],
): object {
  const { seatCount } = table;
  const secret = permuteRandomly(
    generateRandomCode(createSeededRandom(seed)),
    createSeededRandom(`${seed} ${table.seed}`),
  );
  let state = createRace({ mode: 'sprint', secret, startedAt, hasClock: false }, seatCount);
  for (const { seat, guess } of moves) if (guess !== undefined) state = playGuess(state, seat, guess, startedAt);
  const outcome = getOutcome(state);
  const resignedSeat = moves.find(({ guess }) => guess === undefined)?.seat;
  const ending = outcome ? 'finished' : resignedSeat === undefined ? undefined : 'resigned';
  const seating = {
    status: ending ? 'over' : 'playing',
    origin: 'hosted',
    input: { mode: 'sprint' },
    seatCount,
    seats: state.boards.map((_, seat) => ({
      playerId: '',
      name: '',
      bot: false,
      left: seat === resignedSeat || undefined,
    })),
    seed: nanoid(),
    startsAt: startedAt,
    ending,
    scores:
      ending && state.boards.map((_, seat) => Number(outcome ? seat === outcome.winnerSeat : seat !== resignedSeat)),
  };
  return { version: 1, state, turns: countTurns(state.boards), clockOffset: 0, createdAt: startedAt, seating };
}

function convertRecord({ state: match, clockOffset, createdAt, movedAt }: Format2Record) {
  const { race, origin, daily, bot, invited, wins, next, ticket, moving, wasInterrupted, reported } = match;
  const { mode, solo, secret, phase, seats, startsAt, winner, ending } = race;
  const hasStarted = phase === 'playing' || (phase === 'over' && ending !== 'cancelled');
  const isOver = phase === 'over';
  const hasLoserLeft = ending === 'resigned' || ending === 'abandoned';
  const boards = seats.map(({ rows, lastGuessAt }) => ({ rows, lastGuessAt }));
  const isPlayed = hasStarted && ((!solo && !bot) || !!boards[0]?.rows.length || (!!daily && isOver));
  const activeAt = movedAt ?? createdAt;
  const isOnBoard = daily?.practice === false;
  const seating = {
    status: isOver || hasStarted ? phase : 'waiting',
    origin: origin === 'quick' || origin === 'rematch' ? origin : 'created',
    input: { mode, daily: daily && { ...daily, code: secret } },
    day: isOnBoard ? daily.date : undefined,
    seatCount: solo ? 1 : 2,
    seats: seats.map(({ playerId, name, bot: isBot, awaySince }, index) => {
      const botId = index === 1 ? bot?.id : undefined;
      return {
        playerId,
        name,
        bot: isBot,
        botId,
        botAt: botId && phase === 'playing' ? bot?.guessAt : undefined,
        arrivedAt: match.arriving?.[playerId],
        awaySince,
        left: (hasLoserLeft && playerId !== winner) || undefined,
        rating: match.ratings?.[playerId],
      };
    }),
    invited: invited ? [...new Set([...seats.map(({ playerId }) => playerId), invited])] : undefined,
    seed: nanoid(),
    ladder: origin === 'quick' ? 'mastermind' : undefined,
    startsAt,
    // Format 2 marked a daily game as practice if it ended after its day had closed.
    endedAt: isOver ? Math.min(activeAt, isOnBoard ? getDayClosingTime(daily.date) - 1 : Infinity) : undefined,
    ending: ending && (ENGINE_ENDINGS.includes(ending) ? ending : 'finished'),
    scores: isOver && hasStarted ? seats.map(({ playerId }) => Number(playerId === winner)) : undefined,
    ...{ wins, next, ticket, moving, wasInterrupted, reported },
  };
  const isTimedOut = ending === 'timeout' || undefined;
  const state = hasStarted ? { mode, secret, startedAt: startsAt, hasClock: !solo, boards, isTimedOut } : undefined;
  const turns = countTurns(boards);
  return { version: 1, state, turns, clockOffset, createdAt, movedAt: isPlayed ? activeAt : undefined, seating };
}

function countTurns(boards: { rows: Row[] }[]): Record<string, number> {
  return Object.fromEntries(boards.flatMap(({ rows }, seat) => (rows.length > 0 ? [[seat, rows.length]] : [])));
}
