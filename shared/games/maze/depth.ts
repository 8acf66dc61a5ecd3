// How much reasoning a maze with clues needs, regardless of health.
import { findUndecidedRooms, getViolatedClues, listHittingSets } from './constraints.ts';
import { MAX_ROOMS } from './maze.ts';
import { getConstraints, getFrontier, getReachableRooms, type Puzzle } from './puzzle.ts';
import { countRooms, createRoomSet, hasRoom, listRooms, listSubsets, type RoomSet } from './room-set.ts';
import { START_POSITION } from './run.ts';

const ENTRANCE: RoomSet = 1 << START_POSITION;

export interface DepthAnalysis {
  /** Whether `visited` includes the treasure. */
  isSolved: boolean;
  /** How often one clue at a time, chained, opened no new room although all clues together did. */
  depth: number;
  /** The rooms entered without risk, up to the treasure or to the first forced guess. */
  visited: RoomSet;
}

/** Enters every room that single clues prove safe, and combines clues only when there is none. */
export function analyzeDepth(puzzle: Puzzle): DepthAnalysis {
  let [visited, decided, depth] = [ENTRANCE, ENTRANCE, 0];
  while (!(visited & puzzle.treasure)) {
    const harmless = getFrontier(puzzle, visited) & ~puzzle.traps;
    decided = propagateClues(puzzle, visited | puzzle.given, decided | locateTreasure(puzzle, visited));
    if (!(harmless & decided)) {
      decided = combineClues(puzzle, visited | puzzle.given, decided);
      if (!(harmless & decided)) return { isSolved: false, depth, visited };
      depth++;
    }
    visited |= harmless & decided;
  }
  return { isSolved: true, depth, visited };
}

/** Applies the total and each clue of `clueRooms` separately, to a fixed point. Returns the extended `decided`. */
export function propagateClues(puzzle: Puzzle, clueRooms: RoomSet, decided: RoomSet): RoomSet {
  const { total, clues } = getConstraints(puzzle, clueRooms, decided);
  const uniform = [total, ...clues].filter(
    ({ rooms, trapCount }) => trapCount === 0 || trapCount === countRooms(rooms),
  );
  const extended = uniform.reduce((union, { rooms }) => union | rooms, decided);
  return extended === decided ? decided : propagateClues(puzzle, clueRooms, extended);
}

/** Applies the total and all clues of `clueRooms` together. Returns the extended `decided`. */
export function combineClues(puzzle: Puzzle, clueRooms: RoomSet, decided: RoomSet): RoomSet {
  const { total, clues } = getConstraints(puzzle, clueRooms, decided);
  return puzzle.rooms & ~findUndecidedRooms(total, clues);
}

/** Returns the rooms entered, up to the treasure, if each needs a proof from the total and `maxClueCount` trap clues. */
export function exploreWithClueLimit(puzzle: Puzzle, maxClueCount: number): RoomSet {
  let visited = ENTRANCE;
  while (!(visited & puzzle.treasure)) {
    const next = getProvableExits(puzzle, visited, maxClueCount);
    if (next === 0) break;
    visited |= next;
  }
  return visited;
}

/** Returns how many trap clues, besides the total, the hardest step needs. Infinity if they do not suffice. */
export function countHardestClues(puzzle: Puzzle): number {
  const isSufficient = (clueCount: number): boolean =>
    (exploreWithClueLimit(puzzle, clueCount) & puzzle.treasure) !== 0;
  if (!isSufficient(MAX_ROOMS)) return Infinity;
  let clueCount = 0;
  while (!isSufficient(clueCount)) clueCount++;
  return clueCount;
}

/** Returns whether some order of safe steps leads through a one-way door to where no provable room is reachable. */
export function hasDeadEnd(puzzle: Puzzle, maxClueCount: number): boolean {
  const provableExitCache = new Map<RoomSet, RoomSet>();
  const states = new Map([['', { visited: ENTRANCE, reachable: ENTRANCE }]]);
  for (const { visited, reachable } of states.values()) {
    const provable = provableExitCache.get(visited) ?? getProvableExits(puzzle, visited, maxClueCount);
    provableExitCache.set(visited, provable);
    const choices = getFrontier(puzzle, reachable) & provable;
    if (choices === 0) return true;
    for (const choice of listRooms(choices & ~puzzle.treasure)) {
      const nextVisited = visited | (1 << choice);
      const next = { visited: nextVisited, reachable: getReachableRooms(puzzle, 1 << choice, nextVisited) };
      states.set(`${next.visited} ${next.reachable}`, next);
    }
  }
  return false;
}

/** Returns the frontier rooms that the total and at most `maxClueCount` readable trap clues prove safe. */
function getProvableExits(puzzle: Puzzle, visited: RoomSet, maxClueCount: number): RoomSet {
  const clueRooms = visited | puzzle.given;
  const { total, clues } = getConstraints(puzzle, clueRooms, visited);
  const layouts = listSubsets(total.rooms, total.trapCount);
  const violations = layouts.map((layout) => getViolatedClues(layout, clues));
  const proofSize = Math.min(maxClueCount, clues.length);
  const isProvable = (position: number): boolean => {
    const counterexamples = violations.filter((_, index) => hasRoom(layouts[index] ?? 0, position));
    return listHittingSets(counterexamples, clueRooms, proofSize).length > 0;
  };
  return createRoomSet(listRooms(getFrontier(puzzle, visited) & ~puzzle.traps).filter(isProvable));
}

/** Returns the treasure's room if it is harmless and the distance clues of `visited` leave no other, otherwise 0. */
function locateTreasure({ rooms, traps, treasure, treasureCandidates }: Puzzle, visited: RoomSet): RoomSet {
  const candidates = listRooms(visited).reduce(
    (intersection, position) => intersection & (treasureCandidates[position] ?? 0),
    rooms & ~visited,
  );
  return candidates === treasure ? treasure & ~traps : 0;
}
