import { pickRandom, type Random } from '../../engine/random.ts';
import { getDistance } from './clues.ts';
import { type Deduction, deduce } from './deduction.ts';
import { DIRECTIONS, type Direction, OPPOSITE_DIRECTIONS } from './direction.ts';
import { type Grid, getNeighbour, getPosition } from './maze.ts';
import type { Evidence, KnownRoom } from './memory.ts';
import { FULL_HEALTH, START_POSITION } from './run.ts';

/** The evidence, and the player's current room. */
export interface ExplorerView extends Evidence {
  room: KnownRoom;
}

interface Edge {
  from: number;
  to: number;
  direction: Direction;
  /** The health it is expected to take. */
  cost: number;
}

/** The penalty that an unvisited room is expected to have if it is no trap. */
const EXPECTED_PENALTY = 5;
/** Added to the cost of a room that may be a trap. It is more than any safe detour costs. */
const RISK_COST = 10_000;

/**
 * Returns the next move towards the treasure if a survivable route is known, and otherwise towards the cheapest
 * unvisited room. In a maze with clues it takes no risk while a room is proved safe, and then the smallest. `deduction`
 * replaces the exact one, for a player who reads the clues differently.
 */
export function chooseDirection(
  view: ExplorerView,
  random: Random,
  deduction = view.traps === undefined ? undefined : deduce({ ...view, map: [...indexRooms(view).values()] }),
): Direction {
  const rooms = indexRooms(view);
  const edges = [...rooms.values()].flatMap((room) => listEdges(view, rooms, room, random));
  const isUnvisited = (position: number): boolean => !rooms.has(position);
  const isTreasure = (position: number): boolean => rooms.get(position)?.treasure !== undefined;
  const here = getPosition(view, view.room);
  const knowsSurvivableRoute = computeCostsTo(edges, isTreasure)(START_POSITION) < FULL_HEALTH;
  if (deduction) for (const edge of edges) edge.cost += getClueCost(view, deduction, edge.to, isUnvisited(edge.to));
  const getCostToUnvisited = computeCostsTo(edges, isUnvisited);
  const getCost =
    knowsSurvivableRoute || getCostToUnvisited(here) === Infinity
      ? computeCostsTo(edges, isTreasure)
      : getCostToUnvisited;

  const choices = edges.filter((edge) => edge.from === here);
  const getTotalCost = (edge: Edge): number => edge.cost + getCost(edge.to);
  const minCost = Math.min(...choices.map(getTotalCost));
  const best = choices.filter((edge) => getTotalCost(edge) === minCost).map((edge) => edge.direction);
  return pickRandom(random, best.length > 0 ? best : DIRECTIONS);
}

function indexRooms(view: ExplorerView): Map<number, KnownRoom> {
  return new Map([...view.map, view.room].map((room) => [getPosition(view, room), room]));
}

/** Returns the cost of the risk of `to` and, if it is unvisited, of its mean distance to the treasure. */
function getClueCost(grid: Grid, { risk, treasure }: Deduction, to: number, isUnvisited: boolean): number {
  const probability = risk[to] ?? 0;
  const walk = treasure.reduce((sum, position) => sum + getDistance(grid, to, position), 0) / (treasure.length || 1);
  return (probability > 0 ? RISK_COST * (1 + probability) : 0) + (isUnvisited ? EXPECTED_PENALTY * walk : 0);
}

function listEdges(grid: Grid, rooms: Map<number, KnownRoom>, room: KnownRoom, random: Random): Edge[] {
  const from = getPosition(grid, room);
  return DIRECTIONS.flatMap((direction) => {
    const to = getNeighbour(grid, from, direction);
    const isKnownDoor = room.doors.includes(direction);
    const mayBeDoor = isKnownDoor || (room.dark && !room.walls?.includes(direction));
    if (to === undefined || room.treasure !== undefined || !mayBeDoor) return [];
    const target = rooms.get(to);
    // Healing discounts the next room. Every cost is positive, so that no cycle is free.
    const cost = Math.max((target?.penalty ?? 0) + Math.min(room.penalty, 0), 0.01);
    if (isKnownDoor) return { from, to, direction, cost };
    // Only a maze with clues records wall hits. Elsewhere, `jitter` prevents retrying one wall forever.
    const wallOdds = !target ? 1 : target.doors.includes(OPPOSITE_DIRECTIONS[direction]) ? 0.5 : 20;
    const jitter = 1 / (1 - random()) - 1;
    return { from, to, direction, cost: cost + wallOdds * Math.max(room.penalty, EXPECTED_PENALTY) * jitter };
  });
}

/** Bellman–Ford: returns the minimum cost from a position to any goal. */
function computeCostsTo(edges: Edge[], isGoal: (position: number) => boolean): (position: number) => number {
  const costs: number[] = [];
  const getCost = (position: number): number => (isGoal(position) ? 0 : (costs[position] ?? Infinity));
  for (let improved = true; improved; ) {
    improved = false;
    for (const { from, to, cost } of edges) {
      if (cost + getCost(to) >= getCost(from)) continue;
      costs[from] = cost + getCost(to);
      improved = true;
    }
  }
  return getCost;
}
