import { expect, test } from 'vitest';
import { formatPegInput, parsePegInput } from '../../../../../client/web/games/race/peg-input.ts';

const createAlphabet = (names, keys) => names.split(' ').map((name, index) => ({ name, keys: [keys[index]] }));

const ALPHABETS = {
  en: createAlphabet('Red Orange Yellow Green Blue Purple', 'ROYGBP'),
  es: createAlphabet('Rojo Naranja Amarillo Verde Azul Morado', 'RNAVZM'),
  de: createAlphabet('Rot Orange Gelb Grün Blau Lila', 'ROEGBL'),
  ja: createAlphabet('赤 橙 黄 緑 青 紫', '123456'),
};

test.each([
  ['en', 'rrgb', 'rrgb'],
  ['en', 'Red, red, GREEN blue', 'rrgb'],
  ['en', 'orgred', 'orgr'],
  ['en', 'ora gre bl pu', 'ogbp'],
  ['en', '1 5 ３6', 'rbyp'],
  ['es', 'rnzm', 'robp'],
  ['es', 'azul amarillo naranja verde', 'byog'],
  ['de', 'gelb grün grun lila', 'yggp'],
  ['de', 'gerb', 'gyrb'],
  ['ja', '赤、青、緑4', 'rbgg'],
])('in %s, %j is %s', (language, input, pegs) => {
  expect(parsePegInput(input, ALPHABETS[language])).toMatchObject({ pegs, invalidCharacter: undefined });
});

test.each([
  ['en', 'brown', 'w'],
  ['es', 'rgb', 'g'],
])('in %s, %j has the invalid character %s', (language, input, expected) => {
  expect(parsePegInput(input, ALPHABETS[language]).invalidCharacter).toBe(expected);
});

test('a name is removed as one token, and keys that may begin a name are ambiguous', () => {
  expect(parsePegInput('r green ', ALPHABETS.en).withoutLastToken).toBe('r ');
  expect(['bbbor', 'bbbora', 'bbbo'].map((input) => parsePegInput(input, ALPHABETS.en).isAmbiguous)).toEqual([
    true,
    false,
    false,
  ]);
});

test.each(Object.keys(ALPHABETS))('formatted pegs parse back in %s', (language) => {
  expect(parsePegInput(formatPegInput('roygbp'), ALPHABETS[language]).pegs).toBe('roygbp');
});
