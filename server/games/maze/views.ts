import { countTraps, isTreasureSafe, listGivenClues } from '../../../shared/games/maze/clues.ts';
import { buildKnownRoom, type KnownRoom } from '../../../shared/games/maze/memory.ts';
import { GUESS_FACTOR } from '../../../shared/games/maze/points.ts';
import type { MazeDetails, MazeView } from '../../../shared/games/maze/protocol.ts';
import { listRooms } from '../../../shared/games/maze/room-set.ts';
import type { Walking } from '../../../shared/games/maze/run.ts';
import type { Result } from '../../../shared/games/maze/snapshot.ts';
import { getTextId } from '../../../shared/games/maze/text-ids.ts';
import type { Caller } from '../../engine/registry/game.ts';
import type { Outcome } from '../../engine/transactions/transact.ts';
import { parseStanding, type Standing } from '../../services/leaderboards/leaderboard.ts';
import { getHighScore, listResults, toScore } from './board.ts';
import type { MazeKeys, MazeRecord, Plan } from './keys.ts';
import { type DisplayProfile, decodeTrail, getActiveHint, getBestRun, getBoardLeague, type Player } from './player.ts';
import { MazeProjection } from './projection.ts';
import { readMaze } from './query.ts';
import type { MazeStatus } from './status.ts';
import { ALL_ROOMS_VISIBLE, getSharedVisibility, getVisibleRooms } from './visibility.ts';

/** The state that one player's command in one maze reads and produces. */
export interface PlayerContext {
  keys: MazeKeys;
  record: MazeRecord;
  status: MazeStatus;
  plan: Plan;
  playerId: string;
  player: Player;
  /** The player before the command. */
  before: Player;
  /** In a hosted maze, the host's profile of the player. Undefined if they may not play. */
  profile: DisplayProfile | undefined;
}

/** Builds the short view that answers most moves. */
export function buildRoomView(
  { value: context, seq }: Outcome<PlayerContext>,
  { position, health }: Walking,
): MazeView & { kind: 'room' } {
  const room = buildRoom(context, position);
  return { kind: 'room', maze: context.keys.code, seq, step: context.player.step, health, room };
}

export async function buildFullView(caller: Caller, outcome: Outcome<PlayerContext>): Promise<MazeView> {
  const { value: context, seq } = outcome;
  const { keys, player } = context;
  const { run, step } = player;
  const details = buildDetails(context, await readBoardSummary(caller, outcome));
  const maze = keys.code;
  if (!run) return { kind: 'lobby', maze, seq, step, ...details };
  if (run.kind === 'room') return { ...buildRoomView(outcome, run), ...details };
  const lastRoom = buildRoom(context, run.position);
  return run.kind === 'death'
    ? { kind: 'death', maze, seq, step, health: 0, lastRoom, ...details }
    : { kind: 'victory', maze, seq, step, health: run.health, score: run.score, lastRoom, ...details };
}

/** Returns undefined for a maze with an author, whose texts are shown as written. */
export function getBuiltInTextId({ authorId }: MazeRecord, text: string): string | undefined {
  return authorId === undefined ? getTextId(text) : undefined;
}

/** Hints need clues. Where points count they also need a price, which a maze from before format 3 lacks. */
export function canHint({ record, plan }: PlayerContext): boolean {
  return (record.scoring === 'points' ? plan.countsGuesses : plan.maze.clues) === true;
}

function buildRoom({ record, plan, player }: PlayerContext, position: number): KnownRoom {
  const room = buildKnownRoom(plan.maze, player.memory, position);
  room.descriptionId = getBuiltInTextId(record, room.description);
  return room;
}

/** The part of a full view that comes from the leaderboard. */
interface BoardSummary {
  /** The people's board, or at least its first row. */
  top: Result[];
  standing?: Standing;
}

async function readBoardSummary(
  caller: Caller,
  { value: context, seq }: Outcome<PlayerContext>,
): Promise<BoardSummary> {
  const { keys, record, status, player } = context;
  // A rank needs a read of the whole tally, which is too costly for each death of a player who is retrying.
  const needsRank = status.closed || !player.run || player.run.kind === 'victory' || record.scoring === 'points';
  const best = needsRank ? getVisibleBestRun(context) : undefined;
  const projection = caller.getProjection({ game: 'maze', code: keys.code }, seq);
  if (!best && projection instanceof MazeProjection) return { top: projection.people };
  const score = best && toScore(best);
  const { players, counts } = await readMaze(caller.db, keys, {
    players: [keys.getBoard('people').getPageRange({ take: 1 })],
    counts: score && keys.getBoard(getBoardLeague(player)).getStandingRanges(score),
  });
  return { top: listResults(players[0] ?? [], 'people'), standing: score && parseStanding(score, counts) };
}

function buildDetails(context: PlayerContext, { top, standing }: BoardSummary): MazeDetails {
  const { record, status, plan, playerId, player } = context;
  const { closed, closesAt } = status;
  const { title, description, rows, columns } = plan.maze;
  const isAuthor = record.authorId === playerId;
  return {
    title,
    titleId: getBuiltInTextId(record, title),
    description,
    descriptionId: getBuiltInTextId(record, description),
    difficulty: plan.difficulty,
    rows,
    columns,
    traps: countTraps(plan.maze),
    treasureIsSafe: isTreasureSafe(plan.maze),
    givenClues: listGivenClues(plan.maze),
    canHint: canHint(context) || undefined,
    hint: getActiveHint(player),
    guessFactor: record.scoring === 'points' && plan.countsGuesses ? GUESS_FACTOR : undefined,
    bestScore: plan.bestScore,
    par: plan.par,
    scoring: record.scoring ?? 'score',
    hidden: (getSharedVisibility(record, status) ?? getVisibleRooms(player)) !== ALL_ROOMS_VISIBLE,
    highScore: getHighScore(top),
    spread: standing?.distribution,
    closed,
    closesAt,
    plan: closed || isAuthor ? plan.maze : undefined,
    isAuthor: isAuthor || undefined,
    revision: isAuthor ? (record.revision ?? 0) : undefined,
    practiceOf: record.practiceOf,
    map: listRooms(player.memory.visited).map((position) => buildRoom(context, position)),
    you: player.lives > 0 ? buildHistory(context, standing) : undefined,
  };
}

export function buildHistory(context: PlayerContext, standing?: Standing): MazeDetails['you'] {
  const { player, profile, status } = context;
  const { name, description } = profile ?? player;
  const best = getVisibleBestRun(context);
  const hintedRooms = (player.hints ?? []).map(({ position }) => position);
  const isWalking = player.run?.kind === 'room';
  return {
    name,
    description,
    lives: player.lives,
    moves: player.moves,
    guessCount: player.guessCount ?? 0,
    hintCount: hintedRooms.length,
    hintedRooms,
    best: best && {
      score: best.score,
      lives: best.lives,
      moves: best.moves,
      points: best.points,
      guessCount: best.guessCount,
      hintCount: best.hintCount,
      ms: best.ms,
      rank: standing?.rank,
      of: standing?.memberCount,
    },
    trails: best || status.closed || !isWalking ? player.trails?.map(decodeTrail) : undefined,
    lastTrail: isWalking ? undefined : decodeTrail(player.trail),
  };
}

function getVisibleBestRun({ keys, profile, player }: PlayerContext): ReturnType<typeof getBestRun> {
  return keys.hosting && !profile ? undefined : getBestRun(player);
}
