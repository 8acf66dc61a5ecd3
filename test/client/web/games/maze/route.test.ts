import { expect, test } from 'vitest';
import { findRoute, getRouteWarning, getStepRoute } from '../../../../../client/web/games/maze/playfield/route.ts';

/** Returns a player at `position` in a 3 by 3 maze. `knownRooms` maps positions to `[doors, penalty, overrides]`. */
function createState(position, knownRooms, health = 100) {
  const rooms = [];
  for (const [index, [doors, penalty = 3, overrides]] of Object.entries(knownRooms)) {
    rooms[index] = { doors: [...doors], penalty, clue: { traps: 1, region: 'around' }, ...overrides };
  }
  return { rows: 3, columns: 3, rooms, position, health };
}

const findDirections = (state, target) => findRoute(state, target)?.directions.join('');
const findWarning = (state, target, marks = {}) => getRouteWarning(state, marks, findRoute(state, target));
const createCorridor = (penalty, health) => createState(0, { 0: ['E'], 1: ['ESW', penalty], 4: ['NW'] }, health);

test('a route passes through known rooms only, and may end in a new one', () => {
  const state = createState(0, { 0: ['ES'], 1: ['ESW'] });
  expect([1, 2, 3, 4].map((target) => findDirections(state, target))).toEqual(['E', 'EE', 'S', 'ES']);
  for (const target of [0, 5, 6, 8]) expect(findRoute(state, target)).toBeUndefined();
  expect(findWarning(state, 2)).toBeUndefined();
});

test('a route avoids a known trap, and never crosses the treasure or reverses a one-way door', () => {
  const ring = { 0: ['ES'], 1: ['EW', 55], 2: ['SW'], 3: ['NE'], 4: ['EW'], 5: ['NW'] };
  expect(findDirections(createState(0, ring), 2)).toBe('SEEN');
  expect(findRoute(createState(0, { 0: ['E'], 1: ['EW', 3, { treasure: 100 }] }), 2)).toBeUndefined();
  expect(findRoute(createState(1, { 0: ['E'], 1: ['E'] }), 0)).toBeUndefined();
});

test('a route does not detour to a spring', () => {
  expect(findDirections(createState(0, { 0: ['ES'], 1: ['ESW'], 3: ['NE'], 4: ['NW', -20] }), 2)).toBe('EE');
});

test('a route may try a side of a dark room, unless it is a known wall', () => {
  const rooms = { 3: ['E'], 4: ['', 3, { dark: true, walls: ['N'] }] };
  expect([5, 1, 2].map((target) => findDirections(createState(4, rooms), target))).toEqual(['E', undefined, undefined]);
  expect(findDirections(createState(3, rooms), 5)).toBe('EE');
  expect(findDirections(createState(4, { ...rooms, 3: ['NE'] }), 0)).toBe('WN');
});

test('a dangerous, costly or indirect route has a warning', () => {
  expect(findWarning(createCorridor(55), 2)).toEqual({ reason: 'trap', cost: 55 });
  expect(findWarning(createCorridor(55), 1)).toEqual({ reason: 'trap', cost: 55 });
  expect(findWarning(createCorridor(3), 2, { 2: 'trap' })).toEqual({ reason: 'markedTrap' });
  expect(findWarning(createCorridor(3), 2, { 2: 'safe' })).toBeUndefined();
  expect(findWarning(createCorridor(3), 1, { 1: 'trap' })).toBeUndefined();
  expect(findWarning(createCorridor(7, 7), 2)).toEqual({ reason: 'fatal' });
  expect(findWarning(createCorridor(30), 2)).toEqual({ reason: 'costly', cost: 30 });
  expect(findWarning(createCorridor(3), 3)).toEqual({ reason: 'detour', moveCount: 3 });
});

test.each([
  ['E', 7, 'fatal'],
  ['E', 8, undefined],
  ['N', 3, 'fatal'],
  ['N', 4, undefined],
])('a single step %s with %i health has the warning %s', (direction, health, expected) => {
  const state = createCorridor(7, health);
  expect(getRouteWarning(state, {}, getStepRoute(state, direction))?.reason).toBe(expected);
});
