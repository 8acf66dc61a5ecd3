import { createSeededRandom, pickRandom, type Random, shuffleItems } from '../../engine/random.ts';
import { applyClues, assignClues, mutateClues } from '../maze/clue-assignment.ts';
import { DIFFICULTY_SETTINGS } from '../maze/difficulty-settings.ts';
import { type Evaluation, runHillClimb } from '../maze/hill-climb.ts';
import { createLayout } from '../maze/layout.ts';
import { getRoom, listPositions, type Maze } from '../maze/maze.ts';
import type { Puzzle } from '../maze/puzzle.ts';
import { countRooms, type RoomSet, selectRooms } from '../maze/room-set.ts';
import { solve } from '../maze/solver.ts';
import { reasonPerfectly, reasonSimply, simulateTeam } from './simulation.ts';

/** Every team maze takes this many rounds of marks and has this best score, so teams in a party are level. */
export const ROUND_COUNT = 5;
export const BEST_SCORE = 190;
/** Each seat proves a room in at least this many rounds, and never waits longer than `MAX_IDLE_ROUNDS`. */
export const MIN_ACTIVE_ROUNDS = 2;
export const MAX_IDLE_ROUNDS = 2;

const MAX_SEARCH_STEPS = 600;
const SWAP_OWNERS_PROBABILITY = 0.4;

export interface TeamMaze {
  /** It has no texts. */
  maze: Maze;
  /** By position, the seat to which the room's clue is dealt. */
  owners: number[];
}

interface Deal {
  puzzle: Puzzle;
  owners: number[];
}

/** Deterministic: the same `seatCount` and `seed` give the same maze. */
export function generateTeamMaze(seatCount: number, seed: string): TeamMaze {
  const random = createSeededRandom(`team ${seatCount} ${seed}`);
  for (;;) {
    const teamMaze = searchDeal(seatCount, random);
    if (teamMaze) return teamMaze;
  }
}

function searchDeal(seatCount: number, random: Random): TeamMaze | undefined {
  const settings = { ...DIFFICULTY_SETTINGS.normal, givenClueCount: Math.max(3, seatCount) };
  const treasurePosition = pickRandom(random, settings.treasurePositions);
  const layout = createLayout(settings, treasurePosition, random);
  const positions = listPositions(layout);

  function mutateDeal(deal: Deal): Deal {
    if (random() >= SWAP_OWNERS_PROBABILITY) return { ...deal, puzzle: mutateClues(deal.puzzle, layout, random) };
    const [first = 0, second = 0] = shuffleItems(random, positions);
    const owners = [...deal.owners];
    [owners[first], owners[second]] = [owners[second] ?? 0, owners[first] ?? 0];
    return { ...deal, owners };
  }

  function evaluateDeal({ puzzle, owners }: Deal): Evaluation {
    const seatRooms = Array.from({ length: seatCount }, (_, seat) =>
      selectRooms(owners.length, (position) => owners[position] === seat),
    );
    return evaluatePuzzle(puzzle, seatRooms);
  }

  const owners = shuffleItems(random, positions).map((index) => index % seatCount);
  const initial = { puzzle: assignClues(layout, settings, random), owners };
  const deal = runHillClimb(initial, mutateDeal, evaluateDeal, MAX_SEARCH_STEPS);
  if (!deal) return undefined;
  const maze = applyClues(layout, deal.puzzle);
  const treasureRoom = getRoom(maze, treasurePosition);
  treasureRoom.treasure = (treasureRoom.treasure ?? 0) + BEST_SCORE - (solve(maze)?.bestScore ?? 0);
  return { maze, owners: deal.owners };
}

/** Evaluates the criteria from the cheapest to the costliest. Each that holds adds 100 to the fitness. */
function evaluatePuzzle(puzzle: Puzzle, seatRooms: RoomSet[]): Evaluation {
  const { isSolved, opened, rounds } = simulateTeam(puzzle, seatRooms, reasonSimply, puzzle.treasure);
  const pacingFaults = seatRooms.reduce(
    (count, rooms, seat) =>
      count + countPacingFaults(rounds.map((proved) => proved[seat] !== 0)) + Number(!(rooms & puzzle.given)),
    Math.abs(rounds.length - ROUND_COUNT),
  );
  if (!isSolved) return { fitness: 2 * countRooms(opened) - pacingFaults, isGoal: false };
  if (pacingFaults > 0) return { fitness: 100 - pacingFaults, isGoal: false };
  // Players see where the treasure is, but the trap clues alone must suffice.
  if (!simulateTeam(puzzle, seatRooms, reasonSimply).isSolved) return { fitness: 100, isGoal: false };
  const dispensableSeats = seatRooms.filter((omitted) => {
    const otherSeatRooms = seatRooms.filter((rooms) => rooms !== omitted);
    return simulateTeam(puzzle, otherSeatRooms, reasonPerfectly, puzzle.treasure).isSolved;
  });
  return { fitness: 200 - dispensableSeats.length, isGoal: dispensableSeats.length === 0 };
}

/** `activity` says for each round whether one seat proved a room. */
function countPacingFaults(activity: boolean[]): number {
  let faultCount = Math.max(0, MIN_ACTIVE_ROUNDS - activity.filter(Boolean).length);
  let idleCount = 0;
  for (const isActive of activity) {
    idleCount = isActive ? 0 : idleCount + 1;
    if (idleCount > MAX_IDLE_ROUNDS) faultCount++;
  }
  return faultCount;
}
