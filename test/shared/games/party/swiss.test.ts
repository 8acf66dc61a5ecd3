import { expect, test } from 'vitest';
import { createSeededRandom, randomInteger, shuffleItems } from '../../../../shared/engine/random.ts';
import { findMaximumMatching, NONE } from '../../../../shared/games/party/matching.ts';
import { BYE, createSwissPairing } from '../../../../shared/games/party/swiss.ts';

const createContenders = (size) =>
  Array.from({ length: size }, (_, index) => ({ playerId: `p${index}`, opponents: [] }));

/** Pairs a round, records the opponents, and returns the number of rematches and repeated byes. */
function playRound(players) {
  const { pairs, bye } = createSwissPairing(players);
  const all = bye ? [...pairs, [bye, BYE]] : pairs;
  expect(
    all
      .flat()
      .filter((id) => id !== BYE)
      .sort(),
  ).toEqual(players.map(({ playerId }) => playerId).sort());
  const getOpponents = (id) => players.find(({ playerId }) => playerId === id)?.opponents ?? [];
  const repeatCount = all.filter(([one, other]) => getOpponents(one).includes(other)).length;
  for (const [one, other] of all) {
    getOpponents(one).push(other);
    getOpponents(other).push(one);
  }
  return repeatCount;
}

/** Finds the size of a maximum matching by exhaustive search. */
function countMaxPairs([first, ...rest], mayMeet) {
  if (rest.length === 0) return 0;
  const others = rest.filter((other) => mayMeet(first, other));
  const countWithPair = (other) =>
    1 +
    countMaxPairs(
      rest.filter((each) => each !== other),
      mayMeet,
    );
  return Math.max(countMaxPairs(rest, mayMeet), ...others.map(countWithPair));
}

test('the first round pairs neighbours, and the lowest rank has the bye', () => {
  expect(createSwissPairing(createContenders(5))).toEqual({
    pairs: [
      ['p0', 'p1'],
      ['p2', 'p3'],
    ],
    bye: 'p4',
  });
  expect(createSwissPairing(createContenders(1))).toEqual({ pairs: [], bye: 'p0' });
  expect(createSwissPairing([])).toEqual({ pairs: [] });
});

test('a rematch at the bottom reshuffles the tables just above it, and leaves the top table alone', () => {
  const players = createContenders(8);
  players[6].opponents.push('p7');
  const { pairs } = createSwissPairing(players);
  expect(pairs.slice(0, 2)).toEqual([
    ['p0', 'p1'],
    ['p2', 'p3'],
  ]);
  expect(pairs).not.toContainEqual(['p6', 'p7']);
});

test('the matching is as large as any, in graphs with odd cycles too', () => {
  const random = createSeededRandom('matching');
  for (let trial = 0; trial < 1500; trial++) {
    const vertices = Array.from({ length: randomInteger(random, 2, 12) }, (_, index) => index);
    const edges = vertices.map(() => vertices.map(() => random() < 0.3));
    const isEdge = (a, b) => a !== b && edges[Math.min(a, b)][Math.max(a, b)];
    const mates = findMaximumMatching(vertices.length, (a) => vertices.filter((b) => isEdge(a, b)));
    const matched = vertices.filter((a) => mates[a] !== NONE && mates[mates[a]] === a && isEdge(a, mates[a]));
    expect(matched.length).toBe(2 * countMaxPairs(vertices, isEdge));
  }
});

test('nobody meets twice or has a second bye while it can be avoided, whoever is away', () => {
  const random = createSeededRandom('swiss');
  for (let trial = 0; trial < 60; trial++) {
    const everyone = createContenders(randomInteger(random, 2, 10));
    for (let round = 0; round < 12; round++) {
      const players = shuffleItems(random, everyone).filter(() => random() < 0.9);
      const pool = players.length % 2 ? [...players, { playerId: BYE }] : players;
      const minRepeatCount =
        pool.length / 2 - countMaxPairs(pool, (one, other) => !one.opponents.includes(other.playerId));
      expect(playRound(players)).toBe(minRepeatCount);
    }
  }
});

test('499 players play twenty rounds with no rematch, even if the standings never move', () => {
  const players = createContenders(499);
  for (let round = 0; round < 20; round++) expect(playRound(players)).toBe(0);
});
