// The guided maze and its stages. Positions run 0 1 2, 3 4 5, 6 7 8.
import { DIRECTIONS } from '../../../../../shared/games/maze/direction.ts';
import { getNeighbour, listPositions, type Maze, type Region } from '../../../../../shared/games/maze/maze.ts';
import type { Marks } from '../map/model.ts';

const GRID = { rows: 3, columns: 3 };
const [ROW_CLUE, GIVEN_TRAP, CENTRE, TREASURE, DIAGONAL_CLUE, HIDDEN_TRAP] = [1, 2, 4, 5, 7, 8];
const CLUE_REGIONS: Record<number, Region> = {
  [ROW_CLUE]: 'row',
  [GIVEN_TRAP]: 'column',
  [DIAGONAL_CLUE]: 'diagonals',
};

export const LESSON_MAZE: Maze = {
  ...GRID,
  title: '',
  description: '',
  clues: true,
  rooms: listPositions(GRID).map((position) => ({
    id: position + 1,
    description: '',
    penalty: position === GIVEN_TRAP || position === HIDDEN_TRAP ? 55 : 3,
    doors: DIRECTIONS.filter((direction) => getNeighbour(GRID, position, direction) !== undefined),
    treasure: position === TREASURE ? 100 : undefined,
    region: CLUE_REGIONS[position],
    given: position === GIVEN_TRAP,
  })),
};

export interface LessonProgress {
  visited: number[];
  marks: Marks;
  hasSelectedClue: boolean;
}

export interface Stage {
  id: 'around' | 'region' | 'mark' | 'walk' | 'overlap' | 'treasure';
  /** The room to tap. */
  target: number;
  highlightedClues: number[];
  /** The default is that `target` has been visited. */
  isComplete?(progress: LessonProgress): boolean;
}

function hasHandledTrap({ visited, marks }: LessonProgress): boolean {
  return marks[GIVEN_TRAP] === 'trap' || visited.includes(GIVEN_TRAP) || visited.includes(CENTRE);
}

const LAST_STAGE: Stage = { id: 'treasure', target: TREASURE, highlightedClues: [DIAGONAL_CLUE] };

export const STAGES: Stage[] = [
  { id: 'around', target: ROW_CLUE, highlightedClues: [0] },
  {
    id: 'region',
    target: ROW_CLUE,
    highlightedClues: [],
    isComplete: (progress) => progress.hasSelectedClue || hasHandledTrap(progress),
  },
  { id: 'mark', target: GIVEN_TRAP, highlightedClues: [ROW_CLUE], isComplete: hasHandledTrap },
  { id: 'walk', target: CENTRE, highlightedClues: [0] },
  { id: 'overlap', target: DIAGONAL_CLUE, highlightedClues: [CENTRE, GIVEN_TRAP] },
  LAST_STAGE,
];

/** Returns the first incomplete stage, so that a player who walks elsewhere is guided back. */
export function getCurrentStage(progress: LessonProgress): Stage {
  const isIncomplete = ({ isComplete, target }: Stage): boolean =>
    !(isComplete?.(progress) ?? progress.visited.includes(target));
  return STAGES.find(isIncomplete) ?? LAST_STAGE;
}
