// Converts a proof into the facts and the argument that a person can follow.
import { type GivenClue, getRegionRooms, isTrap } from '../../../../../shared/games/maze/clues.ts';
import { type Constraint, isSatisfied } from '../../../../../shared/games/maze/constraints.ts';
import { listKnownClues, type Proof } from '../../../../../shared/games/maze/deduction.ts';
import { getPosition } from '../../../../../shared/games/maze/maze.ts';
import type { Evidence } from '../../../../../shared/games/maze/memory.ts';
import { countRooms, createRoomSet, hasRoom, type RoomSet } from '../../../../../shared/games/maze/room-set.ts';

const TOTAL_LABEL = 'Σ';

/** A constraint on the unexplored rooms: the traps that a clue, or the total, has left to find. */
export interface ProofFact extends Constraint {
  label: string;
  /** Absent for the trap total. */
  clue?: GivenClue;
}

/** Returns the label of the clue at `index` in a proof: A, B, C. */
export function getClueLabel(index: number): string {
  return String.fromCharCode('A'.charCodeAt(0) + index);
}

export function listProofFacts(evidence: Evidence, proof: Proof): ProofFact[] {
  const visited = createRoomSet(evidence.map.map((room) => getPosition(evidence, room)));
  const visitedTraps = createRoomSet(evidence.map.filter(isTrap).map((room) => getPosition(evidence, room)));
  const createConstraint = (rooms: RoomSet, trapCount: number): Constraint => ({
    rooms: rooms & ~visited,
    trapCount: trapCount - countRooms(rooms & visitedTraps),
  });
  const facts: ProofFact[] = listKnownClues(evidence)
    .filter(({ position }) => proof.clues.includes(position))
    .sort((a, b) => proof.clues.indexOf(a.position) - proof.clues.indexOf(b.position))
    .map((clue, index) => ({
      label: getClueLabel(index),
      clue,
      ...createConstraint(getRegionRooms(evidence, clue.position, clue.region), clue.traps),
    }));
  const allRooms = (1 << (evidence.rows * evidence.columns)) - 1;
  return proof.usesTotal
    ? [...facts, { label: TOTAL_LABEL, ...createConstraint(allRooms, evidence.traps ?? 0) }]
    : facts;
}

/**
 * Returns a fact that counts the room at `position` and decides it. In every layout that satisfies the other facts, its
 * other rooms hold at least all of its traps or, if `isTrapProof`, too few. Undefined if the proof has no such form.
 */
export function findDecidingFact(facts: ProofFact[], position: number, isTrapProof: boolean): ProofFact | undefined {
  const relevantRooms = facts.reduce((union, { rooms }) => union | rooms, 0);
  const layouts: RoomSet[] = [0];
  for (let layout = relevantRooms; layout > 0; layout = (layout - 1) & relevantRooms) layouts.push(layout);
  return facts.find((fact) => {
    if (!hasRoom(fact.rooms, position)) return false;
    const otherFacts = facts.filter((other) => other !== fact);
    return layouts.every((layout) => {
      const otherTrapCount = countRooms(layout & fact.rooms & ~(1 << position));
      const isDecided = isTrapProof ? otherTrapCount < fact.trapCount : otherTrapCount >= fact.trapCount;
      return isDecided || !otherFacts.every((other) => isSatisfied(layout, other));
    });
  });
}

/** One step of a refutation: the undecided rooms of `fact` are all safe, are all traps, or cannot satisfy it. */
export interface Inference {
  fact: ProofFact;
  kind: 'safe' | 'traps' | 'tooFew' | 'tooMany';
}

/**
 * Assumes the opposite of the proof about the room at `position`, and applies one fact at a time until one is violated.
 * Returns those inferences, or undefined if they reach no contradiction.
 */
export function findRefutation(facts: ProofFact[], position: number, isTrapProof: boolean): Inference[] | undefined {
  let decided: RoomSet = 1 << position;
  let traps: RoomSet = isTrapProof ? 0 : decided;
  const inferences: Inference[] = [];
  for (;;) {
    const candidates = facts.flatMap((fact) => {
      const kind = classifyFact(fact.trapCount - countRooms(fact.rooms & traps), countRooms(fact.rooms & ~decided));
      return kind ? { fact, kind } : [];
    });
    const contradiction = candidates.find(({ kind }) => kind === 'tooFew' || kind === 'tooMany');
    if (contradiction) return [...inferences, contradiction];
    const [inference] = candidates;
    if (!inference) return undefined;
    inferences.push(inference);
    if (inference.kind === 'traps') traps |= inference.fact.rooms & ~decided;
    decided |= inference.fact.rooms;
  }
}

function classifyFact(missingTrapCount: number, undecidedCount: number): Inference['kind'] | undefined {
  if (missingTrapCount < 0) return 'tooMany';
  if (missingTrapCount > undecidedCount) return 'tooFew';
  if (undecidedCount === 0) return undefined;
  if (missingTrapCount === 0) return 'safe';
  return missingTrapCount === undecidedCount ? 'traps' : undefined;
}
