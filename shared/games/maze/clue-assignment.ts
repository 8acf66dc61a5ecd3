// The part of a generated maze that the search varies: each clue's region, and which clues are given.
import { pickRandom, type Random } from '../../engine/random.ts';
import { getRegionRooms } from './clues.ts';
import type { DifficultySettings } from './difficulty-settings.ts';
import { type Grid, getRoom, type Maze, REGIONS } from './maze.ts';
import { createPuzzle, type Puzzle } from './puzzle.ts';
import { countRooms, hasRoom, listRooms } from './room-set.ts';
import { START_POSITION } from './run.ts';

/** The probability that a mutation moves a given clue, where otherwise it changes a region. */
const MOVE_GIVEN_PROBABILITY = 0.25;

/** Returns the puzzle of `layout` with random regions and given clues. */
export function assignClues(layout: Maze, settings: DifficultySettings, random: Random): Puzzle {
  const puzzle = createPuzzle(layout);
  puzzle.regions = layout.rooms.map((_, position) =>
    getRegionRooms(layout, position, pickRandom(random, settings.regions)),
  );
  while (countRooms(puzzle.given) < settings.givenClueCount) puzzle.given |= 1 << pickGivenPosition(puzzle, random);
  return puzzle;
}

/** Moves one given clue, or changes the region of one clue that a player who takes no risk can read. */
export function mutateClues(puzzle: Puzzle, grid: Grid, random: Random): Puzzle {
  const { rooms, traps, treasure, given } = puzzle;
  if (random() < MOVE_GIVEN_PROBABILITY) {
    const removed = pickRandom(random, listRooms(given));
    return { ...puzzle, given: (given & ~(1 << removed)) | (1 << pickGivenPosition(puzzle, random)) };
  }
  const position = pickRandom(random, listRooms((rooms & ~traps & ~treasure) | given));
  const regions = [...puzzle.regions];
  while (regions[position] === puzzle.regions[position]) {
    regions[position] = getRegionRooms(grid, position, pickRandom(random, REGIONS));
  }
  return { ...puzzle, regions };
}

/** Returns `layout` with the regions and given clues of `puzzle`. */
export function applyClues(layout: Maze, { regions, given }: Puzzle): Maze {
  const rooms = regions.map((regionRooms, position) => {
    const region = REGIONS.find((candidate) => getRegionRooms(layout, position, candidate) === regionRooms);
    return {
      ...getRoom(layout, position),
      ...(region !== 'around' && { region }),
      ...(hasRoom(given, position) && { given: true }),
    };
  });
  return { ...layout, rooms };
}

function pickGivenPosition({ rooms, given }: Puzzle, random: Random): number {
  return pickRandom(random, listRooms(rooms & ~given & ~(1 << START_POSITION)));
}
