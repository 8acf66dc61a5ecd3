import { h } from 'preact';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import * as format from '../../../../../client/web/engine/i18n/format.ts';
import { matchLanguage, setLocale } from '../../../../../client/web/engine/i18n/locale.ts';
import { createTranslator, loadedSections } from '../../../../../client/web/engine/i18n/translator.ts';
import { generatedNames } from '../../../../../client/web/messages/en.ts';
import { compileSection } from '../../../../../scripts/messages.ts';
import { generateName } from '../../../../../shared/games/party/names.ts';
import { loadEnglishMessages } from '../../../../support/messages.ts';

beforeEach(loadEnglishMessages);

function createFixture(language, messages) {
  setLocale(language);
  onTestFinished(() => setLocale('en'));
  loadedSections.set('fixture', compileSection(messages));
  return createTranslator('fixture');
}

test('plurals and numbers follow the language', () => {
  const t = createFixture('ar', {
    rooms: '{count, plural, zero {z} one {o} two {t} few {# f} many {# m} other {# x}}',
  });
  expect([0, 1, 2, 3, 11, 100].map((count) => t('rooms', { count }))).toEqual(['z', 'o', 't', '3 f', '11 m', '100 x']);
  expect(createFixture('de', { score: '{score} Punkte' })('score', { score: 1234.5 })).toBe('1.234,5 Punkte');
});

test('the percent style formats a fraction as a percentage', () => {
  expect(createFixture('en', { done: '{share, number, percent} done' })('done', { share: 0.4 })).toBe('40% done');
});

test('apostrophes and a parameter’s braces and tags stay text', () => {
  const t = createFixture('fr', { won: "C'est l’équipe d’{name}" });
  expect(t('won', { name: '<b>{x}</b>' })).toBe("C'est l’équipe d’<b>{x}</b>");
});

test('a parameter is isolated where either it or the page is right-to-left, and a select case is not', () => {
  const messages = { won: '{name} {game, select, maze {M} other {?}}' };
  expect(createFixture('en', messages)('won', { name: 'Ada', game: 'maze' })).toBe('Ada M');
  expect(createFixture('en', messages)('won', { name: 'ليلى', game: 'maze' })).toBe('\u2068ليلى\u2069 M');
  expect(createFixture('ar', messages)('won', { name: 'Ada', game: 'maze' })).toBe('\u2068Ada\u2069 M');
});

test('a rich message embeds elements and tags', () => {
  const t = createFixture('en', { won: '{name} won. <link>Review</link>' });
  const name = h('bdi', null, 'Ada');
  expect(t.rich('won', { name, link: (children) => h('a', null, children) })).toMatchObject([
    { type: 'bdi' },
    ' won. ',
    { type: 'a', props: { children: ['Review'] } },
  ]);
});

test('lookup returns undefined for an unknown identifier, where a plain call throws', () => {
  const t = createFixture('en', { known: 'Yes' });
  expect(['known', 'unknown', 'constructor'].map((id) => t.lookup(id))).toEqual(['Yes', undefined, undefined]);
  expect(() => t('unknown')).toThrow('fixture.unknown');
});

test.each([
  [['pt-BR', 'en'], 'pt'],
  [['nl', 'DE_at', 'en'], 'de'],
  [['nl'], undefined],
])('the preferences %j select %s', (preferred, expected) => {
  expect(matchLanguage(preferred, ['en', 'de', 'pt'])).toBe(expected);
});

test('ordinals, durations, days and lists are formatted', () => {
  expect([1, 2, 3, 11, 22, 1001].map(format.formatOrdinal)).toEqual(['1st', '2nd', '3rd', '11th', '22nd', '1,001st']);
  expect([42_900, 11_100_000].map(format.formatDuration)).toEqual(['0:42', '3 h 5 min']);
  expect(format.formatList(['M', 'R', 'P'], 'disjunction')).toBe('M, R or P');
  createFixture('es', {});
  expect(format.formatDay('2026-03-01')).toBe('domingo, 1 de marzo');
});

test('every generated name is translated, and no other name is', () => {
  loadedSections.set(
    'generatedNames',
    compileSection(generatedNames, (text) => text.toUpperCase()),
  );
  const names = Array.from({ length: 100 }, (_, index) => generateName(index));
  expect(names.map(format.formatName)).toEqual(names.map((name) => name.toUpperCase()));
  expect(['Bold Ada', 'Newt', ''].map(format.formatName)).toEqual(['Bold Ada', 'Newt', 'Anonymous']);
});
