export const DIRECTIONS = ['N', 'E', 'S', 'W'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const DIRECTION_NAMES: Record<Direction, string> = { N: 'north', E: 'east', S: 'south', W: 'west' };
export const OPPOSITE_DIRECTIONS: Record<Direction, Direction> = { N: 'S', E: 'W', S: 'N', W: 'E' };

const SPELLINGS = new Map(
  DIRECTIONS.flatMap((direction) =>
    [direction, direction.toLowerCase(), DIRECTION_NAMES[direction]].map((word) => [word, direction] as const),
  ),
);

/** `n`, `N` and ` north ` are all north. */
export function parseDirection(input: string): Direction | undefined {
  return SPELLINGS.get(input) ?? SPELLINGS.get(input.trim().toLowerCase());
}
