// Turns result events into members' results.
import { formatDate } from '../../../shared/engine/days.ts';
import { COUNT_NAMES, type Counts } from '../../../shared/games/group/report.ts';
import { getCodePoints } from '../../../shared/games/party/rounds.ts';
import { countContradictions } from '../../../shared/games/race/code.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { DAYS_INDEX, getGamesIndex, readGames } from '../../services/players/dao.ts';
import type { GameResult } from '../../services/results/outbox.ts';
import { getBindingKey, getGroupPartition } from '../group-records/dao.ts';
import { type RoundDetails, readGuesses } from '../party/for-groups.ts';
import { readDailyResult } from '../player/results.ts';
import { readDailyOutcome } from '../race/records.ts';
import { type NewResult, saveResults } from './results.ts';

type DailyResult = Omit<NewResult, 'memberId'>;

export async function receiveResult(db: Database, result: GameResult): Promise<void> {
  if (result.game === 'party') return receiveRound(db, result as GameResult<RoundDetails>);
  const playerId = result.seats[0]?.playerId;
  if (!playerId || !['maze', 'race'].includes(result.game)) return;
  const groups = await readGames(db, playerId, getGamesIndex('group'));
  const daily = groups.length > 0 && (await readPublicDaily(db, result));
  if (daily) for (const { code } of groups) await saveDailyResults(db, code, playerId, [daily]);
}

/** Returns undefined unless `result` is of a daily puzzle that counts. */
async function readPublicDaily(
  db: Database,
  { game, code, scores: [points = 0], details }: GameResult,
): Promise<DailyResult | undefined> {
  if (game === 'race') return readDailyCode(db, code);
  const { date, ...counts } = details as Counts & { date: string };
  return createDailyResult('maze', date, points, counts);
}

async function readDailyCode(db: Database, race: string): Promise<DailyResult | undefined> {
  const outcome = await readDailyOutcome(db, race);
  if (!outcome || outcome.practice) return undefined;
  return createDailyResult('code', outcome.date, outcome.solved ? getCodePoints(outcome.guesses) : 0, outcome);
}

/** Counts the puzzles that a new member has already finished today. */
export async function addTodaysResults(db: Database, code: string, playerId: string): Promise<void> {
  const date = formatDate(db.now().wall);
  const dailies: DailyResult[] = [];
  for (const game of await readGames(db, playerId, DAYS_INDEX, { min: Date.parse(date) })) {
    const { maze, code: race } = (await readDailyResult(db, game, playerId)) ?? {};
    if (maze?.points !== undefined) dailies.push(createDailyResult('maze', date, maze.points, maze));
    const dailyCode = race && (await readDailyCode(db, race.race));
    if (dailyCode) dailies.push(dailyCode);
  }
  await saveDailyResults(db, code, playerId, dailies);
}

async function receiveRound(
  db: Database,
  { code, endedAt, seats, scores, details }: GameResult<RoundDetails>,
): Promise<void> {
  if (!details?.group) return;
  const { party, round, game, counts, group } = details;
  const { date, isAssignment, memberIds } = group;
  const source = date ? 'daily' : isAssignment ? 'assignment' : 'party';
  const guesses = await readGuesses(
    db,
    party,
    round,
    seats.map(({ playerId }) => playerId),
  );
  const results = memberIds.map(
    (memberId, seat): NewResult => ({
      memberId,
      // A member counts either the public puzzle of a day or the group's own.
      activity: date ? `${date}/${game}` : code,
      result: {
        at: date ? Date.parse(date) : endedAt,
        source,
        game,
        party,
        round,
        points: scores[seat] ?? 0,
        ...pickCounts({ ...counts[seat], contradictionCount: guesses[seat] && countContradictions(guesses[seat]) }),
      },
    }),
  );
  return saveResults(db, group.code, results);
}

function createDailyResult(game: string, date: string, points: number, counts: Counts): DailyResult {
  return {
    activity: `${date}/${game}`,
    result: { at: Date.parse(date), source: 'daily', game, points, ...pickCounts(counts) },
  };
}

async function saveDailyResults(db: Database, code: string, playerId: string, dailies: DailyResult[]): Promise<void> {
  const [memberId] = (await db.read(getGroupPartition(code), [getBindingKey(playerId)])).values;
  if (memberId)
    await saveResults(
      db,
      code,
      dailies.map((daily) => ({ memberId, ...daily })),
    );
}

function pickCounts(counts: Counts): Counts {
  return Object.fromEntries(COUNT_NAMES.map((name) => [name, counts[name]]));
}
