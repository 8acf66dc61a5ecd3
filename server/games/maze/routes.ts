import type { League } from '../../../shared/engine/league.ts';
import { assignRanks } from '../../../shared/engine/ranking.ts';
import { COMMAND_REASONS } from '../../../shared/engine/reasons.ts';
import { createRefusal } from '../../../shared/engine/refusal.ts';
import { CLASSIC_CODE, DAILY_CODE } from '../../../shared/games/maze/codes.ts';
import { BOARD_ROW_COUNT } from '../../../shared/games/maze/limits.ts';
import type { BoardPage, Reveal, Trail } from '../../../shared/games/maze/protocol.ts';
import { MAZE_REASONS } from '../../../shared/games/maze/reasons.ts';
import { compareResults } from '../../../shared/games/maze/snapshot.ts';
import type { Cell, Route, Table } from '../../engine/registry/route.ts';
import { splitIntoChunks } from '../../engine/runtime/batches.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { readIndex } from '../../engine/transactions/read-index.ts';
import { countMembers, parseDistribution } from '../../services/leaderboards/leaderboard.ts';
import { buildTopRows, getHighScore, listResults, toScore } from './board.ts';
import type { MazeKeys } from './keys.ts';
import { decodeTrail, getBestRun } from './player.ts';
import { decodePlayer } from './player-record.ts';
import { type ListedPlayer, readMaze } from './query.ts';
import type { MazeRepository } from './repository.ts';
import { getDeathCounts, getEndingsRange } from './topic.ts';
import { getBuiltInTextId } from './views.ts';

const PAGE_SIZE = 100;
const CSV_CHUNK_SIZE = 500;
const MAX_TRAILS = 500;
const RECENT_PLAYER_COUNT = 20;

export function createMazeRoutes(mazes: MazeRepository): Route[] {
  return [
    {
      path: /^\/api\/mazes\/([\w-]{1,48})\/board$/,
      answer: async ({ db, code, query }) => ({
        json: await mazes.withMaze(code, (keys) =>
          readPage(db, keys, parseLeague(query), parseInteger(query, 'offset') ?? 0),
        ),
      }),
    },
    {
      path: /^\/api\/mazes\/([\w-]{1,48})\/board\.csv$/,
      cost: 50,
      answer: async ({ db, code, query }) => ({
        table: await mazes.withMaze(code, (keys) => readTable(db, keys, parseLeague(query))),
      }),
    },
    {
      path: /^\/api\/mazes\/([\w-]{1,48})\/reveal$/,
      answer: async ({ db, code, query }) => ({
        json: await mazes.withMaze(code, (keys) => readReveal(db, mazes, keys, query)),
      }),
    },
    {
      path: /^\/api\/last-played$/,
      async answer({ db }) {
        const [classic, daily] = await Promise.all([
          readLastStepTime(db, mazes.getKeys(CLASSIC_CODE)),
          readLastStepTime(db, mazes.getKeys(DAILY_CODE)),
        ]);
        return { json: { maze: classic > daily ? CLASSIC_CODE : DAILY_CODE } };
      },
    },
  ];
}

function parseLeague(query: URLSearchParams): League {
  return query.has('bots') ? 'bots' : 'people';
}

function parseInteger(query: URLSearchParams, name: string): number | undefined {
  const text = query.get(name);
  if (text === null) return undefined;
  if (!/^\d{1,9}$/.test(text)) throw createRefusal(COMMAND_REASONS, 'invalid_field', { field: name });
  return Number(text);
}

function parsePlayerId(query: URLSearchParams): string | undefined {
  const text = query.get('player') ?? undefined;
  if (text !== undefined && !/^[\w-]{1,32}$/.test(text)) {
    throw createRefusal(COMMAND_REASONS, 'invalid_field', { field: 'player' });
  }
  return text;
}

async function readPage(db: Database, keys: MazeKeys, league: League, offset: number): Promise<BoardPage> {
  const board = keys.getBoard(league);
  const { record, status, players, counts } = await readMaze(db, keys, {
    players: [keys.getBoard('people').getPageRange({ take: 1 }), board.getPageRange({ take: PAGE_SIZE, skip: offset })],
    counts: [board.getDistributionRange()],
  });
  const [top = [], page = []] = players;
  const spread = parseDistribution(counts[0] ?? []);
  const { maxBoardRows = Infinity } = status;
  const rows = buildTopRows(page.slice(0, Math.max(0, maxBoardRows - offset)), league).map((row) => ({
    ...row,
    rank: row.rank + offset,
  }));
  const [first] = rows;
  if (first && offset > 0) {
    // The page's first rows may share their rank with rows of the page before.
    const { rank } = await board.readStanding(db, keys.partition, toScore(first));
    for (const row of rows) if (compareResults(row, first) === 0) row.rank = Math.min(rank, row.rank);
  }
  const scoring = record.scoring ?? 'score';
  return {
    maze: keys.code,
    scoring,
    highScore: getHighScore(listResults(top, 'people')),
    rows,
    total: Math.min(maxBoardRows, countMembers(spread)),
    spread,
  };
}

/** The order is read first, so that a player whose rank changes during a slow download is listed once. */
async function readTable(db: Database, keys: MazeKeys, league: League): Promise<Table> {
  const { record, status } = await readMaze(db, keys, {});
  const byPoints = record.scoring === 'points';
  const entries = (await readIndex(db, keys.partition, [keys.getBoard(league).index])).sort(
    (a, b) => b.score - a.score,
  );
  const order = assignRanks(
    entries
      .slice(0, status.maxBoardRows)
      .map(({ member: playerId, score }) => ({ playerId, score: byPoints ? score : Math.floor(score) })),
    (a, b) => a.score === b.score,
  );
  async function* generateRows(): AsyncIterable<Cell[]> {
    yield [
      'Rank',
      'Name',
      ...(byPoints ? ['Points', 'Score', 'Lives', 'Seconds', 'Lucky guesses', 'Hints'] : ['Score']),
    ];
    for (const chunk of splitIntoChunks(order, CSV_CHUNK_SIZE)) {
      const [chunkPlayers = []] = (await readMaze(db, keys, { playerIds: chunk.map(({ playerId }) => playerId) }))
        .players;
      const results = new Map(listResults(chunkPlayers, league).map((result) => [result.playerId, result]));
      for (const { rank, playerId, score: best } of chunk) {
        const result = results.get(playerId);
        if (!result) continue;
        const { name, points = 0, score, lives = 0, ms = 0, guessCount = '', hintCount = '' } = result;
        yield byPoints ? [rank, name, points, score, lives, ms / 1000, guessCount, hintCount] : [rank, name, best];
      }
    }
  }
  return { filename: `mazemind-${keys.code}-${league}.csv`, rows: generateRows() };
}

async function readReveal(
  db: Database,
  { plans }: MazeRepository,
  keys: MazeKeys,
  query: URLSearchParams,
): Promise<Reveal> {
  const playerId = parsePlayerId(query);
  const best = playerId ? undefined : parseInteger(query, 'best');
  const { record, status } = await readMaze(db, keys, {});
  if (!status.closed) throw createRefusal(MAZE_REASONS, 'maze_reveal_too_early');
  const latest = { index: keys.lastSteps, skip: 0, take: MAX_TRAILS };
  const range =
    best === undefined ? latest : keys.getBoard('people').getPageRange({ take: Math.min(best, BOARD_ROW_COUNT) });
  const selection = playerId ? { playerIds: [playerId] } : { players: [range] };
  const { players, counts } = await readMaze(db, keys, { ...selection, counts: [getEndingsRange(keys)] });
  // A name that an operator removed is empty.
  const listedPlayers = (players[0] ?? []).filter(({ player }) => player.name || best !== undefined);
  const rows = best === undefined ? [] : buildTopRows(listedPlayers, 'people');
  const plan = await plans.read(db, keys, record);
  return {
    maze: keys.code,
    plan: plan.maze,
    titleId: getBuiltInTextId(record, plan.maze.title),
    bestScore: plan.bestScore,
    par: plan.par,
    route: plan.route,
    graves: getDeathCounts(plan, counts[0] ?? []),
    trails: listedPlayers.map((listedPlayer, index) => buildTrail(listedPlayer, rows[index]?.rank)),
  };
}

/** With a `rank`, the trail is that of the player's row on the people's board. */
function buildTrail({ playerId, player }: ListedPlayer, rank: number | undefined): Trail {
  const { name, description, grave } = player;
  const best = rank ? player.best.people : getBestRun(player);
  const { score, points, ms } = best ?? {};
  const bot = player.bot && !rank;
  const { lives, guessCount, hintCount } = best?.points === undefined ? {} : best;
  const positions = decodeTrail((best ?? player).trail);
  return { playerId, name, description, bot, positions, score, points, lives, guessCount, hintCount, ms, rank, grave };
}

async function readLastStepTime(db: Database, keys: MazeKeys): Promise<number> {
  const latest = { index: keys.lastSteps, join: keys.players, skip: 0, take: RECENT_PLAYER_COUNT };
  const [players] = (await db.read(keys.partition, [], [latest])).lists;
  return Math.max(0, ...players.map(({ value }) => decodePlayer(value).at));
}
