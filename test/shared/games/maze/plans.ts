import fc from 'fast-check';
import { DIRECTIONS } from '../../../../shared/games/maze/direction.ts';
import { getNeighbour } from '../../../../shared/games/maze/maze.ts';

export const SEEDED = { seed: 16, numRuns: 300 };

/** A maze from rows of rooms, each written as doors and penalty, then `$` and a treasure or `?` for dark. */
export function buildMaze(...rows) {
  const rooms = rows
    .flatMap((row) => row.split(/ +/))
    .map((room, position) => {
      const [, doors, penalty, dark, treasure] = room.match(/^([NESW]*)(-?\d+)(\?)?(?:\$(\d+))?$/);
      return {
        id: position + 1,
        description: `Room ${position + 1}.`,
        penalty: Number(penalty),
        doors: DIRECTIONS.filter((door) => doors.includes(door)),
        ...(treasure && { treasure: Number(treasure) }),
        ...(dark && { dark: true }),
      };
    });
  return { title: 'A test', description: '', rows: rows.length, columns: rooms.length / rows.length, rooms };
}

export const anyRoute = fc.array(fc.constantFrom(...DIRECTIONS), { maxLength: 30 });

const anyRoom = fc.record({
  description: fc.constantFrom('', 'A "quoted" \\ word.', 'Ένα δωμάτιο 🕯️'),
  penalty: fc.oneof(fc.integer({ min: -15, max: 45 }), fc.integer({ min: -100, max: 100 })),
  doors: fc.oneof(fc.subarray([...DIRECTIONS]), fc.constant([...DIRECTIONS])),
  dark: fc.boolean(),
});

/** Any well-formed maze, winnable or not. */
export const anyMaze = fc
  .tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 4 }))
  .chain(([rows, columns]) =>
    fc
      .tuple(
        fc.array(anyRoom, { minLength: rows * columns, maxLength: rows * columns }),
        fc.nat(rows * columns - 1),
        fc.nat(500),
      )
      .map(([rooms, treasurePosition, treasure]) => ({
        title: 'Anywhere',
        description: '',
        rows,
        columns,
        rooms: rooms.map(({ dark, doors, description, penalty }, position) => ({
          id: position + 1,
          description,
          penalty,
          doors: doors.filter((door) => getNeighbour({ rows, columns }, position, door) !== undefined),
          ...(position === treasurePosition && { treasure }),
          ...(dark && { dark }),
        })),
      })),
  );
