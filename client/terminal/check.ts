import { closeSync, openSync, readSync } from 'node:fs';
import { countTraps } from '../../shared/games/maze/clues.ts';
import { describeFault, type ParsedMaze } from '../../shared/games/maze/definition.ts';
import { analyzeDepth, countHardestClues } from '../../shared/games/maze/depth.ts';
import { type Fairness, judgeFairness } from '../../shared/games/maze/fairness.ts';
import { MAX_FILE_BYTES, readMazeBytes } from '../../shared/games/maze/file.ts';
import { formatCoordinates, type Maze } from '../../shared/games/maze/maze.ts';
import { createPuzzle } from '../../shared/games/maze/puzzle.ts';

const READ_ERROR_MESSAGES: Record<string, string> = {
  ENOENT: 'There is no such file.',
  ENOTDIR: 'There is no such file.',
  EISDIR: 'This is a directory. Name the maze file inside it.',
  EACCES: 'You do not have permission to read this file.',
};

type ReadFailure = {
  ok: false;
  faults: { place: ''; message: string; reason: 'file_unreadable'; parameters: { code: string } }[];
};

/** `depth` and `hardestClueCount` are present for a fair maze, and the latter only if its trap clues suffice. */
type ClueReport = Fairness & { traps?: number; depth?: number; hardestClueCount?: number };

/** `mazemind check`: prints whether a maze file is valid and can be won and, if it has clues, how fair and deep it is. */
export function checkMazeFile(file: string, options: { json?: boolean }): void {
  const parsed = readMaze(file);
  if (!parsed.ok) {
    process.exitCode = 1;
    if (options.json) console.log(JSON.stringify(parsed));
    else for (const fault of parsed.faults) console.error(`${file}: ${describeFault(fault)}`);
    return;
  }
  const { maze, solution } = parsed;
  const clues = maze.clues ? analyzeClues(maze) : undefined;
  if (options.json) {
    console.log(JSON.stringify({ ok: true, ...solution, clues }));
    return;
  }
  console.log(`"${maze.title}" is valid and can be won.`);
  console.log(`Best score: ${solution.bestScore}`);
  console.log(`Route: ${solution.route || 'none needed, the treasure is in the first room'}`);
  if (clues) console.log(formatClueReport(maze, clues).join('\n'));
}

function analyzeClues(maze: Maze): ClueReport {
  const report = { traps: countTraps(maze), ...judgeFairness(maze) };
  if (!report.fair) return report;
  const puzzle = createPuzzle(maze);
  const clueCount = countHardestClues(puzzle);
  return {
    ...report,
    depth: analyzeDepth(puzzle).depth,
    hardestClueCount: clueCount < Infinity ? clueCount : undefined,
  };
}

function formatClueReport(maze: Maze, report: ClueReport): string[] {
  const { traps, depth, hardestClueCount } = report;
  return [
    `Traps: ${traps}`,
    formatFairness(maze, report),
    ...(depth === undefined ? [] : [`Depth: ${depth}`]),
    ...(hardestClueCount === undefined ? [] : [`Trap clues in the hardest step: ${hardestClueCount}`]),
  ];
}

function formatFairness(maze: Maze, fairness: Fairness): string {
  if (fairness.fair) return `It is fair: the clues lead to the treasure with no guess.\nPar: ${fairness.par}`;
  if (fairness.reason === 'health') {
    return `It is not fair: a player who takes no risk runs out of health, after ${fairness.route}.`;
  }
  const rooms = fairness.guesses.map((position) => formatCoordinates(maze, position));
  if (rooms.length === 0) return 'It is not fair: a player who takes no risk can be left with no safe way on.';
  return `It is not fair: a player has to guess. The clues prove none of these rooms safe: ${rooms.join('; ')}.`;
}

function readMaze(file: string): ParsedMaze | ReadFailure {
  let bytes: Uint8Array;
  try {
    bytes = readPrefix(file, MAX_FILE_BYTES + 1);
  } catch (error) {
    const { code = 'unknown error' } = error as NodeJS.ErrnoException;
    const message = READ_ERROR_MESSAGES[code] ?? `The file cannot be read (${code}).`;
    return { ok: false, faults: [{ place: '', message, reason: 'file_unreadable', parameters: { code } }] };
  }
  return readMazeBytes(bytes);
}

/** Reads at most `maxBytes`, since a pipe has no size and may never end. */
function readPrefix(file: string, maxBytes: number): Uint8Array {
  const bytes = new Uint8Array(maxBytes);
  const descriptor = openSync(file, 'r');
  try {
    for (let length = 0; ; ) {
      const byteCount = readSync(descriptor, bytes, length, maxBytes - length, null);
      if (byteCount === 0) return bytes.subarray(0, length);
      length += byteCount;
    }
  } finally {
    closeSync(descriptor);
  }
}
