import { getDistance, getRegionRooms, getTrapRooms } from './clues.ts';
import type { ClueConstraint, Constraint } from './constraints.ts';
import { getRoom, type Maze } from './maze.ts';
import { getTreasurePosition, listExits } from './paths.ts';
import { countRooms, createRoomSet, listRooms, type RoomSet, selectRooms } from './room-set.ts';

/** The logic of a maze as bit masks, for analyses that know the solution. The arrays are indexed by position. */
export interface Puzzle {
  rooms: RoomSet;
  traps: RoomSet;
  given: RoomSet;
  /** The one room with the treasure. */
  treasure: RoomSet;
  exits: RoomSet[];
  /** The rooms that each trap clue counts. */
  regions: RoomSet[];
  /** The rooms in which each distance clue allows the treasure. */
  treasureCandidates: RoomSet[];
}

export function createPuzzle(maze: Maze): Puzzle {
  const roomCount = maze.rooms.length;
  const treasure = getTreasurePosition(maze);
  return {
    rooms: selectRooms(roomCount, () => true),
    traps: getTrapRooms(maze),
    given: selectRooms(roomCount, (position) => getRoom(maze, position).given === true),
    treasure: 1 << treasure,
    exits: maze.rooms.map((_, position) => createRoomSet(listExits(maze, position))),
    regions: maze.rooms.map(({ region }, position) => getRegionRooms(maze, position, region)),
    treasureCandidates: maze.rooms.map((_, origin) => {
      const distance = getDistance(maze, origin, treasure);
      return selectRooms(roomCount, (position) => getDistance(maze, origin, position) === distance);
    }),
  };
}

/** Returns the rooms outside `rooms` that a door of one of them leads to. */
export function getFrontier({ exits }: Puzzle, rooms: RoomSet): RoomSet {
  return listRooms(rooms).reduce((frontier, position) => frontier | (exits[position] ?? 0), 0) & ~rooms;
}

/** Returns the rooms that doors lead to from `start` without leaving `allowed`, and `start`. */
export function getReachableRooms(puzzle: Puzzle, start: RoomSet, allowed: RoomSet): RoomSet {
  const next = getFrontier(puzzle, start) & allowed;
  return next === 0 ? start : getReachableRooms(puzzle, start | next, allowed);
}

/** Returns what the trap total and the clues of `clueRooms` say of the rooms outside `decided`. */
export function getConstraints(
  { rooms, traps, regions }: Puzzle,
  clueRooms: RoomSet,
  decided: RoomSet,
): { total: Constraint; clues: ClueConstraint[] } {
  const undecided = rooms & ~decided;
  const clues = listRooms(clueRooms).map((position) => {
    const region = (regions[position] ?? 0) & undecided;
    return { position, rooms: region, trapCount: countRooms(region & traps) };
  });
  return { total: { rooms: undecided, trapCount: countRooms(undecided & traps) }, clues };
}
