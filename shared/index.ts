// The package's main export: the rules of both games, for Node and browsers.

export { CLASSIC } from './games/maze/classic.ts';
export { type Clue, type GivenClue, TRAP_PENALTY } from './games/maze/clues.ts';
export { type Deduction, deduce, type Proof, prove } from './games/maze/deduction.ts';
export { describeFault, type Fault, type ParsedMaze, parseMaze } from './games/maze/definition.ts';
export { DIRECTIONS, type Direction, parseDirection } from './games/maze/direction.ts';
export { explainMaze, type ProofStep } from './games/maze/explanation.ts';
export { chooseDirection } from './games/maze/explorer.ts';
export { type Fairness, judgeFairness } from './games/maze/fairness.ts';
export { readMazeFile, writeMazeFile } from './games/maze/file.ts';
export { generateMaze } from './games/maze/generator.ts';
export { findHint, type Hint } from './games/maze/hint.ts';
export { DIFFICULTIES, type Difficulty, type Maze, REGIONS, type Region, type Room } from './games/maze/maze.ts';
export type { Evidence, KnownRoom } from './games/maze/memory.ts';
export { type ReviewedStep, reviewRun } from './games/maze/review.ts';
export { enter, move, type Run, type Walking, walk } from './games/maze/run.ts';
export { type Solution, solve } from './games/maze/solver.ts';
export {
  COLORS,
  type Color,
  type Feedback,
  MAX_GUESSES,
  PEGS,
  parseGuess,
  type Row,
  score,
} from './games/race/code.ts';
export { MastermindController } from './games/race/controller.ts';
export { knuthGuess, possibleCodes } from './games/race/knuth.ts';
export { MastermindModel } from './games/race/model.ts';
