import { parseText, type TextLimit } from '../../../../../shared/engine/text.ts';
import { parseMaze } from '../../../../../shared/games/maze/definition.ts';
import { analyzeDepth } from '../../../../../shared/games/maze/depth.ts';
import { type Fairness, judgeFairness } from '../../../../../shared/games/maze/fairness.ts';
import { listPositions, type Maze } from '../../../../../shared/games/maze/maze.ts';
import { getMoveCounts, listExits } from '../../../../../shared/games/maze/paths.ts';
import { createPuzzle } from '../../../../../shared/games/maze/puzzle.ts';
import { START_POSITION } from '../../../../../shared/games/maze/run.ts';
import {
  MAX_PENALTY,
  MAX_TREASURE,
  MAZE_TEXT_LIMIT,
  MAZE_TITLE_LIMIT,
} from '../../../../../shared/games/maze/schema.ts';
import { type Solution, solve } from '../../../../../shared/games/maze/solver.ts';
import { formatError } from '../../../engine/components/format-error.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { type Draft, getTreasurePosition, toMaze } from './draft.ts';
import { getCell } from './labels.ts';

const t = createTranslator('editor');

export interface Problem {
  message: string;
  /** The room that causes it, if any. */
  position?: number;
  /** The field in which it can be fixed, if any. */
  field?: 'title' | 'description' | 'penalty' | 'worth';
}

export interface Validation {
  problems: Problem[];
  /** Present even while the texts are invalid. */
  solution?: Solution;
  /** For a maze with clues that can be won. An unfair one can be published all the same. */
  fairness?: Fairness;
  /** For a fair maze: how often its clues must be combined. */
  depth?: number;
  /** The publishable maze. Present exactly when `problems` is empty. */
  maze?: Maze;
}

export function validateDraft(draft: Draft): Validation {
  const maze = toMaze(draft);
  const parsed = parseMaze(maze);

  if (parsed.ok) return { problems: [], solution: parsed.solution, ...analyzeClues(maze), maze: parsed.maze };

  const treasure = getTreasurePosition(draft);
  const problems = listNumberProblems(maze);
  const canSolve = treasure !== undefined && problems.length === 0;
  const solution = canSolve ? solve(maze) : undefined;
  if (canSolve && !solution) problems.push(explainUnwinnable(maze, treasure));
  if (treasure === undefined) {
    problems.push({ message: t(draft.treasure ? 'treasureOutside' : 'treasureMissing') });
  }
  return { problems: [...problems, ...listTextProblems(maze)], solution, ...(solution && analyzeClues(maze)) };
}

function analyzeClues(maze: Maze): Pick<Validation, 'fairness' | 'depth'> {
  const fairness = maze.clues ? judgeFairness(maze) : undefined;
  return { fairness, depth: fairness?.fair ? analyzeDepth(createPuzzle(maze)).depth : undefined };
}

/** Returns the problem's message with its location, for display away from its field. */
export function formatProblem(draft: Draft, { message, position, field }: Problem): string {
  if (!field) return message;
  return position === undefined
    ? t('problemInMaze', { message })
    : t('problemInRoom', { message, ...getCell(draft, position) });
}

function listNumberProblems({ rooms }: Maze): Problem[] {
  const isWithin = (number: number, low: number, high: number): boolean =>
    Number.isInteger(number) && number >= low && number <= high;
  const problems: Problem[] = [];
  for (const [position, { penalty, treasure = 0 }] of rooms.entries()) {
    if (!isWithin(penalty, -MAX_PENALTY, MAX_PENALTY)) {
      const message = t('invalidPenalty', { max: MAX_PENALTY });
      problems.push({ message, position, field: 'penalty' });
    }
    if (!isWithin(treasure, 0, MAX_TREASURE)) {
      const message = t('invalidTreasure', { max: MAX_TREASURE });
      problems.push({ message, position, field: 'worth' });
    }
  }
  return problems;
}

function listTextProblems({ title, description, rooms }: Maze): Problem[] {
  const checkText = (text: string, limit: TextLimit, field: Problem['field'], position?: number): Problem[] => {
    const parsed = parseText(text, limit);
    return parsed.ok ? [] : [{ message: formatError(parsed.refusal), position, field }];
  };
  return [
    ...checkText(title, MAZE_TITLE_LIMIT, 'title'),
    ...checkText(description, MAZE_TEXT_LIMIT, 'description'),
    ...rooms.flatMap((room, position) => checkText(room.description, MAZE_TEXT_LIMIT, 'description', position)),
  ];
}

function explainUnwinnable(maze: Maze, treasure: number): Problem {
  if (!getMoveCounts(maze, START_POSITION).has(treasure)) {
    const message = t('treasureUnreachable', getCell(maze, treasure));
    return { message, position: treasure };
  }
  const survivable = listPositions(maze).filter((position) => canSurvive(maze, position));
  const countMovesLeft = (position: number): number => getMoveCounts(maze, position).get(treasure) ?? maze.rooms.length;
  const [position = treasure] = survivable
    .flatMap((room) => listExits(maze, room))
    .filter((exit) => !survivable.includes(exit))
    .sort((a, b) => countMovesLeft(a) - countMovesLeft(b));
  return { message: t('tooDeadly', getCell(maze, position)), position };
}

/** Whether anyone can stand in this room alive, which is whether a treasure there could be won. */
function canSurvive(maze: Maze, goal: number): boolean {
  const rooms = maze.rooms.map((room, position) => ({ ...room, treasure: position === goal ? 0 : undefined }));
  return solve({ ...maze, rooms }) !== undefined;
}
