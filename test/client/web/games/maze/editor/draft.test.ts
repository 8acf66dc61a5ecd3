import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  countRoomsOutsideGrid,
  createBlankDraft,
  getNextPassage,
  getPassage,
  PASSAGES,
  resizeGrid,
  toDraft,
  toMaze,
  withPassage,
  withRoom,
  withTreasure,
} from '../../../../../../client/web/games/maze/editor/draft.ts';
import { createDraftFile, openFile } from '../../../../../../client/web/games/maze/editor/files.ts';
import { formatFault } from '../../../../../../client/web/games/maze/editor/format-fault.ts';
import { discardDraft, recordEdit, redo, undo } from '../../../../../../client/web/games/maze/editor/history.ts';
import { describeFairness } from '../../../../../../client/web/games/maze/editor/labels.ts';
import { flipSign, parseNumber } from '../../../../../../client/web/games/maze/editor/numbers.ts';
import { parseHistory, serializeHistory } from '../../../../../../client/web/games/maze/editor/serialization.ts';
import { formatProblem, validateDraft } from '../../../../../../client/web/games/maze/editor/validation.ts';
import { DIRECTIONS } from '../../../../../../shared/games/maze/direction.ts';
import { readMazeFile, writeMazeFile } from '../../../../../../shared/games/maze/file.ts';
import { generateMaze } from '../../../../../../shared/games/maze/generator.ts';
import { listPositions } from '../../../../../../shared/games/maze/maze.ts';
import { loadEnglishMessages } from '../../../../../support/messages.ts';
import { BAD_FILES, createLarderFile, LARDER } from './files.ts';

loadEnglishMessages();
const BLANK_DRAFT = createBlankDraft();
const larder = toDraft(LARDER);
const listProblems = (draft) => validateDraft(draft).problems.map((problem) => formatProblem(draft, problem));

test.each([
  [['12', ' 12 ', '+12', '012', '１２', '12.', '12.0'], 12],
  [['-5', '−5', '– 5', '－５'], -5],
  [['1,000', '1 000', '1.000', '1\u202f000', "1'000"], 1000],
  [['0', '-0'], 0],
  [['', ' ', '-', '--5', '-+5', '1e2', '0x10', '1,5', '5 5', '0,005', 'five', 'Infinity'], Number.NaN],
])('%j are read as %d', (spellings, number) => {
  for (const input of spellings) expect(parseNumber(input), input).toBe(number);
});

test('healing turns the sign of whatever is typed', () => {
  expect(['5', '+5', '−5', '', '-'].map(flipSign)).toEqual(['-5', '-5', '5', '-', '']);
});

test('a wall becomes a door both ways, then each way alone, then a wall again', () => {
  let draft = BLANK_DRAFT;
  const seen = PASSAGES.map(() => {
    draft = withPassage(draft, 0, 'E', getNextPassage(getPassage(draft, 0, 'E')));
    return [0, 1].map((position) => toMaze(draft).rooms[position].doors.join()).join('|');
  });
  expect(seen).toEqual(['E|W', 'E|', '|W', '|']);
  expect(withPassage(BLANK_DRAFT, 0, 'N', 'both')).toBe(BLANK_DRAFT);
});

test('rooms, doors and treasure that a smaller grid leaves out come back with a bigger one', () => {
  const narrow = resizeGrid(larder, 'rows', 16);
  expect([narrow.rows, narrow.columns, countRoomsOutsideGrid(narrow)]).toEqual([16, 1, 2]);
  expect(listProblems(narrow)).toEqual(['The treasure is outside the grid. Choose a room and put it there.']);
  expect(validateDraft(resizeGrid(resizeGrid(narrow, 'rows', 2), 'columns', 2)).maze).toEqual(LARDER);
});

test('new rooms take no id that came from a file', () => {
  expect(toMaze(resizeGrid(larder, 'columns', 3)).rooms.map((room) => room.id)).toEqual([5, 0, 4, -7, 3, 6]);
});

test('the validation names the room that is walled off, or that nobody survives', () => {
  expect(listProblems(BLANK_DRAFT)).toEqual(['No doors lead from the entrance to the treasure in row 3, column 3.']);
  let corridor = withTreasure(resizeGrid(resizeGrid(BLANK_DRAFT, 'rows', 1), 'columns', 4), 3);
  for (const position of [0, 1, 2]) corridor = withPassage(corridor, position, 'E', 'both');
  expect(validateDraft(corridor).solution).toEqual({ bestScore: 185, route: 'EEE' });
  expect(listProblems(withRoom(corridor, 2, { penalty: '95' }))).toEqual([
    'It is too deadly. Whoever gets closest dies in row 1, column 3.',
  ]);
});

test('a maze is solved while its title is missing, but is not ready', () => {
  const { solution, maze, problems } = validateDraft({ ...larder, title: ' ' });
  expect([solution.route, maze, problems.map(({ field }) => field)]).toEqual(['SE', undefined, ['title']]);
});

test('after any edits a draft is kept as it is, is either a valid maze or says what to mend, and saves and opens again', () => {
  const input = fc.constantFrom('', '-', '0', '7', '-30', '100', '101', '2.5', '1,000,001', 'x'.repeat(501));
  const side = fc.constantFrom('rows', 'columns');
  const edit = fc.oneof(
    fc.tuple(side, fc.integer({ min: 1, max: 16 })).map((size) => (draft) => resizeGrid(draft, ...size)),
    fc
      .tuple(fc.constantFrom(...DIRECTIONS), fc.constantFrom(...PASSAGES))
      .map((door) => (draft, at) => withPassage(draft, at, ...door)),
    fc.tuple(fc.constantFrom('penalty', 'description'), input).map(
      ([field, text]) =>
        (draft, at) =>
          withRoom(draft, at, { [field]: text }),
    ),
    fc.tuple(fc.constantFrom('title', 'description', 'worth'), input).map(([field, text]) => (draft) => ({
      ...draft,
      [field]: text,
    })),
    fc.constant(withTreasure),
  );
  const check = (edits) => {
    let draft = larder;
    for (const [change, at] of edits) {
      draft = change(draft, at % listPositions(draft).length);
      const { maze, problems } = validateDraft(draft);
      expect(problems.length === 0).toBe(maze !== undefined);
      if (maze) expect(readMazeFile(writeMazeFile(maze)).maze).toEqual(maze);
    }
    expect(parseHistory(serializeHistory({ past: [], draft })).draft).toEqual(draft);
    const { maze } = validateDraft(draft);
    const opened = openFile(Buffer.from(createDraftFile(draft, maze).text)).draft;
    if (maze) expect(validateDraft(opened).maze).toEqual(maze);
    else expect({ ...opened, id: draft.id }).toEqual(draft);
  };
  fc.assert(fc.property(fc.array(fc.tuple(edit, fc.nat(15))), check), { seed: 1, numRuns: 200 });
});

test('a run of typing is undone as one, and a new edit ends what could be redone', () => {
  let history = parseHistory(undefined);
  for (const title of ['A', 'AB']) history = recordEdit(history, { ...history.draft, title }, 'title');
  history = recordEdit(history, larder);
  expect(undo(history).draft.title).toBe('AB');
  expect(undo(undo(history)).draft).toEqual(BLANK_DRAFT);
  expect(undo(undo(undo(history))).draft).toEqual(BLANK_DRAFT);
  expect(redo(undo(history)).draft).toBe(larder);
  expect(recordEdit(undo(history), BLANK_DRAFT).future).toEqual([]);
});

test.each(['', '{', 'null', '{"past":[],"draft":{"rows":99}}'])('a device that kept %j starts afresh', (kept) => {
  expect(parseHistory(kept).draft).toEqual(BLANK_DRAFT);
});

test('opening and saving keeps every field and id', () => {
  expect(JSON.parse(writeMazeFile(validateDraft(openFile(createLarderFile()).draft).maze))).toEqual(LARDER);
});

test.each(BAD_FILES)('a file that is %s does not open', (_, bytes, fault) => {
  expect(openFile(bytes).faults?.map(formatFault).join('\n')).toContain(fault);
});

test.each([
  [{}, { penalty: 100 }, 'dies in row 2, column 2'],
  [{}, { penalty: 250 }, 'In row 2, column 2: A room takes'],
  [{}, { penalty: undefined, doors: undefined, description: undefined }, 'In row 2, column 2: A room takes'],
  [{}, { treasure: undefined }, 'There is no treasure'],
  [{}, { treasure: -1 }, 'A treasure is worth'],
  [{ title: undefined }, {}, 'A title needs'],
  [{ title: 'x'.repeat(61) }, {}, 'at most 60'],
])('an unfinished file opens to be mended: %j %j', (maze, room, problem) => {
  const { draft } = openFile(Buffer.concat([Buffer.from('\ufeff'), createLarderFile(maze, room)]));
  expect(listProblems(draft)).toEqual([expect.stringContaining(problem)]);
});

test('a file is named after its title in any script', () => {
  const names = ['../The Larder?', 'भूल भुलैया', '🎂'].map((title) => createDraftFile({ title }, LARDER).name);
  expect(names).toEqual(['the-larder.json', 'भूल-भुलैया.json', 'maze.json']);
});

const reloadHistory = (history) => parseHistory(serializeHistory(history));
const setTitle = (history, title) => recordEdit(history, { ...history.draft, title });

test('what was undone can be redone after a refresh', () => {
  const history = setTitle(setTitle(parseHistory(undefined), 'One'), 'Two');
  expect(redo(redo(reloadHistory(undo(undo(history))))).draft.title).toBe('Two');
});

test('a drawing that is replaced, or undone away, stays among the others until it is discarded', () => {
  const titles = (history) => reloadHistory(history).others.map(({ title }) => title);
  let history = recordEdit(recordEdit(parseHistory(undefined), larder), { ...BLANK_DRAFT, id: 'next' });
  for (let edits = 0; edits < 200; edits++) history = setTitle(history, 'Newer');
  expect(titles(history)).toEqual(['The larder']);

  const undoneAway = setTitle(
    undo(undo(setTitle(recordEdit(history, { ...BLANK_DRAFT, id: 'last' }), 'Newest'))),
    'Newer still',
  );
  expect(titles(undoneAway)).toEqual(['Newest', 'The larder']);

  const discarded = discardDraft(history, larder);
  expect(titles(discarded)).toEqual([]);
  expect([undo(discarded).draft, titles(undo(discarded))]).toEqual([larder, ['Newer']]);
});

test('a draft that the first release kept is still there', () => {
  const { id, clues, ...released } = larder;
  expect(validateDraft(parseHistory(JSON.stringify({ past: [released], draft: released })).draft).maze).toEqual(LARDER);
});

test('with clues, the validation says that a maze is fair, or where a player has to guess', () => {
  const trapped = withRoom(larder, 1, { penalty: '40' });
  expect(validateDraft(trapped).fairness).toBeUndefined();
  const unfair = { ...trapped, clues: true };
  expect(describeFairness(unfair, validateDraft(unfair).fairness)).toMatch(
    /has to guess.*row 1, column 2 or row 2, column 1 is safe/,
  );

  const generated = toDraft(generateMaze('normal', 'seed'));
  expect(describeFairness(generated, validateDraft(generated).fairness)).toMatch(
    /^The clues lead past its \d traps, and par is/,
  );
});

test('regions and given clues survive the editor and its storage, and a fair maze has its depth', () => {
  const maze = generateMaze('expert', 'seed');
  const { draft } = reloadHistory({ past: [], draft: toDraft(maze) });
  const { maze: validated, depth } = validateDraft(draft);
  expect(maze.rooms.some((room) => room.given) && maze.rooms.some((room) => room.region)).toBe(true);
  expect(validated).toEqual(maze);
  expect(depth).toBeGreaterThanOrEqual(4);
});
