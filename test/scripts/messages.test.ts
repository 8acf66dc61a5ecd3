import { expect, test } from 'vitest';
import { compareCatalogues, compileSection, listParameters, readCatalogues } from '../../scripts/messages.ts';
import { REASONS } from '../../shared/games/reasons.ts';

const catalogues = await readCatalogues();

test.each(Object.keys(catalogues))('%s has exactly the keys and parameters of English', (language) => {
  expect(compareCatalogues(catalogues.en, catalogues[language])).toEqual([]);
});

test('the comparison reports missing and extra keys, parameters, tags and select cases, but not plural forms', () => {
  const reference = {
    a: {
      gone: 'x',
      name: '{name}',
      tag: '<b>x</b>',
      kind: '{k, select, x {x} other {y}}',
      count: '{n, plural, other {#}}',
    },
  };
  const translation = { a: { added: 'x', name: '{nom}', tag: 'x', kind: '{k, select, other {y}}', count: '{n}' } };
  expect(compareCatalogues(reference, translation)).toEqual([
    'a.gone is missing',
    'a.name has (nom), expected (name)',
    'a.tag has (), expected (<b>)',
    'a.kind has (k: other), expected (k: other|x)',
    'a.added is not in English',
  ]);
});

test('a syntax error names the message', () => {
  expect(() => compileSection({ broken: '{count, plural, one {#}' })).toThrow('The message broken is not valid');
});

test('every error message is for an existing reason, and uses only its parameters', () => {
  // The page itself reports `game_deleted`.
  const reasons = { ...REASONS, game_deleted: REASONS.game_not_found };
  const faults = Object.values(catalogues.en)
    .flatMap(Object.entries)
    .filter(([key]) => key.startsWith('error_'))
    .flatMap(([key, message]) => {
      const template = reasons[key.slice('error_'.length)]?.[1];
      if (!template) return `${key} has no reason`;
      const names = listParameters(key, message).map((parameter) => parameter.replace(/:.*/, ''));
      return names.filter((name) => !template.includes(`{${name}}`)).map((name) => `${key} uses ${name}`);
    });
  expect(faults).toEqual([]);
});
