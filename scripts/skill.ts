// Measures generated mazes for docs/mazes.md: npx tsx scripts/skill.ts [MAZE_COUNT] [DIFFICULTY…]
import { createPlan } from '../server/games/maze/plans.ts';
import { applyEnter, applyMove, type BestRun, INITIAL_PLAYER, type StepContext } from '../server/games/maze/player.ts';
import { createSeededRandom, type Random } from '../shared/engine/random.ts';
import { getClue, getTrapRooms } from '../shared/games/maze/clues.ts';
import { analyzeDepth, countHardestClues } from '../shared/games/maze/depth.ts';
import { computePar } from '../shared/games/maze/fairness.ts';
import { generateMaze } from '../shared/games/maze/generator.ts';
import { DIFFICULTIES, type Difficulty, type Maze } from '../shared/games/maze/maze.ts';
import { buildEvidence, buildKnownRoom } from '../shared/games/maze/memory.ts';
import { getTreasurePosition } from '../shared/games/maze/paths.ts';
import { createPuzzle } from '../shared/games/maze/puzzle.ts';
import { solve } from '../shared/games/maze/solver.ts';
import {
  chooseByAllClues,
  chooseBySingleClues,
  chooseByTrapClues,
  chooseWithoutClues,
  createMixedStrategy,
  playLife,
} from '../test/shared/games/maze/scripted-players.ts';

const [mazeCountArgument = '100', ...selectedDifficulties] = process.argv.slice(2);
const MAZE_COUNT = Number(mazeCountArgument);
const TRIES_PER_MAZE = 5;
const CROWD_SIZE = 30;
/** The entrance and its two neighbours. */
const OPENING_POSITIONS = [0, 1, 4];

function createList<Item>(count: number, createItem: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => createItem(index));
}

function formatPercentage(flags: boolean[]): string {
  return `${((100 * flags.filter(Boolean).length) / flags.length).toFixed(1)}%`;
}

function formatMean(numbers: number[]): string {
  return (numbers.reduce((sum, number) => sum + number, 0) / numbers.length).toFixed(1);
}

function formatModeShare(values: unknown[]): string {
  const shares = values.map((value) => values.map((other) => other === value));
  return formatPercentage(shares.reduce((a, b) => (b.filter(Boolean).length > a.filter(Boolean).length ? b : a)));
}

/** Plays one life of a player of random skill by the server's rules. Returns undefined unless it wins. */
function playForPoints(context: StepContext, random: Random): BestRun | undefined {
  const { maze } = context.plan;
  const strategy = createMixedStrategy(random);
  let player = applyEnter(INITIAL_PLAYER, context, { name: '', description: '', bot: false });
  while (player.run?.kind === 'room') {
    const { memory, run } = player;
    const view = { ...buildEvidence(maze, memory), room: buildKnownRoom(maze, memory, run.position) };
    player = applyMove(player, context, run, strategy(view, random), false);
  }
  return player.best.people;
}

function measureDifficulty(difficulty: Difficulty): Record<string, string | number> {
  const random = createSeededRandom(difficulty);
  const durations: number[] = [];
  const mazes = createList(MAZE_COUNT, (seed) => {
    const startTime = performance.now();
    const maze = generateMaze(difficulty, String(seed));
    durations.push(performance.now() - startTime);
    return maze;
  });
  const measureWinRate = (strategy: unknown): string =>
    formatPercentage(
      mazes.flatMap((maze) => createList(TRIES_PER_MAZE, () => playLife(maze, strategy, random).score > 0)),
    );
  const crowds = mazes.map((maze) => {
    const context = { plan: createPlan(maze), scoring: 'points', now: { wall: 0, game: 0 } } as const;
    return createList(CROWD_SIZE, () => playForPoints(context, random) ?? []).flat();
  });
  const measureGuessingWinners = (field: 'score' | 'points'): string =>
    formatPercentage(
      crowds.map((runs) => Boolean(runs.toSorted((a, b) => (b[field] ?? 0) - (a[field] ?? 0))[0]?.guessCount)),
    );
  const getOpening = (maze: Maze): string =>
    OPENING_POSITIONS.map((position) => getClue(maze, position))
      .map(({ region, traps }) => region + traps)
      .join();
  const puzzles = mazes.map(createPuzzle);
  const depths = puzzles.map((puzzle) => analyzeDepth(puzzle).depth);
  return {
    'Depth, minimum': Math.min(...depths),
    'Depth, mean': formatMean(depths),
    'Clues in the hardest step, maximum': Math.max(...puzzles.map(countHardestClues)),
    'Distinct trap layouts': new Set(mazes.map(getTrapRooms)).size,
    'Commonest opening': formatModeShare(mazes.map(getOpening)),
    'Commonest treasure room': formatModeShare(mazes.map(getTreasurePosition)),
    'Wins by combining clues': measureWinRate(chooseByAllClues),
    'Wins by trap clues alone': measureWinRate(chooseByTrapClues),
    'Wins by single clues and guesses': measureWinRate(chooseBySingleClues),
    'Wins without clues': measureWinRate(chooseWithoutClues),
    'A guesser is first by score': measureGuessingWinners('score'),
    'A guesser is first by points': measureGuessingWinners('points'),
    'Par, mean': formatMean(mazes.map((maze) => computePar(maze) ?? 0)),
    'Best score, mean': formatMean(mazes.map((maze) => solve(maze)?.bestScore ?? 0)),
    'Generation ms, mean': formatMean(durations),
    'Generation ms, maximum': Math.round(Math.max(...durations)),
  };
}

for (const difficulty of DIFFICULTIES) {
  if (selectedDifficulties.length === 0 || selectedDifficulties.includes(difficulty)) {
    console.log(difficulty, measureDifficulty(difficulty));
  }
}
