import { compareProofs, type Deduction, deduce, type Proof, prove } from './deduction.ts';
import { DIRECTIONS, type Direction } from './direction.ts';
import { getNeighbour, getPosition } from './maze.ts';
import type { Evidence, KnownRoom } from './memory.ts';

/** An unvisited room within reach, and the proof that it is safe. */
export interface Hint extends Proof {
  position: number;
}

/** Returns the room with the shortest proof, the nearest to `start` among equals, or undefined if none is in reach. */
export function findHint(evidence: Evidence, start: number): Hint | undefined {
  return selectShortestProof(evidence, listSafeTargets(evidence, deduce(evidence), start));
}

/** Returns the first of `positions` that has the shortest proof. */
export function selectShortestProof(evidence: Evidence, positions: number[]): Hint | undefined {
  const hints = positions.flatMap((position) => {
    const proof = prove(evidence, position);
    return proof ? { position, ...proof } : [];
  });
  return hints.sort(compareProofs)[0];
}

/**
 * Returns the unvisited rooms that are proved safe and within reach of `start`, nearest first. A route may pass only
 * through visited, harmless rooms.
 */
export function listSafeTargets(evidence: Evidence, { safe, risk }: Deduction, start: number): number[] {
  const rooms = new Map(evidence.map.map((room) => [getPosition(evidence, room), room]));
  const reached = new Set([start]);
  for (const position of reached) {
    for (const door of listPossibleDoors(rooms.get(position))) {
      const neighbour = getNeighbour(evidence, position, door);
      if (neighbour !== undefined && risk[neighbour] === 0) reached.add(neighbour);
    }
  }
  return [...reached].filter((position) => safe.includes(position));
}

/** Each side of a dark room may be a door until the player has hit a wall there. A run ends at the treasure. */
function listPossibleDoors(room: KnownRoom | undefined): readonly Direction[] {
  if (!room || room.treasure !== undefined) return [];
  return room.dark ? DIRECTIONS.filter((direction) => !room.walls?.includes(direction)) : room.doors;
}
