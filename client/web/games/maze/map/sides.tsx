import type { VNode } from 'preact';
import { DIRECTIONS, type Direction, OPPOSITE_DIRECTIONS } from '../../../../../shared/games/maze/direction.ts';
import { type Grid, getNeighbour } from '../../../../../shared/games/maze/maze.ts';
import type { MapRoom, MapRooms } from './model.ts';

/** A doorway that points into the next room. */
const ARROW_PATH = 'M-9-39v-13l9-8 9 8v13';

interface SidesProps {
  grid: Grid;
  rooms?: MapRooms;
  position: number;
  room: MapRoom;
}

/** A room's doors and, in the dark, its known walls and untried sides. */
export function Sides({ grid, rooms, position, room }: SidesProps): VNode {
  /** Renders the north side, which the caller rotates. */
  function renderSide(direction: Direction): VNode | null {
    const neighbourPosition = getNeighbour(grid, position, direction);
    const neighbour = rooms?.[neighbourPosition ?? -1];
    if (room.walls?.includes(direction)) return <path class="known-wall" d="M-34-40h68" />;
    if (!room.doors.includes(direction)) {
      return room.hidesDoors && neighbourPosition !== undefined && !neighbour ? (
        <path class="untried" d={ARROW_PATH} />
      ) : null;
    }
    if (!neighbour) return <path class="door unexplored" d={ARROW_PATH} />;
    return (
      <>
        <path class="door" d="M-11-39v-22h22v22" />
        {!neighbour.hidesDoors && !neighbour.doors.includes(OPPOSITE_DIRECTIONS[direction]) && (
          <path class="one-way" d="m-8-45 8-11 8 11z" />
        )}
      </>
    );
  }

  return (
    <>
      {DIRECTIONS.map((direction, quarterTurns) => (
        <g key={direction} transform={`rotate(${quarterTurns * 90})`}>
          {renderSide(direction)}
        </g>
      ))}
    </>
  );
}
