import { MAX_FILE_BYTES } from '../../../../../../shared/games/maze/file.ts';

/** Every field that a file can have, and ids that are not positions. */
export const LARDER = {
  title: 'The larder',
  description: 'Somebody has hidden the cake.',
  rows: 2,
  columns: 2,
  rooms: [
    { id: 5, description: 'A cold step.', penalty: -2, doors: ['E', 'S'] },
    { id: 0, description: 'Bees, guarding their honey.', penalty: 35, doors: ['S', 'W'] },
    { id: -7, description: 'מאחורי שקי הקמח', penalty: 10, doors: ['E'], dark: true },
    { id: 3, description: '<b>The cake</b> 🎂', penalty: 5, doors: ['N', 'W'], treasure: 0 },
  ],
};

/** The larder as a file, with some fields of the maze and of its last room changed. */
export function createLarderFile(maze = {}, room = {}) {
  const rooms = LARDER.rooms.with(3, { ...LARDER.rooms[3], ...room });
  return Buffer.from(JSON.stringify({ ...LARDER, rooms, ...maze }, null, 2));
}

const TEXT = createLarderFile().toString();

export const BAD_FILES = [
  ['empty', Buffer.from(''), 'The file is empty'],
  ['a picture', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0xff, 0]), 'not UTF-8'],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le'), 'not UTF-8'],
  ['Latin-1', Buffer.from(TEXT.replace('larder', 'café').replace(/[^\n -ÿ]/g, ''), 'latin1'), 'not UTF-8'],
  ['too large', Buffer.from(TEXT + ' '.repeat(MAX_FILE_BYTES)), 'larger than 1 MB'],
  ['cut short', Buffer.from(TEXT.slice(0, -9)), 'not valid JSON'],
  ['nested without end', Buffer.from('['.repeat(100_000)), 'nested'],
  ['a list', Buffer.from('[]'), 'found […]'],
  ['some other JSON', Buffer.from('{"name":"shopping"}'), 'Unknown field "name"'],
  ['misspelt', createLarderFile({}, { drak: true }), 'room 4: Unknown field "drak". Did you mean "dark"?'],
  ['repeating a field', Buffer.from(TEXT.replace('{', '{"title":"Mine",')), 'given twice'],
  ['short of rooms', createLarderFile({ rows: 3 }), 'has 6 rooms, but the list has 4'],
  ['repeating an id', createLarderFile({}, { id: 5 }), 'The id 5 already belongs to room 1.'],
  ['leading off the grid', createLarderFile({}, { doors: ['S'] }), 'leads off the grid'],
  ['giving text for a number', createLarderFile({}, { penalty: 'five' }), 'room 4, penalty: Expected a whole number'],
  ['hiding two treasures', Buffer.from(TEXT.replace('"dark"', '"treasure":1,"dark"')), 'room 3 already does'],
];
