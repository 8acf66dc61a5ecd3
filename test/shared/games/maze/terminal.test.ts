import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { checkMazeFile } from '../../../../client/terminal/check.ts';
import { printGeneratedMaze } from '../../../../client/terminal/generate.ts';
import { MAX_FILE_BYTES, readMazeFile, writeMazeFile } from '../../../../shared/games/maze/file.ts';
import { generateMaze } from '../../../../shared/games/maze/generator.ts';
import { createHall } from './hall.ts';
import { buildMaze } from './plans.ts';

const directory = mkdtempSync(join(tmpdir(), 'mazemind-check-'));
afterAll(() => rmSync(directory, { recursive: true }));

function writeTempFile(name, text) {
  writeFileSync(join(directory, name), text);
  return join(directory, name);
}

function captureOutput(command) {
  const outcome = { out: '', err: '' };
  vi.spyOn(process.stdout, 'write').mockImplementation((text) => (outcome.out += text));
  vi.spyOn(console, 'log').mockImplementation((line) => (outcome.out += `${line}\n`));
  vi.spyOn(console, 'error').mockImplementation((line) => (outcome.err += `${line}\n`));
  try {
    command();
    return { ...outcome, exitCode: process.exitCode ?? 0 };
  } finally {
    vi.restoreAllMocks();
    process.exitCode = undefined;
  }
}

const good = writeTempFile('good.json', writeMazeFile(buildMaze('E1 EW10 W5$30')));
const bad = writeTempFile('bad.json', writeMazeFile(buildMaze('N1 S10 W5$30')));

test.each([
  [{}, '"A test" is valid and can be won.\nBest score: 115\nRoute: EE\n'],
  [{ json: true }, '{"ok":true,"bestScore":115,"route":"EE"}\n'],
])('check %j gives the best score and its route', (options, out) => {
  expect(captureOutput(() => checkMazeFile(good, options))).toEqual({ out, err: '', exitCode: 0 });
});

test.each([
  [
    createHall('..X', '...', '..$'),
    /Traps: 1\nIt is fair.*\nPar: 180\nDepth: 0\n.*hardest step: 1\n$/,
    { traps: 1, fair: true, par: 180, depth: 0, hardestClueCount: 1 },
  ],
  [
    createHall('..X.', '...$'),
    /has to guess.*: row 1, column 3; row 2, column 3.\n$/,
    { fair: false, guesses: [2, 6] },
  ],
])('check says whether a maze with clues is fair, and where a player has to guess (%#)', (maze, words, clues) => {
  const file = writeTempFile('clues.json', writeMazeFile(maze));
  expect(captureOutput(() => checkMazeFile(file, {}))).toEqual({
    out: expect.stringMatching(words),
    err: '',
    exitCode: 0,
  });
  expect(JSON.parse(captureOutput(() => checkMazeFile(file, { json: true })).out)).toMatchObject({ ok: true, clues });
});

test.each([
  ['a bad maze', bad, /line 6, rooms\[0\].doors: .*\n.*line 7, rooms\[1\].doors: /],
  ['a missing file', join(directory, 'none.json'), /none.json: There is no such file.\n$/],
  ['a directory', directory, /is a directory/],
  ['a huge file', writeTempFile('huge.json', ' '.repeat(MAX_FILE_BYTES * 2)), /larger than 1 MB/],
])('check refuses %s in plain words, or in JSON', (_, file, words) => {
  expect(captureOutput(() => checkMazeFile(file, {}))).toEqual({
    out: '',
    err: expect.stringMatching(words),
    exitCode: 1,
  });
  const { out, exitCode } = captureOutput(() => checkMazeFile(file, { json: true }));
  expect(exitCode).toBe(1);
  expect(JSON.parse(out)).toEqual({ ok: false, faults: expect.arrayContaining([expect.any(Object)]) });
});

test('generate prints the maze of a seed, and a new one each time without', () => {
  const getPrintedMaze = (seed) => captureOutput(() => printGeneratedMaze({ difficulty: 'easy', seed })).out;
  expect(readMazeFile(getPrintedMaze('moth')).maze).toEqual(generateMaze('easy', 'moth'));
  expect(getPrintedMaze(undefined)).not.toBe(getPrintedMaze(undefined));
});
