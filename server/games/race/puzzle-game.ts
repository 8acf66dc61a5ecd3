import { LEAGUES } from '../../../shared/engine/league.ts';
import { getDayClosingTime } from '../../../shared/games/daily/closing-time.ts';
import { MAX_GUESSES } from '../../../shared/games/race/code.ts';
import { PUZZLE_COMMANDS, type PuzzleView } from '../../../shared/games/race/protocol.ts';
import type { Game, Workers } from '../../engine/registry/game.ts';
import type { StoredGames } from '../../engine/registry/stored-games.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { readIndex } from '../../engine/transactions/read-index.ts';
import type { IndexEntry } from '../../engine/transactions/records.ts';
import { countMembers, parseDistribution, rankRows } from '../../services/leaderboards/leaderboard.ts';
import type { Services } from '../../services/services.ts';
import {
  getLeaderboard,
  getPuzzleDate,
  getPuzzlePartition,
  getScore,
  type PuzzleResult,
  RESULTS,
  readOwnRank,
  removeDailyResult,
  resolveDate,
  SECRET,
} from './puzzle-dao.ts';

const PEOPLE_ROW_COUNT = 100;
const BOT_ROW_COUNT = 10;

/** The leaderboards of the code of the day. */
export function createPuzzleGame({ db }: Services): Game {
  const workers: Workers<'puzzle'> = {
    'puzzle.look': ({ playerId, db }, { date }) => readPuzzleView(db, resolveDate(date, db.now()), playerId),
  };
  return { name: 'puzzle', commands: PUZZLE_COMMANDS, workers, stored: createStoredPuzzles(db) };
}

async function readPuzzleView(db: Database, date: string, playerId: string): Promise<PuzzleView> {
  const you = await readOwnRank(db, date, playerId);
  const { values, lists } = await db.read(
    getPuzzlePartition(date),
    [SECRET],
    [
      getLeaderboard('people').getPageRange({ join: RESULTS, take: PEOPLE_ROW_COUNT }),
      getLeaderboard('bots').getPageRange({ join: RESULTS, take: BOT_ROW_COUNT }),
      getLeaderboard('people').getDistributionRange(),
    ],
  );
  const [people, bots, tally] = lists;
  const countsByPoints = new Map(parseDistribution(tally));
  const closesAt = getDayClosingTime(date);
  const closed = db.now().settled >= closesAt;
  return {
    kind: 'puzzle',
    date,
    closesAt,
    closed,
    secret: closed ? values[0] : undefined,
    rows: buildRows(people),
    bots: buildRows(bots),
    spread: Array.from({ length: MAX_GUESSES + 1 }, (_, index) => countsByPoints.get(MAX_GUESSES - index) ?? 0),
    you,
  };
}

function buildRows(results: IndexEntry<PuzzleResult>[]): PuzzleView['rows'] {
  const rows = results.flatMap(({ member: playerId, value: { name, solved, guesses, ms } }) =>
    solved ? { playerId, name, guesses, ms } : [],
  );
  return rankRows(rows, (row) => getScore({ ...row, solved: true }));
}

function createStoredPuzzles(db: Database): StoredGames {
  const leaderboards = LEAGUES.map(getLeaderboard);
  const readResults = (code: string): Promise<IndexEntry<PuzzleResult>[]> =>
    readIndex(
      db,
      getPuzzlePartition(getPuzzleDate(code)),
      leaderboards.map(({ index }) => index),
      RESULTS,
    );

  return {
    async describe(db, code) {
      const date = getPuzzleDate(code);
      const ranges = leaderboards.map((leaderboard) => leaderboard.getDistributionRange());
      const { seq, lists } = await db.read(getPuzzlePartition(date), [], ranges);
      if (seq === 0) return undefined;
      const players = countMembers(parseDistribution(lists.flat()));
      const activeAt = Math.min(getDayClosingTime(date), db.now().wall);
      return { title: `The code of ${date}`, players, createdAt: Date.parse(date), activeAt };
    },
    async listPlayers(code) {
      const at = Date.parse(getPuzzleDate(code));
      return (await readResults(code)).map(({ member: playerId, value: { name } }) => ({ playerId, name, at }));
    },
    forget: (code, playerId) => removeDailyResult(db, getPuzzleDate(code), playerId),
    delete: async (code) => void (await db.transact(getPuzzlePartition(getPuzzleDate(code)), (tx) => tx.erase())),
    async removeName(code, matches) {
      const matching = (await readResults(code)).filter(({ member, value }) => matches(member, value.name));
      for (const { member } of matching) await removeDailyResult(db, getPuzzleDate(code), member);
      return matching.map(({ member: playerId, value: { name } }) => ({ playerId, name }));
    },
  };
}
