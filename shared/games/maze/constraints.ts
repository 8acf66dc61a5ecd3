// Trap counts as constraints on bit masks. A layout is the set of rooms that are traps.
import { countRooms, createRoomSet, listSubsets, type RoomSet } from './room-set.ts';

/** Exactly `trapCount` of `rooms` are traps. */
export interface Constraint {
  rooms: RoomSet;
  trapCount: number;
}

/** The constraint of the trap clue of the room at `position`. */
export interface ClueConstraint extends Constraint {
  position: number;
}

export function isSatisfied(layout: RoomSet, { rooms, trapCount }: Constraint): boolean {
  return countRooms(layout & rooms) === trapCount;
}

/** Returns the layouts within `total.rooms` that satisfy `total` and all `clues`. There are at most 6,435. */
export function listLayouts(total: Constraint, clues: readonly Constraint[]): RoomSet[] {
  return listPartialLayouts(total.rooms, 0, [total, ...clues]);
}

/** Equals `getUndecidedRooms(listLayouts(total, clues))`, with fewer layouts enumerated. */
export function findUndecidedRooms(total: Constraint, clues: readonly Constraint[]): RoomSet {
  // The rooms that no clue covers are interchangeable, so only their trap count is enumerated.
  const uncovered = clues.reduce((rooms, clue) => rooms & ~clue.rooms, total.rooms);
  let [possibleTraps, possibleHarmless] = [0, 0];
  for (const layout of listPartialLayouts(total.rooms & ~uncovered, uncovered, [total, ...clues])) {
    const missingCount = total.trapCount - countRooms(layout);
    possibleTraps |= missingCount > 0 ? layout | uncovered : layout;
    possibleHarmless |= missingCount < countRooms(uncovered) ? ~layout : ~(layout | uncovered);
  }
  return possibleTraps & possibleHarmless;
}

/** Returns, by backtracking, the subsets of `rooms` with which further traps in `freeRooms` can satisfy each constraint. */
function listPartialLayouts(rooms: RoomSet, freeRooms: RoomSet, constraints: readonly Constraint[]): RoomSet[] {
  const layouts: RoomSet[] = [];
  function extendLayout(layout: RoomSet, remaining: RoomSet): void {
    const upperBound = layout | remaining | freeRooms;
    for (const constraint of constraints) {
      if (countRooms(layout & constraint.rooms) > constraint.trapCount) return;
      if (countRooms(upperBound & constraint.rooms) < constraint.trapCount) return;
    }
    if (remaining === 0) return void layouts.push(layout);
    const lowestRoom = remaining & -remaining;
    extendLayout(layout, remaining ^ lowestRoom);
    extendLayout(layout | lowestRoom, remaining ^ lowestRoom);
  }
  extendLayout(0, rooms);
  return layouts;
}

/** Returns the positions of the `clues` that `layout` contradicts. */
export function getViolatedClues(layout: RoomSet, clues: readonly ClueConstraint[]): RoomSet {
  let violated = 0;
  for (const clue of clues) if (!isSatisfied(layout, clue)) violated |= 1 << clue.position;
  return violated;
}

export function getCluePositions(clues: readonly ClueConstraint[]): RoomSet {
  return createRoomSet(clues.map(({ position }) => position));
}

/**
 * Returns the subsets of `candidates` with `size` members that intersect each of `violations`. Given the clues that
 * each counterexample to a claim violates, these are the proofs of that claim.
 */
export function listHittingSets(violations: readonly RoomSet[], candidates: RoomSet, size: number): RoomSet[] {
  return listSubsets(candidates, size).filter((subset) => violations.every((violated) => violated & subset));
}

/** Returns the rooms that are traps in some of `layouts` but not in all. */
export function getUndecidedRooms(layouts: readonly RoomSet[]): RoomSet {
  const [first = 0] = layouts;
  return layouts.reduce((rooms, layout) => rooms | (layout ^ first), 0);
}
