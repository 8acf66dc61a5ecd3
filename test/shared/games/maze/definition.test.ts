import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeFault, parseMaze } from '../../../../shared/games/maze/definition.ts';
import { solve } from '../../../../shared/games/maze/solver.ts';
import { anyMaze, buildMaze, SEEDED } from './plans.ts';

const VALID_MAZE = buildMaze('ES2 SW30', 'NE10 NW5$20');

const changeRoom = (position, fields) => ({
  ...VALID_MAZE,
  rooms: VALID_MAZE.rooms.with(position, { ...VALID_MAZE.rooms[position], ...fields }),
});
const listFaultMessages = (input) => parseMaze(input).faults.map(describeFault);

test('a definition is normalised: ids by position, doors in any spelling, texts cleaned', () => {
  const rooms = [
    { description: ' Two\nlines ', penalty: -0, doors: [' East', 'e'], dark: false },
    { id: 70, description: '\u202eGold', penalty: 5, doors: [], treasure: 0, dark: true },
  ];
  expect(parseMaze({ title: ' Tiny ', rows: 1, columns: 2, rooms })).toStrictEqual({
    ok: true,
    solution: { bestScore: 95, route: 'E' },
    maze: {
      title: 'Tiny',
      description: '',
      rows: 1,
      columns: 2,
      rooms: [
        { id: 1, description: 'Two lines', penalty: 0, doors: ['E'] },
        { id: 70, description: 'Gold', penalty: 5, doors: [], treasure: 0, dark: true },
      ],
    },
  });
});

test('every limit may be reached', () => {
  const maze = buildMaze(`E-100 ${'E0 '.repeat(13)}EW0 W99$1000000`);
  const result = parseMaze({ ...maze, title: '🗝️'.repeat(60), description: '迷'.repeat(500) });
  expect(result.solution.bestScore).toBe(1_000_001);
});

test('a well-formed maze is accepted, unchanged, exactly when it can be won', () => {
  fc.assert(
    fc.property(anyMaze, (maze) => {
      expect(parseMaze(maze).maze).toEqual(solve(maze) && maze);
    }),
    SEEDED,
  );
});

test.each(
  [
    [null, /^Expected \{ … \} with the fields title.*found null/],
    [[VALID_MAZE], /^Expected.*found a list/],
    [{ ...VALID_MAZE, title: undefined }, /^title: "title" is missing/],
    [{ ...VALID_MAZE, title: '\u200b' }, /^title: .*visible/],
    [{ ...VALID_MAZE, title: 'x'.repeat(61) }, /^title: .*at most 60/],
    [{ ...VALID_MAZE, description: 'x'.repeat(501) }, /^description: .*at most 500/],
    [{ ...VALID_MAZE, rows: 0 }, /^rows: .*from 1 to 16, but found 0/],
    [{ ...VALID_MAZE, rows: 9 }, /^rows: A 9 × 2 grid has 18 rooms, but a maze has at most 16/],
    [{ ...VALID_MAZE, columns: 3 }, /^rooms: A 2 × 3 grid has 6 rooms, but the list has 4/],
    [{ ...VALID_MAZE, rooms: {} }, /^rooms: Expected a list of rooms/],
    [
      { ...VALID_MAZE, rooms: Array(17).fill(VALID_MAZE.rooms[0]) },
      /^rooms: .*at most 16 rooms, but this one lists 17/,
    ],
    [{ ...VALID_MAZE, rooms: VALID_MAZE.rooms.with(1, 'hall') }, /^rooms\[1\]: Expected.*the text "hall"/],
    [{ ...VALID_MAZE, author: 'me' }, /^author: Unknown field "author". The fields are title,/],
    [changeRoom(1, { Drak: true }), /^rooms\[1\].Drak: Unknown field "Drak". Did you mean "dark"/],
    [changeRoom(1, { penalty: '5' }), /^rooms\[1\].penalty: .*whole number.*the text "5"/],
    [changeRoom(1, { penalty: 1.5 }), /^rooms\[1\].penalty: .*found 1.5/],
    [changeRoom(1, { penalty: 101 }), /^rooms\[1\].penalty: .*from -100 to 100/],
    [changeRoom(1, { penalty: -101 }), /^rooms\[1\].penalty: .*from -100 to 100/],
    [changeRoom(1, { doors: 'SW' }), /^rooms\[1\].doors: Expected a list of directions/],
    [changeRoom(1, { doors: ['S', 'up'] }), /^rooms\[1\].doors\[1\]: Expected a direction.*"up"/],
    [changeRoom(1, { doors: ['E'] }), /^rooms\[1\].doors: The east door .* row 1, column 2 leads off the grid/],
    [changeRoom(1, { region: 'rows' }), /^rooms\[1\].region: Expected around, row, column or diagonals.*"rows"/],
    [changeRoom(1, { given: 1 }), /^rooms\[1\].given: Expected true or false/],
    [changeRoom(1, { dark: 'yes' }), /^rooms\[1\].dark: Expected true or false/],
    [changeRoom(2, { id: 1 }), /^rooms\[2\].id: The id 1 already belongs to rooms\[0\].$/],
    [
      { ...VALID_MAZE, rooms: changeRoom(0, { id: 2 }).rooms.with(1, { ...VALID_MAZE.rooms[1], id: undefined }) },
      /takes its position/,
    ],
    [changeRoom(1, { treasure: 0 }), /^rooms\[3\].treasure: Exactly one room.*rooms\[1\] already/],
    [changeRoom(3, { treasure: undefined }), /^rooms: No room holds the treasure/],
    [changeRoom(3, { treasure: -1 }), /^rooms\[3\].treasure: .*from 0 to 1000000/],
    [changeRoom(0, { doors: [] }), /^rooms\[3\]: .*walled off/],
    [changeRoom(3, { penalty: 90 }), /^rooms\[3\]: .*too deadly/],
  ].map(([input, fault]) => [fault, input]),
)('one mistake gives one fault: %s', (fault, input) => {
  expect(listFaultMessages(input)).toEqual([expect.stringMatching(fault)]);
});

test('a misspelt field is not also reported as missing', () => {
  const { title, ...rest } = VALID_MAZE;
  expect(listFaultMessages({ ...rest, titel: title })).toEqual(['titel: Unknown field "titel". Did you mean "title"?']);
});

test('a fault has a reason, and parameters without English', () => {
  expect(parseMaze(changeRoom(1, { penalty: [], doors: ['N'] })).faults).toMatchObject([
    { reason: 'expected_range', parameters: { found: '[…]', min: -100, max: 100 } },
    { reason: 'door_off_grid', parameters: { direction: 'N', row: 1, column: 2 } },
  ]);
});

test('every fault is listed at once', () => {
  const { faults } = parseMaze({ ...changeRoom(1, { id: 1, penalty: 'x', doors: ['N'], a: 1, b: 2 }), title: 7 });
  const inRoom = ['a', 'b', 'penalty', 'id', 'doors'].map((field) => `rooms[1].${field}`);
  expect(faults.map((fault) => fault.place)).toEqual(['title', ...inRoom]);
});

describe('hostile input', () => {
  test.each(['__proto__', 'constructor', 'toString'])('%s is just an unknown field', (name) => {
    const input = JSON.parse(JSON.stringify(VALID_MAZE).replace('{', `{"${name}":{"rows":1},`));
    expect(listFaultMessages(input)).toEqual([expect.stringContaining(`Unknown field "${name}"`)]);
  });

  test('a long list of faults is truncated', () => {
    const junk = Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`junk${index}`, 1]));
    const faults = listFaultMessages({
      ...VALID_MAZE,
      rooms: Array(16).fill({ ...junk, doors: Array(5000).fill('up') }),
    });
    expect(faults).toHaveLength(101);
    expect(faults.at(-1)).toMatch(/more faults/);
  });

  test('anything in any field gets an answer in short, printable words', () => {
    const hostileText = fc.constantFrom('\u001b[2J\n\u202e', 'x'.repeat(9000), '\ud800');
    const value = fc.oneof(fc.anything(), hostileText, fc.array(hostileText));
    const name = fc.oneof(
      hostileText,
      fc.constantFrom(...Object.keys(VALID_MAZE), ...Object.keys(VALID_MAZE.rooms[3])),
    );
    fc.assert(
      fc.property(fc.dictionary(name, value), fc.dictionary(name, value), (head, room) => {
        const { faults = [] } = parseMaze({ ...changeRoom(1, room), ...head });
        for (const fault of faults) expect(describeFault(fault)).toMatch(/^\P{C}{1,200}$/u);
      }),
      SEEDED,
    );
  });
});
