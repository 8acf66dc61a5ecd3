import { expect, test } from 'vitest';
import { parseRoster } from '../../../../shared/games/group/parse-roster.ts';
import { listDisplayNames } from '../../../../shared/games/group/roster.ts';

test.each([
  ['CRLF, empty lines and a byte-order mark', '\ufeffAna Ruiz\r\n\r\n  Li Wei \r\n'],
  ['numbers', '1. Ana Ruiz\n2) Li Wei'],
  ['bullets', '• Ana Ruiz\n- Li Wei'],
  ['two columns under a header', 'First name\tLast name\nAna\tRuiz\nLi\tWei'],
  ['semicolons', 'First name;Last name\nAna;Ruiz\nLi;Wei'],
  ['commas under a header', 'First name,Last name\n"Ana",Ruiz\nLi,"Wei"'],
  [
    'a title, other columns and the family name first',
    'Klasse 7b\nNr\tNachname\tVorname\tNote\n1\tRuiz\tAna\tB\n2\tWei\tLi\tA',
  ],
  ['numbers and addresses without a header', '1\tAna Ruiz\tana@example.org\n2\tLi Wei\tli@example.org'],
  ['one column under a header', 'Name\nAna Ruiz\nLi Wei'],
])('a roster with %s gives its names', (_, text) => {
  expect(parseRoster(text)).toEqual(['Ana Ruiz', 'Li Wei']);
});

test('a comma without a header is part of a name', () => {
  expect(parseRoster('Ruiz, Ana\nWei, Li')).toEqual(['Ruiz, Ana', 'Wei, Li']);
});

test('a quoted nickname does not swallow the following lines', () => {
  expect(parseRoster('"Kike" García\nLi Wei')).toEqual(['"Kike" García', 'Li Wei']);
});

test('a pupil whose name is also a heading does not hide those before them', () => {
  expect(parseRoster('Ana Ruiz\nLi Wei\nSam Lee\nNome\nBo Berg')).toHaveLength(5);
});

test('display names are distinct, and at most 24 characters', () => {
  const long = 'María Fernanda Rodríguez de la Cruz';
  expect(listDisplayNames(['Ana Ruiz', 'Ana Ruiz', long, long, 'x'.repeat(30)], ['ana ruiz 2'])).toEqual([
    'Ana Ruiz',
    'Ana Ruiz 3',
    'María Fernanda Rodríguez',
    'María Fernanda 2',
    'x'.repeat(24),
  ]);
});
