import { expect, test } from 'vitest';
import { createSeededRandom } from '../../../../shared/engine/random.ts';
import { dealTeams } from '../../../../shared/games/party/teams.ts';

const createIds = (count) => Array.from({ length: count }, (_, index) => `p${index}`);

function deal(playerIds, options = {}) {
  const request = { playerIds, seats: { min: 2, max: 4 }, previousTeams: [], fixedTeams: [], ...options };
  return dealTeams(request, createSeededRandom(`seed ${request.previousTeams.length}`));
}

test('everyone is in one team, nobody is alone, and sizes differ by at most one', () => {
  for (let playerCount = 2; playerCount <= 60; playerCount++) {
    const teams = deal(createIds(playerCount));
    const sizes = teams.map((team) => team.length);
    expect(teams.flat().sort()).toEqual(createIds(playerCount).sort());
    expect(Math.min(...sizes)).toBeGreaterThanOrEqual(Math.max(2, Math.max(...sizes) - 1));
    expect(Math.max(...sizes)).toBeLessThanOrEqual(4);
  }
});

test('players are left out only if no allowed sizes add up to their number', () => {
  const getSizes = (count, seats) => deal(createIds(count), { seats }).map((team) => team.length);
  expect(getSizes(5, { min: 3, max: 4 })).toEqual([4]);
  expect(getSizes(7, { min: 3, max: 4 })).toEqual([4, 3]);
  expect(getSizes(1, { min: 2, max: 4 })).toEqual([]);
});

test.each([30, 500])('%i players have no partner twice in five rounds', (playerCount) => {
  const previousTeams = [];
  for (let round = 0; round < 5; round++) previousTeams.push(...deal(createIds(playerCount), { previousTeams }));
  const pairs = previousTeams.flatMap((team) => team.flatMap((a) => team.filter((b) => a < b).map((b) => a + b)));
  expect(new Set(pairs).size).toBe(pairs.length);
});

test.each([
  { present: 'abcdef', fixed: ['ab', 'cd'], expected: ['ab', 'cd', 'ef'] },
  { present: 'abcde', fixed: ['abc', 'dx'], expected: ['abc', 'de'] },
  { present: 'abcdef', fixed: ['abc', 'de'], expected: ['abc', 'def'] },
])('fixed teams $fixed with $present present become $expected', ({ present, fixed, expected }) => {
  const teams = deal([...present], { fixedTeams: fixed.map((team) => [...team]) });
  expect(teams.map((team) => team.sort().join(''))).toEqual(expected);
});

test('a full fixed team is split so that a latecomer is not alone', () => {
  expect(deal([...'abcde'], { fixedTeams: [[...'abcd']] }).map((team) => team.length)).toEqual([3, 2]);
});
