import { expect, test } from 'vitest';
import { createSeededRandom } from '../../../../shared/engine/random.ts';
import { CLASSIC } from '../../../../shared/games/maze/classic.ts';
import { parseMaze } from '../../../../shared/games/maze/definition.ts';
import { walk } from '../../../../shared/games/maze/run.ts';
import { countMovesToTreasure, getMinCycleCost, getShortestRouteScore } from './oracles.ts';
import { buildMaze } from './plans.ts';
import { countLivesToWin } from './scripted-players.ts';

const getRoomAfter = (route) => CLASSIC.rooms[walk(CLASSIC, route).position];

test('the classic maze is a valid maze of sixteen different rooms', () => {
  expect(parseMaze(CLASSIC)).toEqual({ ok: true, maze: CLASSIC, solution: { bestScore: 144, route: 'EESESSW' } });
  expect(new Set(CLASSIC.rooms.map((room) => room.description)).size).toBe(16);
});

test('its shortest route can just be survived, and is far from the best', () => {
  expect([countMovesToTreasure(CLASSIC, 0), getShortestRouteScore(CLASSIC)]).toEqual([5, 108]);
});

test('it has nowhere to heal for ever, unlike a spring with a wall or a gentle neighbour', () => {
  expect(getMinCycleCost(CLASSIC)).toBeGreaterThan(0);
  expect(getMinCycleCost(buildMaze('E9 EW-1 W9$1'))).toBeLessThan(0);
  expect(getMinCycleCost(buildMaze('9 S4 9', '9 NESW-5 9', '9 9 9$1'))).toBeLessThan(0);
});

test.each([
  ['', 'squeaks to the east', 'E', 'bats'],
  ['', 'breathing to the south', 'S', 'troll'],
  ['EE', 'Heat rolls in from the east', 'E', 'oven'],
  ['EE', 'to the south, water', 'S', 'spring'],
  ['SE', 'damp on the east side', 'E', 'mint'],
  ['EES', 'NOT SOUTH', 'S', 'spikes'],
  ['EESE', 'coins leads south', 'SSW', 'hoard'],
  ['SS', 'south door: “It’s not a real chest.”', 'S', 'tongue'],
  ['EESES', 'South, then west', 'SW', 'hoard'],
  ['SSES', 'Gold glitters through the east door', 'E', 'hoard'],
  ['EESESS', 'points west', 'W', 'hoard'],
])('the hint after %j, "%s", is true', (route, hint, onward, found) => {
  expect(getRoomAfter(route).description).toContain(hint);
  expect(getRoomAfter(route + onward).description).toContain(found);
});

test('the spider is right that both ways onward are worse', () => {
  const { description, penalty } = getRoomAfter('SSE');
  expect(description).toContain('Both ways onward are worse');
  expect(Math.min(getRoomAfter('SSEE').penalty, getRoomAfter('SSES').penalty)).toBeGreaterThan(penalty);
});

test('most explorers die in it, and all win within a few lives', () => {
  const random = createSeededRandom('classic');
  const lives = Array.from({ length: 200 }, () => countLivesToWin(CLASSIC, random));
  expect(lives.filter((count) => count > 1).length).toBeGreaterThan(120);
  expect(Math.max(...lives)).toBeLessThanOrEqual(5);
});
