import { getRegionRooms, getTrapRooms } from '../maze/clues.ts';
import { getRoom, listPositions } from '../maze/maze.ts';
import { countRooms, createRoomSet, hasRoom, type RoomSet } from '../maze/room-set.ts';
import { FULL_HEALTH, START_POSITION } from '../maze/run.ts';
import type { TeamMaze } from './generator.ts';
import { ABSENCE_TIMEOUT_MS } from './limits.ts';
import type { Mark, Question, ReviewEntry } from './protocol.ts';

export interface Explorer {
  position: number;
  health: number;
  deathCount: number;
  /** Set on reaching the treasure. */
  score?: number;
  /** Game time. Undefined while the player is connected. */
  awaySince?: number;
  /** Set after `ABSENCE_TIMEOUT_MS` away, and on leaving. */
  isAbsent?: boolean;
  hasLeft?: boolean;
}

export interface TeamState extends TeamMaze {
  /** By seat. */
  explorers: Explorer[];
  /** The rooms that anyone has entered. */
  opened: RoomSet;
  /** At most one for each room, oldest first. */
  marks: Mark[];
  /** At most one for each seat. */
  questions: Question[];
  guessCount: number;
  review: ReviewEntry[];
}

export function createTeamState(teamMaze: TeamMaze, seatCount: number): TeamState {
  return {
    ...teamMaze,
    explorers: Array.from({ length: seatCount }, () => ({
      position: START_POSITION,
      health: FULL_HEALTH,
      deathCount: 0,
    })),
    opened: 1 << START_POSITION,
    marks: [],
    questions: [],
    guessCount: 0,
    review: [],
  };
}

export function getExplorer({ explorers }: TeamState, seat: number): Explorer {
  const explorer = explorers[seat];
  if (!explorer) throw new RangeError(`The team has no seat ${seat}.`);
  return explorer;
}

/** An absent seat's clues all pass to the next seat that is present. Split up, a pair could no longer be combined. */
export function getOwnerSeat({ owners, explorers }: TeamState, position: number): number {
  const dealtSeat = owners[position] ?? 0;
  const candidates = explorers.map((_, offset) => (dealtSeat + offset) % explorers.length);
  return candidates.find((seat) => !explorers[seat]?.isAbsent) ?? dealtSeat;
}

/** Returns the rooms whose clues can be read by now: by `seat`, or without one by any seat. */
export function getReadableRooms(state: TeamState, seat?: number): RoomSet {
  const positions = listPositions(state.maze).filter(
    (position) =>
      (hasRoom(state.opened, position) || getRoom(state.maze, position).given) &&
      (seat === undefined || getOwnerSeat(state, position) === seat),
  );
  return createRoomSet(positions);
}

export function countRegionTraps({ maze }: TeamState, position: number): number {
  return countRooms(getRegionRooms(maze, position, getRoom(maze, position).region) & getTrapRooms(maze));
}

export function updatePresence(state: TeamState, seats: readonly { awaySince?: number }[]): void {
  for (const [seat, { awaySince }] of seats.entries()) {
    const explorer = getExplorer(state, seat);
    explorer.awaySince = awaySince;
    if (awaySince === undefined && !explorer.hasLeft) explorer.isAbsent = undefined;
  }
}

/** Returns the game time at which the next seat becomes absent. */
export function getAbsenceDeadline({ explorers }: TeamState): number | undefined {
  const times = explorers.flatMap(({ awaySince, isAbsent }) => (isAbsent ? [] : (awaySince ?? [])));
  return times.length > 0 ? Math.min(...times) + ABSENCE_TIMEOUT_MS : undefined;
}

export function expireAbsences({ explorers }: TeamState, now: number): void {
  for (const explorer of explorers) {
    if ((explorer.awaySince ?? Infinity) + ABSENCE_TIMEOUT_MS <= now) explorer.isAbsent = true;
  }
}

export function leaveTeam(state: TeamState, seat: number): void {
  Object.assign(getExplorer(state, seat), { isAbsent: true, hasLeft: true });
}
