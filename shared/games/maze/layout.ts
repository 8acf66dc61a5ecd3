import { pickRandom, type Random, randomInteger, shuffleItems } from '../../engine/random.ts';
import { getRegionRooms } from './clues.ts';
import type { DifficultySettings } from './difficulty-settings.ts';
import { DIRECTIONS, type Direction, OPPOSITE_DIRECTIONS } from './direction.ts';
import { type Grid, getNeighbour, getRoom, listPositions, type Maze } from './maze.ts';
import { listExits } from './paths.ts';
import { createPuzzle, getFrontier, getReachableRooms, type Puzzle } from './puzzle.ts';
import { countRooms, hasRoom, type RoomSet } from './room-set.ts';
import { START_POSITION } from './run.ts';

const GRID: Grid = { rows: 4, columns: 4 };
const POSITIONS = listPositions(GRID);
const TREASURE_VALUE = 100;
/** The minimum number of rooms that can be reached without passing a trap. */
const MIN_HARMLESS_AREA = 10;

/** Hitting a wall heals too, so only an inner room, with four doors, can be a spring. */
const SPRING_POSITIONS = [5, 6, 9, 10];
const SPRING_PROBABILITY = 0.4;
const HEALING_RANGE = [2, 4] as const;

interface Passage {
  from: number;
  to: number;
  direction: Direction;
}

const PASSAGES: Passage[] = POSITIONS.flatMap((from) =>
  (['E', 'S'] as const).flatMap((direction) => {
    const to = getNeighbour(GRID, from, direction);
    return to === undefined ? [] : { from, to, direction };
  }),
);

/** Returns a maze with doors, traps, penalties and dark rooms, but no regions or texts. It need not be fair. */
export function createLayout(settings: DifficultySettings, treasurePosition: number, random: Random): Maze {
  for (;;) {
    const layout = createRandomLayout(settings, treasurePosition, random);
    const puzzle = createPuzzle(layout);
    if (hasLongHarmlessRoute(puzzle, settings.minRouteLength) && isConnected(puzzle)) return layout;
  }
}

/** Returns whether the shortest route to the treasure that avoids traps exists and has `minLength` moves or more. */
function hasLongHarmlessRoute(puzzle: Puzzle, minLength: number): boolean {
  let reached = 1 << START_POSITION;
  for (let length = 1; length < minLength; length++) reached |= getFrontier(puzzle, reached) & ~puzzle.traps;
  const harmlessArea = getReachableRooms(puzzle, reached, ~puzzle.traps);
  return (harmlessArea & ~reached & puzzle.treasure) !== 0 && countRooms(harmlessArea) >= MIN_HARMLESS_AREA;
}

/** Returns whether every room is reachable from the entrance, and the treasure from every room. */
function isConnected(puzzle: Puzzle): boolean {
  const getReachable = (position: number): RoomSet => getReachableRooms(puzzle, 1 << position, puzzle.rooms);
  return (
    getReachable(START_POSITION) === puzzle.rooms &&
    POSITIONS.every((position) => getReachable(position) & puzzle.treasure)
  );
}

function createRandomLayout(settings: DifficultySettings, treasure: number, random: Random): Maze {
  const samplePositions = (candidates: number[], count: number, excluded: number[]): number[] =>
    shuffleItems(
      random,
      candidates.filter((position) => !excluded.includes(position)),
    ).slice(0, count);
  const traps = samplePositions(listTrapCandidates(settings), settings.trapCount, [START_POSITION, treasure]);
  const springs = samplePositions(SPRING_POSITIONS, random() < SPRING_PROBABILITY ? 1 : 0, [treasure, ...traps]);
  const isSpringPassage = ({ from, to }: Passage): boolean => springs.includes(from) || springs.includes(to);
  const otherPassages = shuffleItems(random, PASSAGES).filter((passage) => !isSpringPassage(passage));
  const passages = selectPassages([...PASSAGES.filter(isSpringPassage), ...otherPassages], settings.loopCount);

  const rooms = POSITIONS.map((position) => ({
    id: position + 1,
    description: '',
    penalty: randomInteger(random, ...(traps.includes(position) ? settings.trapPenalty : settings.harmlessPenalty)),
    doors: DIRECTIONS.filter((door) => passages.some((passage) => isDoorOf(passage, position, door))),
  }));
  const maze: Maze = { title: '', description: '', ...GRID, clues: true, rooms };
  getRoom(maze, treasure).treasure = TREASURE_VALUE;
  for (const spring of springs) addSpring(maze, spring, randomInteger(random, ...HEALING_RANGE));

  // A player who takes no risk never uses a trap's doors, so a one-way door or darkness there has no effect.
  const specialRooms = [treasure, ...traps, ...springs];
  const oneWayCandidates = shuffleItems(random, passages).filter(
    ({ from, to }) => !specialRooms.includes(from) && !specialRooms.includes(to),
  );
  const oneWayDoorCount = randomInteger(random, ...settings.oneWayDoorCount);
  for (const passage of oneWayCandidates.slice(0, oneWayDoorCount)) removeOneDoor(maze, passage, random);
  const darkRoomCount = randomInteger(random, ...settings.darkRoomCount);
  for (const position of samplePositions(POSITIONS, darkRoomCount, [START_POSITION, ...specialRooms])) {
    getRoom(maze, position).dark = true;
  }
  return maze;
}

/** Without given clues, only a zero around the entrance can prove a first step safe. */
function listTrapCandidates({ givenClueCount }: DifficultySettings): number[] {
  const excluded = givenClueCount === 0 ? getRegionRooms(GRID, START_POSITION, 'around') : 0;
  return POSITIONS.filter((position) => !hasRoom(excluded, position));
}

/** Kruskal's algorithm, which here also keeps the first `loopCount` passages that close a loop. */
function selectPassages(candidates: Passage[], loopCount: number): Passage[] {
  let components = POSITIONS;
  let loopIndex = 0;
  return candidates.filter(({ from, to }) => {
    const [target = from, source = to] = [components[from], components[to]];
    if (target === source) return loopIndex++ < loopCount;
    components = components.map((component) => (component === source ? target : component));
    return true;
  });
}

function isDoorOf({ from, to, direction }: Passage, position: number, door: Direction): boolean {
  return (position === from && door === direction) || (position === to && door === OPPOSITE_DIRECTIONS[direction]);
}

/** Raises each neighbour's penalty above `healing`, so that no round trip gains health. */
function addSpring(maze: Maze, position: number, healing: number): void {
  getRoom(maze, position).penalty = -healing;
  for (const exit of listExits(maze, position)) {
    const room = getRoom(maze, exit);
    room.penalty = Math.max(room.penalty, healing + 1);
  }
}

function removeOneDoor(maze: Maze, passage: Passage, random: Random): void {
  const position = pickRandom(random, [passage.from, passage.to]);
  const room = getRoom(maze, position);
  room.doors = room.doors.filter((door) => !isDoorOf(passage, position, door));
}
