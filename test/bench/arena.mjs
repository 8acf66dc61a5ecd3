// The maze that every contender serves. It is plain JavaScript, so that the peers run without a compiler.
import { DIRECTIONS, enter, move } from '../../dist/shared/index.js';

const PENALTIES = [2, 4, 6, 3, 5, 8, 2, 10, 3, 6, 12, 4, 7, 2, 5, 0];
const DOORS = 'ES ESW EW SW NS NES ESW NW NES NSW NE SW N NE EW NW'.split(' ');

export const ARENA = {
  title: 'Benchmark',
  rows: 4,
  columns: 4,
  rooms: PENALTIES.map((penalty, position) => ({
    id: position + 1,
    description: `Cell ${position + 1} is damp, low and much like the last. Something drips.`,
    penalty,
    doors: [...DOORS[position]],
    treasure: position === 15 ? 50 : undefined,
  })),
};

export const START = enter(ARENA);

export const isDirection = (sent) => DIRECTIONS.includes(sent);

/** Where a player stands after a move, and how it ended. Whoever dies or wins is back at the start. */
export function applyMove({ position, health }, direction) {
  const run = move(ARENA, { kind: 'room', position, health }, direction);
  const next = run.kind === 'room' ? run : START;
  return { position: next.position, health: next.health, ending: run.kind };
}
