import QuickLRU from 'quick-lru';
import { getLeague, type League } from '../../../shared/engine/league.ts';
import { isTrap } from '../../../shared/games/maze/clues.ts';
import { deduce } from '../../../shared/games/maze/deduction.ts';
import type { Direction } from '../../../shared/games/maze/direction.ts';
import { type Hint, listSafeTargets, selectShortestProof } from '../../../shared/games/maze/hint.ts';
import { getRoom } from '../../../shared/games/maze/maze.ts';
import {
  buildEvidence,
  EMPTY_MEMORY,
  type Memory,
  recordExit,
  recordVisit,
} from '../../../shared/games/maze/memory.ts';
import { computePoints } from '../../../shared/games/maze/points.ts';
import type { MazeDetails } from '../../../shared/games/maze/protocol.ts';
import { judgeStep } from '../../../shared/games/maze/review.ts';
import { hasRoom } from '../../../shared/games/maze/room-set.ts';
import { enter, move, type Run, type Walking } from '../../../shared/games/maze/run.ts';
import type { Timestamps } from '../../engine/transactions/clock.ts';
import type { Plan } from './keys.ts';

const MAX_TRAIL_LENGTH = 64;
const MAX_REVIEW_LENGTH = 200;
const MAX_ENDING_COUNT = 4;

const provedRoomCache = new QuickLRU<string, number[]>({ maxSize: 10_000 });

export interface DisplayProfile {
  name: string;
  description: string;
  bot: boolean;
}

/** The run that counts on a board. */
export interface BestRun {
  score: number;
  /** The name at the time of the victory, which a later `maze.enter` does not change. */
  name: string;
  lives: number;
  moves: number;
  trail: string;
  /** These two are present only where points count. */
  points?: number;
  ms?: number;
  /** These two are absent from a run that was stored before format 3. */
  guessCount?: number;
  hintCount?: number;
}

/** A death or, with `score`, a victory. */
export type Ending = [at: number, position: number, score?: number, points?: number];

/** One player in one maze, over all their lives. A hosted maze stores `EMPTY_PROFILE`. */
export interface Player extends DisplayProfile {
  step: number;
  /** The wall time of the latest step. */
  at: number;
  /** The game time at which the player's clock started. Present only where points count. */
  enteredAt?: number;
  run?: Run;
  memory: Memory;
  lives: number;
  moves: number;
  /** The last positions of the latest life, one hexadecimal digit each. */
  trail: string;
  /** In a maze with clues, for the review: the trail of each life up to the first victory. */
  trails?: string[];
  /** The position of the latest death. */
  grave?: number;
  /** The latest `MAX_ENDING_COUNT`, oldest first. */
  endings?: Ending[];
  best: Partial<Record<League, BestRun>>;
  /** Lucky guesses up to the first victory. */
  guessCount?: number;
  hints?: Hint[];
}

/** The inputs of a step other than the player. */
export interface StepContext {
  plan: Plan;
  scoring: MazeDetails['scoring'];
  /** A daily maze's clock starts at the first move, so that the guided maze before it costs no time. */
  isDaily?: boolean;
  now: Pick<Timestamps, 'wall' | 'game'>;
}

export const EMPTY_PROFILE = { name: '', description: '' };

export const INITIAL_PLAYER: Player = {
  ...EMPTY_PROFILE,
  bot: false,
  step: 0,
  at: 0,
  memory: EMPTY_MEMORY,
  lives: 0,
  moves: 0,
  trail: '',
  best: {},
};

export function applyEnter(player: Player, context: StepContext, { name, description, bot }: DisplayProfile): Player {
  const next = Object.assign(advanceStep(player, context), {
    name,
    description,
    bot,
    lives: player.lives + 1,
    trail: '',
  });
  if (context.scoring === 'points') next.enteredAt ??= context.now.game;
  const run = enter(context.plan.maze);
  if (isRecordingReview(player, context)) next.trails = [...(player.trails ?? []), encodePosition(run.position)];
  return applyRun(next, context, run);
}

/** One move with `bot` set makes the whole run a bot's. */
export function applyMove(
  player: Player,
  context: StepContext,
  from: Walking,
  direction: Direction,
  bot: boolean,
): Player {
  const { maze } = context.plan;
  const run = move(maze, from, direction);
  const next = advanceStep(player, context);
  next.bot ||= bot;
  next.memory = recordExit(maze, player.memory, from.position, direction);
  next.moves++;
  if (context.isDaily && player.moves === 0 && context.scoring === 'points') next.enteredAt = context.now.game;
  if (isLuckyGuess(player, context, from.position, run.position)) next.guessCount = (player.guessCount ?? 0) + 1;
  // The review matches the wall hits in a dark room to its `walls` one to one, so a repeated hit is left out.
  const isRepeatedHit =
    run.position === from.position && getRoom(maze, run.position).dark && next.memory === player.memory;
  if (isRecordingReview(player, context) && !isRepeatedHit) {
    next.trails = player.trails?.with(-1, player.trails.at(-1) + encodePosition(run.position));
  }
  return applyRun(next, context, run);
}

/** Returns `player` itself if its latest hint still applies, and undefined if no proved room is within reach. */
export function applyHint(player: Player, { plan: { maze }, now }: StepContext, from: Walking): Player | undefined {
  // With the true doors of dark rooms, a hint never names a room behind an undiscovered wall.
  const litMaze = { ...maze, rooms: maze.rooms.map((room) => ({ ...room, dark: false })) };
  const evidence = buildEvidence(litMaze, player.memory);
  const targets = listSafeTargets(evidence, deduce(evidence), from.position);
  const activeHint = getActiveHint(player);
  if (activeHint && targets.includes(activeHint.position)) return player;
  const hint = selectShortestProof(evidence, targets);
  return hint && { ...player, at: now.wall, hints: [...(player.hints ?? []), hint] };
}

export function applyLeave(player: Player, context: StepContext): Player {
  return Object.assign(advanceStep(player, context), { run: undefined });
}

/** Returns `player` with another name and description, on the board too. */
export function applyProfile(player: Player, { name, description }: Omit<DisplayProfile, 'bot'>): Player {
  const bestRuns = Object.entries(player.best).map(([league, best]) => [league, { ...best, name }]);
  return { ...player, name, description, best: Object.fromEntries(bestRuns) };
}

/** Returns the latest hint, unless its room has been visited. */
export function getActiveHint({ hints, memory }: Player): Hint | undefined {
  const hint = hints?.at(-1);
  return hint && !hasRoom(memory.visited, hint.position) ? hint : undefined;
}

/** Returns the league of the player's board. Points are won once, so they stay in the league where they were won. */
export function getBoardLeague(player: Player): League {
  if (player.best.people?.points !== undefined) return 'people';
  return player.best.bots?.points !== undefined ? 'bots' : getLeague(player);
}

export function getBestRun(player: Player): BestRun | undefined {
  return player.best[getBoardLeague(player)];
}

export function decodeTrail(trail: string): number[] {
  return [...trail].map((digit) => Number.parseInt(digit, 16));
}

function encodePosition(position: number): string {
  return position.toString(16);
}

/** Returns a copy of `player` with the next step number. */
function advanceStep(player: Player, { now }: StepContext): Player {
  return { ...player, step: player.step + 1, at: now.wall };
}

function hasWon({ best }: Player): boolean {
  return best.people !== undefined || best.bots !== undefined;
}

function isRecordingReview(player: Player, { plan }: StepContext): boolean {
  return plan.maze.clues === true && !hasWon(player) && (player.trails ?? []).join('').length < MAX_REVIEW_LENGTH;
}

/** Only a first step into a harmless room runs the deduction. */
function isLuckyGuess(player: Player, { plan }: StepContext, from: number, to: number): boolean {
  const { maze, countsGuesses } = plan;
  if (!countsGuesses || hasRoom(player.memory.visited, to) || isTrap(getRoom(maze, to)) || hasWon(player)) return false;
  if (listProvedRooms(plan, player.memory).includes(to)) return false;
  return judgeStep(buildEvidence(maze, player.memory), from, to).verdict === 'needless';
}

/** Cached, since the players of one maze pass through the same few sets of visited rooms. */
function listProvedRooms({ id, maze }: Plan, memory: Memory): number[] {
  const key = `${id} ${memory.visited}`;
  const rooms = provedRoomCache.get(key) ?? deduce(buildEvidence(maze, memory)).safe;
  provedRoomCache.set(key, rooms);
  return rooms;
}

/** Mutates `player`, which must be a copy. */
function applyRun(player: Player, context: StepContext, run: Run): Player {
  player.run = run;
  player.trail = (player.trail + encodePosition(run.position)).slice(-MAX_TRAIL_LENGTH);
  player.memory = recordVisit(player.memory, run.position);
  if (run.kind === 'room') return player;

  const ending: Ending = [player.at, run.position];
  if (run.kind === 'death') {
    player.grave = run.position;
  } else {
    const best = createBestRun(player, context, run.score);
    if (best) player.best = { ...player.best, [getLeague(player)]: best };
    ending.push(run.score, ...(best?.points === undefined ? [] : [best.points]));
  }
  player.endings = [...(player.endings ?? []), ending].slice(-MAX_ENDING_COUNT);
  return player;
}

/** Returns undefined if the victory does not change the board. */
function createBestRun(player: Player, { scoring, now }: StepContext, score: number): BestRun | undefined {
  const { name, lives, moves, trail, enteredAt = now.game, guessCount = 0, hints = [] } = player;
  const best = { score, name, lives, moves, trail, guessCount, hintCount: hints.length };
  const previous = getBestRun(player);
  if (scoring === 'score') return score > (previous?.score ?? 0) ? best : undefined;
  // The difference can be negative, by the clock skew between two servers.
  return previous ? undefined : { ...best, points: computePoints(best), ms: Math.max(0, now.game - enteredAt) };
}
