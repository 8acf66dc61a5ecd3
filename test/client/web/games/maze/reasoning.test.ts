import { expect, test } from 'vitest';
import { findDecidingFact, findRefutation } from '../../../../../client/web/games/maze/proof/reasoning.ts';
import { createRoomSet } from '../../../../../shared/games/maze/room-set.ts';

/** `constraints` maps labels to `[trapCount, positions]`. */
function createFacts(constraints) {
  return Object.entries(constraints).map(([label, [trapCount, positions]]) => ({
    label,
    trapCount,
    rooms: createRoomSet(positions),
  }));
}

test.each([
  ['an empty clue', { A: [0, [0, 1]] }, false, 'A'],
  ['a full clue', { A: [2, [0, 1]] }, true, 'A'],
  ['a clue inside another', { A: [1, [1, 2]], B: [1, [0, 1, 2]] }, false, 'B'],
  ['a partial overlap', { A: [2, [1, 2, 3]], B: [1, [0, 1, 2]] }, false, 'B'],
  ['two clues inside a third', { A: [1, [1, 2]], B: [2, [0, 1, 2, 3, 4]], C: [1, [3, 4]] }, false, 'B'],
  ['too few other rooms', { A: [1, [1, 2]], B: [2, [0, 1, 2]] }, true, 'B'],
  ['an undecided room', { A: [1, [1, 2]], B: [2, [0, 1, 2, 3]] }, false, undefined],
])('the deciding fact for room 0 with %s', (_, constraints, isTrapProof, expected) => {
  expect(findDecidingFact(createFacts(constraints), 0, isTrapProof)?.label).toBe(expected);
});

test.each([
  [{ A: [1, [0, 1]], B: [1, [0, 2]], C: [2, [1, 2, 3]] }, false, 'A safe, B safe, C tooFew'],
  [{ A: [1, [0, 1]], B: [1, [0, 2]], C: [1, [1, 2, 3]] }, true, 'A traps, B traps, C tooMany'],
  [{ A: [1, [0, 1]], B: [1, [1, 2, 3]] }, false, undefined],
])('the refutation for room 0 with %j', (constraints, isTrapProof, expected) => {
  const refutation = findRefutation(createFacts(constraints), 0, isTrapProof);
  expect(refutation?.map(({ fact, kind }) => `${fact.label} ${kind}`).join(', ')).toBe(expected);
});
