import { type Clue, countTraps, type GivenClue, getClue, isTreasureSafe, listGivenClues } from './clues.ts';
import type { Direction } from './direction.ts';
import { type Grid, getCoordinates, getRoom, type Maze } from './maze.ts';

/** A room as one player knows it. Rows and columns count from 0, in the north-west corner. */
export interface KnownRoom {
  id: number;
  row: number;
  column: number;
  description: string;
  /** Identifies a built-in `description`, for translation. */
  descriptionId?: string;
  penalty: number;
  doors: Direction[];
  dark?: boolean;
  treasure?: number;
  /** Only in a maze with clues. */
  clue?: Clue;
  /** In a dark room of a maze with clues, the walls that the player has hit, in order of discovery. */
  walls?: Direction[];
}

/** The input of a deduction. A full maze view satisfies it. */
export interface Evidence extends Grid {
  /** The trap total. Absent in a maze without clues, where nothing can be deduced. */
  traps?: number;
  /** The treasure's room is known to be no trap, as in every generated maze. */
  treasureIsSafe?: boolean;
  givenClues?: GivenClue[];
  map: KnownRoom[];
}

/** What a player has learnt of a maze over all their lives. */
export interface Memory {
  /** One bit for each visited position. */
  visited: number;
  /** By position of a dark room, in order of discovery: the doors used and, in a maze with clues, the walls hit. */
  felt: Record<number, Direction[]>;
}

export const EMPTY_MEMORY: Memory = { visited: 0, felt: {} };

export function recordVisit(memory: Memory, position: number): Memory {
  const visited = memory.visited | (1 << position);
  return visited === memory.visited ? memory : { visited, felt: memory.felt };
}

/** Records an attempt to leave a room. Returns `memory` itself unless it discovered a side of a dark room. */
export function recordExit(maze: Maze, memory: Memory, position: number, direction: Direction): Memory {
  const room = getRoom(maze, position);
  if (!room.dark || !(maze.clues || room.doors.includes(direction))) return memory;
  const felt = memory.felt[position] ?? [];
  if (felt.includes(direction)) return memory;
  return { visited: memory.visited, felt: { ...memory.felt, [position]: [...felt, direction] } };
}

export function buildKnownRoom(maze: Maze, memory: Memory, position: number): KnownRoom {
  const { id, description, penalty, doors, dark, treasure } = getRoom(maze, position);
  const { row, column } = getCoordinates(maze, position);
  const room: KnownRoom = { id, row, column, description, penalty, doors, dark, treasure };
  if (maze.clues) room.clue = getClue(maze, position);
  if (!dark) return room;
  const felt = memory.felt[position] ?? [];
  room.doors = doors.filter((door) => felt.includes(door));
  if (maze.clues) room.walls = felt.filter((direction) => !doors.includes(direction));
  return room;
}

export function buildKnownMap(maze: Maze, memory: Memory): KnownRoom[] {
  return maze.rooms.flatMap((_, position) =>
    memory.visited & (1 << position) ? buildKnownRoom(maze, memory, position) : [],
  );
}

export function buildEvidence(maze: Maze, memory: Memory): Evidence {
  return {
    rows: maze.rows,
    columns: maze.columns,
    traps: countTraps(maze),
    treasureIsSafe: isTreasureSafe(maze),
    givenClues: listGivenClues(maze),
    map: buildKnownMap(maze, memory),
  };
}
