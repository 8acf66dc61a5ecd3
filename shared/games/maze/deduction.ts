import { type GivenClue, getDistance, getRegionRooms, isTrap } from './clues.ts';
import {
  type ClueConstraint,
  type Constraint,
  getCluePositions,
  getViolatedClues,
  isSatisfied,
  listHittingSets,
  listLayouts,
} from './constraints.ts';
import { getPosition, listPositions, MAX_ROOMS } from './maze.ts';
import type { Evidence, KnownRoom } from './memory.ts';
import { countRooms, createRoomSet, hasRoom, listRooms, type RoomSet, selectRooms } from './room-set.ts';

/** What follows from a map. Rooms are identified by position: row × columns + column. */
export interface Deduction {
  /** The unvisited rooms that cannot be traps. */
  safe: number[];
  /** The unvisited rooms that must be traps. */
  traps: number[];
  /** By position, the fraction of consistent layouts in which the room is a trap: 0 is safe and 1 a trap. */
  risk: number[];
  /** The rooms where the treasure may be. */
  treasure: number[];
}

/** The facts from which it follows that a room is safe, or is a trap. */
export interface Proof {
  /** The positions of the trap clues, each of a visited room or a given one. */
  clues: number[];
  /** Whether it uses the maze's trap total. */
  usesTotal: boolean;
  /** Whether it uses the position of the treasure, whose room is no trap. */
  usesTreasure: boolean;
}

/** `Evidence` as constraints on the unvisited rooms, which are `total.rooms`. */
interface ConstraintSystem {
  total: Constraint;
  clues: ClueConstraint[];
  visitedTraps: RoomSet;
  treasureCandidates: RoomSet;
  /** Returns the number of treasure positions that are consistent with `layout`. */
  getWeight(layout: RoomSet): number;
}

/** In a set of facts, each clue has the bit of its position, and these two bits follow. */
const TOTAL_FACT = 1 << MAX_ROOMS;
const TREASURE_FACT = 1 << (MAX_ROOMS + 1);

/** Enumerates every layout of the remaining traps, so it finds all that can be proved. */
export function deduce(evidence: Evidence): Deduction {
  const { total, clues, visitedTraps, treasureCandidates, getWeight } = buildConstraints(evidence);
  const layouts = listLayouts(total, clues);
  const sumWeights = (traps: RoomSet): number =>
    layouts.reduce((sum, layout) => ((layout & traps) === traps ? sum + getWeight(layout) : sum), 0);
  const totalWeight = sumWeights(0);
  const risk = listPositions(evidence).map((position) => {
    if (!hasRoom(total.rooms, position)) return hasRoom(visitedTraps, position) ? 1 : 0;
    // A maze without clues has no consistent layout, and nothing is known.
    return totalWeight > 0 ? sumWeights(1 << position) / totalWeight : 0.5;
  });
  const unvisited = listRooms(total.rooms);
  return {
    safe: unvisited.filter((position) => risk[position] === 0),
    traps: unvisited.filter((position) => risk[position] === 1),
    risk,
    treasure: listRooms(treasureCandidates).filter((position) => !evidence.treasureIsSafe || risk[position] !== 1),
  };
}

/**
 * Returns a proof with the fewest facts, and among those the fewest clues, that the unvisited room at `position` is safe
 * or is a trap. Returns undefined if it could be either.
 */
export function prove(evidence: Evidence, position: number): Proof | undefined {
  const { safe, traps } = deduce(evidence);
  const isSafe = safe.includes(position);
  if (!isSafe && !traps.includes(position)) return undefined;
  const system = buildConstraints(evidence);
  const violations = listCounterexampleViolations(system, position, isSafe);
  const cluePositions = getCluePositions(system.clues);
  for (let size = 1; ; size++) {
    const [proof] = listHittingSets(violations, cluePositions | TOTAL_FACT | TREASURE_FACT, size)
      .map((facts) => ({
        clues: listRooms(facts & cluePositions),
        usesTotal: (facts & TOTAL_FACT) !== 0,
        usesTreasure: (facts & TREASURE_FACT) !== 0,
      }))
      .sort(compareProofs);
    if (proof) return proof;
  }
}

/** Orders proofs by their number of facts, and then of clues. */
export function compareProofs(a: Proof, b: Proof): number {
  const countFacts = (proof: Proof): number =>
    proof.clues.length + Number(proof.usesTotal) + Number(proof.usesTreasure);
  return countFacts(a) - countFacts(b) || a.clues.length - b.clues.length;
}

/** Returns the readable trap clues: those of visited rooms, then the other given ones. */
export function listKnownClues(evidence: Evidence): GivenClue[] {
  const clues: GivenClue[] = [];
  for (const room of evidence.map) {
    if (room.clue)
      clues.push({ position: getPosition(evidence, room), region: room.clue.region, traps: room.clue.traps });
  }
  const positions = createRoomSet(clues.map(({ position }) => position));
  return clues.concat(evidence.givenClues?.filter(({ position }) => !hasRoom(positions, position)) ?? []);
}

/** Returns the distinct sets of facts violated by the layouts, of any size, that contradict `isSafe` at `position`. */
function listCounterexampleViolations(system: ConstraintSystem, position: number, isSafe: boolean): RoomSet[] {
  const { total, clues, getWeight } = system;
  const violations = new Set<RoomSet>();
  const otherRooms = total.rooms & ~(1 << position);
  for (let subset = otherRooms; subset >= 0; subset = subset === 0 ? -1 : (subset - 1) & otherRooms) {
    const layout = isSafe ? subset | (1 << position) : subset;
    const totalViolation = isSatisfied(layout, total) ? 0 : TOTAL_FACT;
    const treasureViolation = getWeight(layout) > 0 ? 0 : TREASURE_FACT;
    violations.add(getViolatedClues(layout, clues) | totalViolation | treasureViolation);
  }
  return [...violations];
}

function buildConstraints(evidence: Evidence): ConstraintSystem {
  const getPositions = (rooms: KnownRoom[]): RoomSet => createRoomSet(rooms.map((room) => getPosition(evidence, room)));
  const visited = getPositions(evidence.map);
  const visitedTraps = getPositions(evidence.map.filter(isTrap));
  const unvisited = selectRooms(evidence.rows * evidence.columns, (position) => !hasRoom(visited, position));
  const clues = listKnownClues(evidence).map(({ position, region, traps }) => {
    const rooms = getRegionRooms(evidence, position, region);
    return { position, rooms: rooms & unvisited, trapCount: traps - countRooms(rooms & visitedTraps) };
  });
  const treasureCandidates = getTreasureCandidates(evidence, unvisited);
  return {
    total: { rooms: unvisited, trapCount: (evidence.traps ?? -1) - countRooms(visitedTraps) },
    clues,
    visitedTraps,
    treasureCandidates,
    getWeight: (layout) => (evidence.treasureIsSafe ? countRooms(treasureCandidates & ~layout) : 1),
  };
}

function getTreasureCandidates(evidence: Evidence, unvisited: RoomSet): RoomSet {
  const treasureRoom = evidence.map.find((room) => room.treasure !== undefined);
  if (treasureRoom) return 1 << getPosition(evidence, treasureRoom);
  const isConsistent = (room: KnownRoom, position: number): boolean =>
    !room.clue || room.clue.treasure === getDistance(evidence, getPosition(evidence, room), position);
  return createRoomSet(
    listRooms(unvisited).filter((position) => evidence.map.every((room) => isConsistent(room, position))),
  );
}
