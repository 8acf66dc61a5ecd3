// The data that a map draws, independent of any game's views.
import { getClue, getRegionRooms, isTrap } from '../../../../../shared/games/maze/clues.ts';
import type { Direction } from '../../../../../shared/games/maze/direction.ts';
import { type Grid, getPosition, type Maze, type Region, type Room } from '../../../../../shared/games/maze/maze.ts';
import type { Evidence } from '../../../../../shared/games/maze/memory.ts';
import { listRooms } from '../../../../../shared/games/maze/room-set.ts';

/** The player who owns a clue or made a mark. */
export interface MapSeat {
  name: string;
  /** A light CSS colour, on which `--ink` is legible. */
  colour: string;
}

export interface MapClue {
  region: Region;
  /** Absent if the number is hidden from the viewer. */
  traps?: number;
  /** The Manhattan distance to the treasure. */
  treasure?: number;
  owner?: MapSeat;
}

export type MapRoom = Pick<Room, 'penalty' | 'doors' | 'dark' | 'treasure'> & {
  /** Whether `doors` may be incomplete, as in a player's view of a dark room. */
  hidesDoors?: boolean;
  /** The sides of a dark room that are known to have no door. */
  walls?: Direction[];
  /** Present in every room of a maze with clues. Only such a room is drawn as a trap. */
  clue?: MapClue;
};

/** Indexed by position. Unexplored rooms are undefined. */
export type MapRooms = readonly (MapRoom | undefined)[];

/** What is known of a maze. */
export interface MapContents {
  rooms?: MapRooms;
  /** Drawn in unexplored rooms. */
  givenClues?: readonly (MapClue & { position: number })[];
}

/** An annotation of an unexplored room. */
export type Mark = 'trap' | 'safe' | 'question';

/** Indexed by position. */
export type Marks = Readonly<Record<number, Mark | undefined>>;

/** Returns the rooms that the player has visited. */
export function getKnownRooms(evidence: Evidence): MapRooms {
  const rooms: MapRoom[] = [];
  for (const room of evidence.map) rooms[getPosition(evidence, room)] = { ...room, hidesDoors: room.dark };
  return rooms;
}

/** Returns every room of `plan`, with its clue if the maze has clues. */
export function getPlanRooms(plan: Maze): MapRoom[] {
  return plan.rooms.map((room, position) => (plan.clues ? { ...room, clue: getClue(plan, position) } : room));
}

/** Returns the clue that is drawn at `position`. The chest replaces the treasure room's. */
export function findClue({ rooms, givenClues }: MapContents, position: number): MapClue | undefined {
  const room = rooms?.[position];
  if (room) return room.treasure === undefined ? room.clue : undefined;
  return givenClues?.find((clue) => clue.position === position);
}

/** Returns the positions that the clue at `position` counts, or none if there is no clue. */
export function listRegionPositions(grid: Grid, contents: MapContents, position: number): number[] {
  const clue = findClue(contents, position);
  return clue ? listRooms(getRegionRooms(grid, position, clue.region)) : [];
}

export function isKnownTrap(room: MapRoom | undefined): boolean {
  return !!room?.clue && isTrap(room);
}

/** Formats a penalty as its effect on health: −6, +12 or 0. */
export function formatPenalty(penalty: number): string {
  return penalty > 0 ? `−${penalty}` : `${penalty ? '+' : ''}${-penalty}`;
}
