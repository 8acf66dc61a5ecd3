import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeFault } from '../../../../shared/games/maze/definition.ts';
import { MAX_FILE_BYTES, readMazeBytes, readMazeFile, writeMazeFile } from '../../../../shared/games/maze/file.ts';
import { solve } from '../../../../shared/games/maze/solver.ts';
import { anyMaze, SEEDED } from './plans.ts';

const FILE = `{
  "title": "Café",
  "rows": 1,
  "columns": 2,
  "rooms": [
    { "description": "A step.", "penalty": 1, "doors": ["E"], "dark": true },
    { "id": 9, "description": "A till.", "penalty": 2, "doors": [], "treasure": 3 }
  ]
}
`;

const listFaultMessages = (result) => result.faults.map(describeFault);

test('a maze that was copied with its Markdown fence is told to lose it', () => {
  expect(readMazeFile('```json\n{}\n```').faults[0].message).toMatch(/Remove the lines with ```/);
});

test('a maze is written one room to a line', () => {
  expect(writeMazeFile(readMazeFile(FILE).maze)).toBe(FILE);
});

test('what is written reads back the same', () => {
  fc.assert(
    fc.property(anyMaze.filter(solve), (maze) => {
      expect(readMazeFile(writeMazeFile(maze)).maze).toEqual(maze);
    }),
    SEEDED,
  );
});

test.each([
  ['a byte-order mark', `\ufeff${FILE}`],
  ['Windows line ends', FILE.replaceAll('\n', '\r\n')],
  ['no-break spaces', FILE.replaceAll(' ', '\u00a0')],
  ['decomposed accents', FILE.normalize('NFD')],
])('a file with %s is an ordinary file', (_, text) => {
  expect(writeMazeFile(readMazeBytes(Buffer.from(text)).maze)).toBe(FILE);
});

test.each([
  ['Latin-1', Buffer.from(FILE, 'latin1'), /not UTF-8/],
  ['UTF-16', Buffer.from(`\ufeff${FILE}`, 'utf16le'), /not UTF-8/],
  ['unmarked UTF-16', Buffer.from(FILE.replace('é', 'e'), 'utf16le'), /not UTF-8/],
  ['blank', Buffer.from(' \n'), /empty/],
  ['huge', Buffer.alloc(MAX_FILE_BYTES + 1, ' '), /larger than 1 MB/],
  ['bottomless', Buffer.alloc(200_000, '['), /nested/],
])('a %s file is refused for being so', (_, bytes, fault) => {
  expect(listFaultMessages(readMazeBytes(bytes))).toEqual([expect.stringMatching(fault)]);
});

test.each([
  ['"rows": 1,', '"rows": 1', /^line 4: .*at "columns". A comma is missing/],
  ['3 }', '3 },', /^line 8: .*comma too many/],
  ['"Café"', '“Café”', /^line 2: .*straight double quotes/],
  ['"Café"', '"Café', /^line 2: .*must end with a double quote/],
  ['"rows": 1,', '"rows": 1, // flat', /^line 3: .*comments/],
  [']\n}', ']', /where it ends. A closing } is missing/],
  [/"columns.*/s, '', /where it ends. Is the rest of it missing/],
  ['"rows": 1,', '"rows": 1,\n"rows": 1,', /^line 4, rows: The field "rows" is given twice/],
  ['"id": 9', '"id": 9, "\\u0069d": 8', /^line 7, rooms\[1\].id: .*twice/],
  ['"penalty": 2, ', '', /^line 7, rooms\[1\].penalty: .*missing/],
  ['["E"]', '["E",\n"X"]', /^line 7, rooms\[0\].doors\[1\]: /],
  ['"rows": 1,', '"rows": 1, "__proto__": {},', /^line 3, __proto__: Unknown field/],
  ['["E"]', '[]', /^line 7, rooms\[1\]: .*walled off/],
])('%j mistyped as %j is found on its line', (right, wrong, fault) => {
  const text = FILE.replace(right, wrong);
  expect(listFaultMessages(readMazeFile(text))).toEqual([expect.stringMatching(fault)]);
  expect(readMazeFile(text.replaceAll('\n', '\r\n'))).toEqual(readMazeFile(text));
});

test('faults come in the order of their lines', () => {
  const text = FILE.replace('"penalty": 2', '"penalty": 200').replace('["E"]', '["N"]');
  expect(readMazeFile(text).faults.map((fault) => fault.line)).toEqual([6, 7]);
});

test('any damage to a file gives a maze or a fault, never a crash', () => {
  const junk = fc.string({ unit: fc.constantFrom(...'{}[]",:\\/-.0e \t\n\f\v\u00a0\u2028\ufeffx'), maxLength: 3 });
  fc.assert(
    fc.property(fc.nat(FILE.length), fc.nat(3), junk, (at, cut, inserted) => {
      const result = readMazeFile(FILE.slice(0, at) + inserted + FILE.slice(at + cut));
      expect(result.maze ?? result.faults[0]).toBeDefined();
    }),
    { ...SEEDED, numRuns: 3000 },
  );
});
