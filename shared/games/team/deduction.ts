// What one seat can prove from its own clues and the rooms whose kind is already known.
import { type ClueConstraint, type Constraint, getUndecidedRooms, listLayouts } from '../maze/constraints.ts';
import { countRooms, type RoomSet } from '../maze/room-set.ts';

export interface RoomKinds {
  safe: RoomSet;
  traps: RoomSet;
}

export interface SeatEvidence extends RoomKinds {
  /** All rooms, and the maze's number of traps. */
  total: Constraint;
  clues: ClueConstraint[];
}

/** Rooms that the clues at the positions `clues` prove, together with the total. */
export interface Deduction extends RoomKinds {
  clues: number[];
}

const EMPTY_CONSTRAINT: Constraint = { rooms: 0, trapCount: 0 };

/** Returns the rooms that all clues together prove, known ones included, or undefined if `evidence` is contradictory. */
export function deduceAll(evidence: SeatEvidence): RoomKinds | undefined {
  const total = excludeKnownRooms(evidence.total, evidence);
  const layouts = listLayouts(
    total,
    evidence.clues.map((clue) => excludeKnownRooms(clue, evidence)),
  );
  const [layout] = layouts;
  if (layout === undefined) return undefined;
  const proved = total.rooms & ~getUndecidedRooms(layouts);
  return { safe: evidence.safe | (proved & ~layout), traps: evidence.traps | (proved & layout) };
}

/** Returns what the total proves alone, then each clue, then each pair. These are the steps that a person is expected to find. */
export function listSimpleDeductions(evidence: SeatEvidence): Deduction[] {
  const total = excludeKnownRooms(evidence.total, evidence);
  const clues = evidence.clues.map((clue) => excludeKnownRooms(clue, evidence)).filter(({ rooms }) => rooms !== 0);
  const singles = clues.map((clue) => ({ clues: [clue.position], ...deducePair(clue, EMPTY_CONSTRAINT, total) }));
  const pairs = clues.flatMap((first, index) =>
    clues
      .slice(index + 1)
      .map((second) => ({ clues: [first.position, second.position], ...deducePair(first, second, total) })),
  );
  const byTotal = { clues: [], ...deducePair(EMPTY_CONSTRAINT, EMPTY_CONSTRAINT, total) };
  return [byTotal, ...singles, ...pairs].filter(({ safe, traps }) => safe | traps);
}

function excludeKnownRooms<Kind extends Constraint>(constraint: Kind, { safe, traps }: RoomKinds): Kind {
  const trapCount = constraint.trapCount - countRooms(constraint.rooms & traps);
  return { ...constraint, rooms: constraint.rooms & ~(safe | traps), trapCount };
}

/** Two regions split the rooms into four parts. The trap count of the overlap determines those of the other three. */
function deducePair(first: Constraint, second: Constraint, total: Constraint): RoomKinds {
  const overlap = first.rooms & second.rooms;
  const outside = total.rooms & ~(first.rooms | second.rooms);
  let possiblySafe = 0;
  let possiblyTraps = 0;
  for (let overlapCount = 0; overlapCount <= countRooms(overlap); overlapCount++) {
    const parts: Constraint[] = [
      { rooms: overlap, trapCount: overlapCount },
      { rooms: first.rooms & ~overlap, trapCount: first.trapCount - overlapCount },
      { rooms: second.rooms & ~overlap, trapCount: second.trapCount - overlapCount },
      { rooms: outside, trapCount: total.trapCount - first.trapCount - second.trapCount + overlapCount },
    ];
    if (parts.some(({ rooms, trapCount }) => trapCount < 0 || trapCount > countRooms(rooms))) continue;
    for (const { rooms, trapCount } of parts) {
      if (trapCount > 0) possiblyTraps |= rooms;
      if (trapCount < countRooms(rooms)) possiblySafe |= rooms;
    }
  }
  return { safe: possiblySafe & ~possiblyTraps, traps: possiblyTraps & ~possiblySafe };
}
