import { getRegionRooms, isTrap } from './clues.ts';
import { deduce, listKnownClues, type Proof, prove } from './deduction.ts';
import { findHint, type Hint, listSafeTargets } from './hint.ts';
import { getPosition } from './maze.ts';
import type { Evidence } from './memory.ts';
import { hasRoom, listRooms, type RoomSet } from './room-set.ts';
import { START_POSITION } from './run.ts';

/** `safe` was proved so. A risk is `needless` if a room that was proved safe was within reach, and otherwise `forced`. */
export type Verdict = 'safe' | 'needless' | 'forced';

/** A step into a new room, or back into a trap, judged by what the player knew before it. Rooms are positions. */
export interface ReviewedStep {
  /** Both count from 1, and `move` restarts with each life. */
  life: number;
  move: number;
  from: number;
  to: number;
  /** The rooms visited before the step. */
  known: number[];
  /** The probability that `to` was a trap. */
  risk: number;
  wasTrap: boolean;
  verdict: Verdict;
  /** A needless risk that turned out harmless. */
  isLuckyGuess: boolean;
  /** The readable clues whose region includes `to`. */
  coveringClues: number[];
  /** Present if `to` was certainly safe or certainly a trap. */
  proof?: Proof;
  /** For a needless risk: the safe room within reach that was easiest to prove. */
  instead?: Hint;
}

/** Judges a step by `evidence` from before it. The server's points and the review both use this verdict. */
export function judgeStep(evidence: Evidence, from: number, to: number): { verdict: Verdict; risk: number } {
  const deduction = deduce(evidence);
  const risk = deduction.risk[to] ?? 0;
  if (risk === 0) return { verdict: 'safe', risk };
  return { verdict: listSafeTargets(evidence, deduction, from).length > 0 ? 'needless' : 'forced', risk };
}

/** Reviews a player's lives from their own map. `trails` has each life's positions, starting at the entrance. */
export function reviewRun(evidence: Evidence, trails: number[][]): ReviewedStep[] {
  const rooms = new Map(evidence.map.map((room) => [getPosition(evidence, room), room]));
  const wallHitCounts = new Map<number, number>();
  const steps: ReviewedStep[] = [];
  let visited: RoomSet = 1 << START_POSITION;
  for (const [lifeIndex, trail] of trails.entries()) {
    for (const [move, to] of trail.entries()) {
      const from = trail[move - 1];
      const room = rooms.get(to);
      if (from === undefined || !room) continue;
      if (from === to) {
        wallHitCounts.set(to, (wallHitCounts.get(to) ?? 0) + 1);
      } else if (isTrap(room) || !hasRoom(visited, to)) {
        const step = reviewStep(rewindEvidence(evidence, visited, wallHitCounts), from, to, isTrap(room));
        steps.push({ life: lifeIndex + 1, move, known: listRooms(visited), ...step });
      }
      visited |= 1 << to;
    }
  }
  return steps;
}

function reviewStep(
  evidence: Evidence,
  from: number,
  to: number,
  wasTrap: boolean,
): Omit<ReviewedStep, 'life' | 'move' | 'known'> {
  const { verdict, risk } = judgeStep(evidence, from, to);
  const coveringClues = listKnownClues(evidence)
    .filter(({ position, region }) => hasRoom(getRegionRooms(evidence, position, region), to))
    .map(({ position }) => position);
  const isLuckyGuess = verdict === 'needless' && !wasTrap;
  const instead = verdict === 'needless' ? findHint(evidence, from) : undefined;
  return { from, to, risk, wasTrap, verdict, isLuckyGuess, coveringClues, proof: prove(evidence, to), instead };
}

/** Returns `evidence` as it was earlier. A dark room's `walls` are in order of discovery, one for each hit in a trail. */
function rewindEvidence(evidence: Evidence, visited: RoomSet, wallHitCounts: Map<number, number>): Evidence {
  const map = evidence.map.flatMap((room) => {
    const position = getPosition(evidence, room);
    return hasRoom(visited, position) ? { ...room, walls: room.walls?.slice(0, wallHitCounts.get(position) ?? 0) } : [];
  });
  return { ...evidence, map };
}
