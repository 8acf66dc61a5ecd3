import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { copyJson, isEqualJson } from '../../../../server/matches/rules/json.ts';

const roundTrip = (value) => JSON.parse(JSON.stringify(value));

test('`copyJson` gives what a round trip through JSON does', () => {
  const examples = [[JSON.parse('{ "__proto__": { "isAdmin": true } }')], [{ absent: undefined, list: [undefined] }]];
  fc.assert(
    fc.property(fc.jsonValue().map(roundTrip), (value) => isDeepStrictEqual(copyJson(value, 'It'), roundTrip(value))),
    { seed: 1, examples },
  );
  expect(() => copyJson({ list: [new Date()] }, 'The state')).toThrow('The state must be plain JSON, and has a Date');
});

test('`isEqualJson` agrees with `isDeepStrictEqual`', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(0, '0', null),
      fc.array(tie('value'), { maxLength: 1 }),
      fc.dictionary(fc.constantFrom('0', 'a'), tie('value'), { maxKeys: 2, noNullPrototype: true }),
    ),
  }));
  fc.assert(
    fc.property(
      value,
      value,
      (left, right) => void expect(isEqualJson(left, right)).toBe(isDeepStrictEqual(left, right)),
    ),
    { seed: 1, numRuns: 2000 },
  );
});
