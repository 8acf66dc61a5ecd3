import { isTrap } from '../maze/clues.ts';
import type { Direction } from '../maze/direction.ts';
import { getRoom } from '../maze/maze.ts';
import { createPuzzle, getFrontier, getReachableRooms } from '../maze/puzzle.ts';
import { createRoomSet, hasRoom } from '../maze/room-set.ts';
import { FULL_HEALTH, move, START_POSITION } from '../maze/run.ts';
import { deduceAll, listSimpleDeductions } from './deduction.ts';
import type { MarkKind, ReviewEntry } from './protocol.ts';
import { buildEvidence } from './simulation.ts';
import { getExplorer, getReadableRooms, type TeamState } from './state.ts';

export function moveExplorer(state: TeamState, seat: number, direction: Direction): void {
  const explorer = getExplorer(state, seat);
  const run = move(state.maze, { kind: 'room', ...explorer }, direction);
  if (!hasRoom(state.opened, run.position)) openRoom(state, seat, run.position);
  if (run.kind === 'death') {
    Object.assign(explorer, { position: START_POSITION, health: FULL_HEALTH, deathCount: explorer.deathCount + 1 });
  } else {
    Object.assign(explorer, { position: run.position, health: run.health });
    if (run.kind === 'victory') explorer.score = run.score;
  }
}

/** A null `mark` clears the room's mark, whoever made it. An opened room takes no mark. */
export function markRoom(state: TeamState, seat: number, position: number, mark: MarkKind | null): void {
  const current = state.marks.find((other) => other.position === position);
  if (hasRoom(state.opened, position) || (current?.mark ?? null) === mark) return;
  if (mark) addReviewEntry(state, judgeClaim(state, seat, position, mark));
  removeSignals(state, position);
  if (mark) state.marks.push({ position, mark, seat });
}

/** Asks the team about a room. A null `position` withdraws the seat's question. */
export function askAboutRoom(state: TeamState, seat: number, position: number | null): void {
  state.questions = state.questions.filter((question) => question.seat !== seat);
  if (position !== null && !hasRoom(state.opened, position)) state.questions.push({ position, seat });
}

function openRoom(state: TeamState, seat: number, position: number): void {
  const isGuess = isLuckyGuess(state, seat, position);
  const isMarkedSafe = state.marks.some((other) => other.position === position && other.mark === 'safe');
  const isTreasure = getRoom(state.maze, position).treasure !== undefined;
  if (isGuess) {
    state.guessCount++;
    addReviewEntry(state, { position, seat, mark: 'safe', action: 'entered', verdict: 'lucky', clues: [] });
  } else if (!isMarkedSafe && !isTreasure) {
    addReviewEntry(state, { ...judgeClaim(state, seat, position, 'safe'), action: 'entered' });
  }
  state.opened |= 1 << position;
  removeSignals(state, position);
}

function removeSignals(state: TeamState, position: number): void {
  state.marks = state.marks.filter((mark) => mark.position !== position);
  state.questions = state.questions.filter((question) => question.position !== position);
}

/** A step into a harmless room that all seats' clues together did not prove safe, while a proved room was in reach. */
function isLuckyGuess(state: TeamState, seat: number, position: number): boolean {
  const puzzle = createPuzzle(state.maze);
  const { safe = 0 } = deduceAll(buildEvidence(puzzle, getReadableRooms(state), state.opened | puzzle.treasure)) ?? {};
  if (hasRoom(safe | puzzle.traps, position)) return false;
  const reachable = getReachableRooms(puzzle, 1 << getExplorer(state, seat).position, state.opened & ~puzzle.traps);
  return (getFrontier(puzzle, reachable) & safe & ~state.opened) !== 0;
}

/** Judges the claim that a room is of the kind `mark`, by the seat's own clues and the correct marks of other rooms. */
function judgeClaim(state: TeamState, seat: number, position: number, mark: MarkKind): ReviewEntry {
  const entry = { position, seat, mark, action: 'marked', clues: [] as number[] } as const;
  const isCorrect = (room: number, kind: MarkKind): boolean => isTrap(getRoom(state.maze, room)) === (kind === 'trap');
  if (!isCorrect(position, mark)) return { ...entry, verdict: 'wrong' };
  const puzzle = createPuzzle(state.maze);
  const correctMarks = state.marks.filter((other) => isCorrect(other.position, other.mark));
  const known = state.opened | puzzle.treasure | createRoomSet(correctMarks.map((other) => other.position));
  const evidence = buildEvidence(puzzle, getReadableRooms(state, seat), known);
  const { safe = 0, traps = 0 } = deduceAll(evidence) ?? {};
  if (!hasRoom(safe | traps, position)) return { ...entry, verdict: 'unproved' };
  const proof = listSimpleDeductions(evidence).find((step) => hasRoom(step.safe | step.traps, position));
  return { ...entry, verdict: 'proved', clues: proof?.clues ?? [] };
}

/** Keeps the first entry for each room, seat and verdict, which bounds the list. */
function addReviewEntry({ review }: TeamState, entry: ReviewEntry): void {
  const isRepeat = review.some(
    ({ position, seat, verdict }) => position === entry.position && seat === entry.seat && verdict === entry.verdict,
  );
  if (!isRepeat) review.push(entry);
}
