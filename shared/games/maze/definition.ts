import { createFailure, createFault, type Fault, joinPath } from './fault.ts';
import { type Fields, readFields } from './fields.ts';
import { type Grid, getCoordinates, getNeighbour, MAX_ROOMS, type Maze, type Room } from './maze.ts';
import { getMoveCounts, getTreasurePosition } from './paths.ts';
import { START_POSITION } from './run.ts';
import { MAZE_FIELDS, ROOM_FIELDS } from './schema.ts';
import { type Solution, solve } from './solver.ts';

export { describeFault, type Fault } from './fault.ts';

export type ParsedMaze = { ok: true; maze: Maze; solution: Solution } | { ok: false; faults: Fault[] };

type PartialRoom = Fields<typeof ROOM_FIELDS>['values'];

/** Parses untrusted `input` into a maze that can be won, or returns its faults. */
export function parseMaze(input: unknown): ParsedMaze {
  const header = readFields(MAZE_FIELDS, input, '');
  const { title = '', description = '', rows, columns, clues, rooms: roomInputs } = header.values;
  const parsedRooms = (roomInputs ?? []).map((room, position) => readFields(ROOM_FIELDS, room, getRoomPath(position)));
  const rooms = parsedRooms.map((room) => room.values);
  const faults = [...header.faults, ...parsedRooms.flatMap((room) => room.faults), ...validateIds(rooms)];
  if (roomInputs) faults.push(...validateTreasure(rooms, faults));
  if (!roomInputs || !rows || !columns) return createFailure(faults);
  faults.push(...validateGrid({ rows, columns }, rooms));
  if (faults.length > 0) return createFailure(faults);

  const maze = { title, description, rows, columns, ...(clues && { clues }), rooms: rooms.map(normaliseRoom) };
  const solution = solve(maze);
  return solution ? { ok: true, maze, solution } : createFailure([diagnoseUnwinnable(maze)]);
}

function getRoomPath(position: number, field?: string): string {
  const path = joinPath('rooms', position);
  return field ? joinPath(path, field) : path;
}

function getOneBasedCell(grid: Grid, position: number): { row: number; column: number } {
  const { row, column } = getCoordinates(grid, position);
  return { row: row + 1, column: column + 1 };
}

/** Fills in the required fields, and omits the optional ones that have their default. */
function normaliseRoom(room: PartialRoom, position: number): Room {
  const {
    id = position + 1,
    description = '',
    penalty = 0,
    doors = [],
    treasure,
    dark,
    region = 'around',
    given,
  } = room;
  return {
    id,
    description,
    penalty,
    doors,
    ...(treasure !== undefined && { treasure }),
    ...(dark && { dark }),
    ...(region !== 'around' && { region }),
    ...(given && { given }),
  };
}

function validateIds(rooms: PartialRoom[]): Fault[] {
  const ids = rooms.map(normaliseRoom).map((room) => room.id);
  return ids.flatMap((id, position) => {
    const otherIndex = ids.indexOf(id);
    if (otherIndex === position) return [];
    const isDefault = rooms[otherIndex]?.id === undefined || rooms[position]?.id === undefined;
    return createFault(getRoomPath(position, 'id'), isDefault ? 'default_id_repeated' : 'id_repeated', {
      id,
      otherIndex,
    });
  });
}

function validateTreasure(rooms: PartialRoom[], previousFaults: Fault[]): Fault[] {
  const [otherIndex, ...repeats] = rooms.flatMap((room, position) => (room.treasure === undefined ? [] : position));
  if (otherIndex !== undefined) {
    return repeats.map((position) =>
      createFault(getRoomPath(position, 'treasure'), 'treasure_repeated', { otherIndex }),
    );
  }
  const hasInvalidTreasure = previousFaults.some((fault) => fault.place.endsWith('].treasure'));
  return hasInvalidTreasure ? [] : [createFault('rooms', 'treasure_missing')];
}

function validateGrid(grid: Grid, rooms: PartialRoom[]): Fault[] {
  const size = grid.rows * grid.columns;
  if (size > MAX_ROOMS) return [createFault('rows', 'grid_too_large', { ...grid, size, max: MAX_ROOMS })];
  // A missing room shifts the later ones, so their doors cannot be validated.
  if (size !== rooms.length) return [createFault('rooms', 'grid_mismatch', { ...grid, size, count: rooms.length })];
  return rooms.flatMap(({ doors = [] }, position) =>
    doors
      .filter((direction) => getNeighbour(grid, position, direction) === undefined)
      .map((direction) =>
        createFault(getRoomPath(position, 'doors'), 'door_off_grid', { direction, ...getOneBasedCell(grid, position) }),
      ),
  );
}

function diagnoseUnwinnable(maze: Maze): Fault {
  const treasure = getTreasurePosition(maze);
  return getMoveCounts(maze, START_POSITION).has(treasure)
    ? createFault(getRoomPath(treasure), 'too_deadly')
    : createFault(getRoomPath(treasure), 'treasure_unreachable', getOneBasedCell(maze, treasure));
}
