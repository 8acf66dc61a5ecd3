import { DIRECTIONS } from '../../../../shared/games/maze/direction.ts';
import { getNeighbour, type Maze } from '../../../../shared/games/maze/maze.ts';

/** A maze with clues and every door open, drawn row by row: `X` is a trap of 50, `$` the treasure, and the rest take 5. */
export function createHall(...lines: string[]): Maze {
  const grid = { rows: lines.length, columns: lines[0].length };
  const rooms = [...lines.join('')].map((sign, position) => ({
    id: position + 1,
    description: `Room ${position}`,
    penalty: sign === 'X' ? 50 : 5,
    doors: DIRECTIONS.filter((door) => getNeighbour(grid, position, door) !== undefined),
    ...(sign === '$' && { treasure: 100 }),
  }));
  return { title: 'The hall', description: '', ...grid, clues: true, rooms };
}
