// Plays a team maze in rounds: every seat marks what it can prove, and the team then enters the safe rooms in reach.
import { getConstraints, getReachableRooms, type Puzzle } from '../maze/puzzle.ts';
import type { RoomSet } from '../maze/room-set.ts';
import { START_POSITION } from '../maze/run.ts';
import { deduceAll, listSimpleDeductions, type SeatEvidence } from './deduction.ts';

export interface Simulation {
  isSolved: boolean;
  opened: RoomSet;
  /** By round and then by seat, the rooms that the seat proved. */
  rounds: RoomSet[][];
}

/** Returns the rooms that one seat proves from `evidence`. */
export type Reasoner = (evidence: SeatEvidence) => RoomSet;

export function reasonSimply(evidence: SeatEvidence): RoomSet {
  return listSimpleDeductions(evidence).reduce((rooms, { safe, traps }) => rooms | safe | traps, 0);
}

export function reasonPerfectly(evidence: SeatEvidence): RoomSet {
  const { safe = 0, traps = 0 } = deduceAll(evidence) ?? {};
  return safe | traps;
}

/** Returns the evidence of a seat that reads the clues of `clueRooms` and knows the kinds of `known`. */
export function buildEvidence(puzzle: Puzzle, clueRooms: RoomSet, known: RoomSet): SeatEvidence {
  return { ...getConstraints(puzzle, clueRooms, 0), safe: known & ~puzzle.traps, traps: known & puzzle.traps };
}

/** `seatRooms` has the rooms whose clues each seat owns. `initiallyKnown` has rooms known to be safe from the start. */
export function simulateTeam(puzzle: Puzzle, seatRooms: RoomSet[], reason: Reasoner, initiallyKnown = 0): Simulation {
  let opened = 1 << START_POSITION;
  let known = opened | initiallyKnown;
  const rounds: RoomSet[][] = [];
  while (!(opened & puzzle.treasure)) {
    const readable = opened | puzzle.given;
    const proved = seatRooms.map((rooms) => reason(buildEvidence(puzzle, rooms & readable, known)) & ~known);
    if (!proved.some(Boolean)) return { isSolved: false, opened, rounds };
    rounds.push(proved);
    for (const rooms of proved) known |= rooms;
    opened = getReachableRooms(puzzle, opened, known & ~puzzle.traps);
  }
  return { isSolved: true, opened, rounds };
}
