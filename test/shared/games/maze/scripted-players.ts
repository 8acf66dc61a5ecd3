// Scripted players of every skill, for the tests and for scripts/skill.ts. A strategy maps a view to a direction.
import { pickRandom } from '../../../../shared/engine/random.ts';
import { getRegionRooms, isTrap } from '../../../../shared/games/maze/clues.ts';
import { deduce, listKnownClues } from '../../../../shared/games/maze/deduction.ts';
import { chooseDirection } from '../../../../shared/games/maze/explorer.ts';
import { getPosition, listPositions } from '../../../../shared/games/maze/maze.ts';
import {
  buildEvidence,
  buildKnownRoom,
  EMPTY_MEMORY,
  recordExit,
  recordVisit,
} from '../../../../shared/games/maze/memory.ts';
import { listRooms } from '../../../../shared/games/maze/room-set.ts';
import { enter, move } from '../../../../shared/games/maze/run.ts';

const MAX_MOVES = 500;
const MAX_LIVES = 50;

/** Combines all the clues. */
export const chooseByAllClues = (view, random) => chooseDirection(view, random);

/** Combines the trap clues, and never uses the fact that the treasure's room is harmless. */
export const chooseByTrapClues = (view, random) => chooseDirection({ ...view, treasureIsSafe: false }, random);

/** Takes the cheapest route to an unvisited room. */
export const chooseWithoutClues = (view, random) => chooseDirection({ ...view, traps: undefined }, random);

/** Reads each trap clue separately, and guesses when none proves a room. */
export function chooseBySingleClues(view, random) {
  const { treasure } = deduce(view);
  const rooms = new Map(view.map.map((room) => [getPosition(view, room), room]));
  const clues = listKnownClues(view).map(({ position, region, traps }) => {
    const positions = listRooms(getRegionRooms(view, position, region));
    const unvisited = positions.filter((other) => !rooms.has(other));
    const foundCount = positions.filter((other) => rooms.has(other) && isTrap(rooms.get(other))).length;
    return { unvisited, density: (traps - foundCount) / unvisited.length };
  });
  const risk = listPositions(view).map((position) => {
    if (rooms.has(position)) return isTrap(rooms.get(position)) ? 1 : 0;
    if (String(treasure) === String(position)) return 0;
    const densities = clues.filter(({ unvisited }) => unvisited.includes(position)).map(({ density }) => density);
    return densities.includes(0) ? 0 : Math.max(0.25, ...densities);
  });
  return chooseDirection(view, random, { treasure, risk });
}

/** Returns one of three strategies, which ignores the clues at up to 30% of its moves. */
export function createMixedStrategy(random) {
  const strategy = pickRandom(random, [chooseWithoutClues, chooseBySingleClues, chooseByAllClues]);
  const errorRate = 0.3 * random();
  return (view, moveRandom) => (moveRandom() < errorRate ? chooseWithoutClues : strategy)(view, moveRandom);
}

/** Plays one life from `initialMemory`. `score` is 0 unless it won. */
export function playLife(maze, strategy, random, initialMemory = EMPTY_MEMORY) {
  let run = enter(maze);
  let memory = recordVisit(initialMemory, run.position);
  let route = '';
  while (run.kind === 'room' && route.length < MAX_MOVES) {
    const view = { ...buildEvidence(maze, memory), room: buildKnownRoom(maze, memory, run.position) };
    const direction = strategy(view, random);
    memory = recordExit(maze, memory, run.position, direction);
    run = move(maze, run, direction);
    memory = recordVisit(memory, run.position);
    route += direction;
  }
  return { score: run.score ?? 0, memory, route };
}

/** Plays until the first victory, keeping the map between lives. Returns Infinity after `MAX_LIVES`. */
export function countLivesToWin(maze, random) {
  let life = { memory: EMPTY_MEMORY };
  for (let lives = 1; lives <= MAX_LIVES; lives++) {
    life = playLife(maze, chooseByAllClues, random, life.memory);
    if (life.score > 0) return lives;
  }
  return Infinity;
}
