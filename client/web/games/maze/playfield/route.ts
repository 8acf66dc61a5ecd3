// Converts a tap on the map into moves, using only the player's own map.
import { DIRECTIONS, type Direction } from '../../../../../shared/games/maze/direction.ts';
import { type Grid, getNeighbour, getPosition } from '../../../../../shared/games/maze/maze.ts';
import type { Evidence, KnownRoom } from '../../../../../shared/games/maze/memory.ts';
import { FULL_HEALTH } from '../../../../../shared/games/maze/run.ts';
import { getKnownRooms, isKnownTrap, type MapContents, type MapRooms, type Marks } from '../map/model.ts';

/** A route that costs at least this much health needs confirmation. */
const COSTLY_ROUTE_HEALTH = 25;
/** The cost in health that route finding adds for each move. */
const SIDE_WEIGHTS = { door: 0.01, unknown: 10 };

/** A player's map, and their position on it. */
export interface PlayerState extends Grid, MapContents {
  /** Includes the room at `position`. */
  rooms: MapRooms;
  position: number;
  health: number;
}

export interface Route {
  directions: Direction[];
  /** The room charged by each move. A move into a wall repeats the position. Only the last may be unexplored. */
  positions: number[];
}

/** The reason for which a route needs confirmation. */
export type RouteWarning =
  | { reason: 'fatal' | 'markedTrap' }
  | { reason: 'trap' | 'costly'; cost: number }
  | { reason: 'detour'; moveCount: number };

export function getPlayerState(evidence: Evidence, room: KnownRoom, health: number): PlayerState {
  const { rows, columns, givenClues } = evidence;
  const rooms = getKnownRooms({ ...evidence, map: [...evidence.map, room] });
  return { rows, columns, givenClues, rooms, position: getPosition(evidence, room), health };
}

/**
 * Returns the direct step to `target` if a door leads there or might, and otherwise the cheapest route through explored
 * rooms, or undefined if there is none. A route may try unknown sides of dark rooms, so it must be abandoned at a wall.
 */
export function findRoute(state: PlayerState, target: number): Route | undefined {
  if (target === state.position) return undefined;
  const directRoute = DIRECTIONS.map((direction) => getStepRoute(state, direction)).find(
    ({ positions }) => positions[0] === target,
  );
  return directRoute ?? findCheapestRoutes(state).get(target);
}

/** Returns the route of one move in `direction`. */
export function getStepRoute(state: PlayerState, direction: Direction): Route {
  const isWall = getSideKind(state, state.position, direction) === 'wall';
  const neighbour = isWall ? undefined : getNeighbour(state, state.position, direction);
  return { directions: [direction], positions: [neighbour ?? state.position] };
}

/** Returns what the player knows of one side of the room at `position`. */
export function getSideKind(state: PlayerState, position: number, direction: Direction): 'door' | 'wall' | 'unknown' {
  const room = state.rooms[position];
  if (getNeighbour(state, position, direction) === undefined) return 'wall';
  if (room?.doors.includes(direction)) return 'door';
  return room?.dark && !room.walls?.includes(direction) ? 'unknown' : 'wall';
}

export function getRouteWarning(state: PlayerState, marks: Marks, { positions }: Route): RouteWarning | undefined {
  const rooms = positions.map((position) => state.rooms[position]);
  let health = state.health;
  for (const room of rooms) {
    health = Math.min(FULL_HEALTH, health - (room?.penalty ?? 0));
    if (health <= 0) return { reason: 'fatal' };
  }
  const cost = state.health - health;
  const target = positions.at(-1) ?? state.position;
  if (!rooms.at(-1) && marks[target] === 'trap') return { reason: 'markedTrap' };
  if (rooms.some(isKnownTrap)) return { reason: 'trap', cost };
  // The cost of a single step is written on its room.
  if (positions.length < 2) return undefined;
  if (cost >= COSTLY_ROUTE_HEALTH) return { reason: 'costly', cost };
  const isAdjacent = DIRECTIONS.some((direction) => getNeighbour(state, state.position, direction) === target);
  return isAdjacent ? { reason: 'detour', moveCount: positions.length } : undefined;
}

/** Minimises damage and then length. Healing is ignored, so that no route detours to a spring. */
function findCheapestRoutes(state: PlayerState): Map<number, Route> {
  const routes = new Map([
    [state.position, { directions: [], positions: [], weight: 0 } as Route & { weight: number }],
  ]);
  const queue = [state.position];
  for (const from of queue) {
    const [route, room] = [routes.get(from), state.rooms[from]];
    if (!route || !room || room.treasure !== undefined) continue;
    for (const direction of DIRECTIONS) {
      const [side, to] = [getSideKind(state, from, direction), getNeighbour(state, from, direction)];
      if (side === 'wall' || to === undefined) continue;
      const weight = route.weight + Math.max(0, state.rooms[to]?.penalty ?? 0) + SIDE_WEIGHTS[side];
      if (weight >= (routes.get(to)?.weight ?? Infinity)) continue;
      routes.set(to, { directions: [...route.directions, direction], positions: [...route.positions, to], weight });
      queue.push(to);
    }
  }
  return routes;
}
