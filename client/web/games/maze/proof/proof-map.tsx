import './proof.css';
import type { ComponentChildren, VNode } from 'preact';
import type { Proof } from '../../../../../shared/games/maze/deduction.ts';
import { listPositions } from '../../../../../shared/games/maze/maze.ts';
import type { Evidence } from '../../../../../shared/games/maze/memory.ts';
import { getRoomTransform } from '../map/geometry.ts';
import { MazeMap } from '../map/maze-map.tsx';
import { getKnownRooms, listRegionPositions, type Marks } from '../map/model.ts';
import { Outline } from '../map/outline.tsx';
import { getClueLabel } from './reasoning.ts';

interface ProofMapProps {
  evidence: Evidence;
  proof?: Proof;
  marks: Marks;
  label: string;
  children?: ComponentChildren;
}

/** The map of `evidence`, with the clues of `proof` labelled and their regions highlighted. */
export function ProofMap({ evidence, proof, marks, label, children }: ProofMapProps): VNode {
  const clues = proof?.clues ?? [];
  return (
    <MazeMap
      grid={evidence}
      label={label}
      rooms={getKnownRooms(evidence)}
      givenClues={evidence.givenClues}
      marks={marks}
      highlightedClues={clues}
      overlay={<ClueLabels evidence={evidence} clues={clues} />}
    >
      {children}
    </MazeMap>
  );
}

/** A frame and a letter on each of `clues`, and in each unexplored room the letters that count it, as the overlay of a `MazeMap`. */
export function ClueLabels({ evidence, clues }: { evidence: Evidence; clues: readonly number[] }): VNode {
  const contents = { rooms: getKnownRooms(evidence), givenClues: evidence.givenClues };
  const regions = clues.map((position) => listRegionPositions(evidence, contents, position));
  const unexplored = listPositions(evidence).filter((position) => !contents.rooms[position]);
  return (
    <>
      {unexplored.map((position) => (
        <text key={position} class="region-labels" x="39" y="-24" transform={getRoomTransform(evidence, position)}>
          {regions.map(
            (region, index) => region.includes(position) && <tspan key={index}>{getClueLabel(index)}</tspan>,
          )}
        </text>
      ))}
      {clues.map((position, index) => (
        <g key={position}>
          <Outline grid={evidence} position={position} kind="clue" />
          <g class="clue-label" transform={`${getRoomTransform(evidence, position)} translate(-35 35)`}>
            <rect x="-13" y="-13" width="26" height="26" rx="6" />
            <text dy=".35em">{getClueLabel(index)}</text>
          </g>
        </g>
      ))}
    </>
  );
}
