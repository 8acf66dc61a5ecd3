import { expect, onTestFinished, test } from 'vitest';
import { decodeRecord } from '../../server/engine/transactions/records.ts';
import { decodePlayer } from '../../server/games/maze/player-record.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { findCapacity } from './comparison.ts';
import { createMazeDriver } from './drivers.ts';
import { addPlayers, disconnectPlayers, playMazes } from './generator.ts';

const store = useEmbedded();

async function setUp(transport) {
  const server = await startServer(store());
  const players = await addPlayers(createMazeDriver([server.url], transport), 16, 8);
  onTestFinished(() => disconnectPlayers(players));
  return { server, players };
}

async function countStoredMoves({ store }) {
  const dumps = await Promise.all((await store.listPartitions()).map((partition) => store.dump(partition)));
  const records = dumps.flatMap(({ partition, records }) => (partition.startsWith('maze:') ? records : []));
  const players = records
    .filter(([key]) => key.startsWith('p/'))
    .map(([, record]) => decodePlayer(decodeRecord(record)));
  return players.reduce((total, { moves }) => total + moves, 0);
}

test.each(['websocket', 'polling'])(
  'over %s, every move that is due is stored and answered correctly',
  async (transport) => {
    const { server, players } = await setUp(transport);
    const figures = await playMazes(players, { warmUp: 0, seconds: 1 });
    expect(figures).toMatchObject({ answered: 32, wrong: 0, unanswered: 0 });
    expect(await countStoredMoves(server)).toBe(32);
    expect(figures.bytesPerSecond).toBeGreaterThan(0);
  },
);

test('it counts wrong answers and missing ones', async () => {
  const [incorrectPlayer, disconnectedPlayer] = (await setUp()).players;
  const figures = await playMazes(
    [
      { ...incorrectPlayer, move: async (direction) => ({ ...(await incorrectPlayer.move(direction)), health: 101 }) },
      { ...disconnectedPlayer, move: () => Promise.reject(new Error('cut off')) },
    ],
    { warmUp: 0, seconds: 0.5 },
  );
  expect(figures).toMatchObject({ answered: 1, wrong: 1, unanswered: 1, p99: Infinity });
});

test.each([
  ['is the largest crowd under the limit, past one outlier', [10, 150, 60, 120, 130, 10], 70, false],
  ['is marked if the search ends before the limit is met', [10, 10, 10, 10], 100, true],
])('capacity %s', async (_rule, p99s, players, isTruncated) => {
  const measureWith = async () => ({ p50: 1, p99: p99s.shift(), serverLoad: 0.5, wrong: 0 });
  expect(await findCapacity(measureWith, { step: 10, maxPlayers: 100 })).toMatchObject({
    players,
    isTruncated,
  });
});

test('the search for capacity takes small steps once the core is nearly full', async () => {
  const playerCounts = [];
  async function measureWith(players) {
    playerCounts.push(players);
    return { p50: 1, p99: players > 90 ? 200 : 10, serverLoad: players / 85, wrong: 0 };
  }
  expect(await findCapacity(measureWith, { step: 10, maxPlayers: 200 })).toMatchObject({ players: 90 });
  expect(playerCounts).toEqual([40, 60, 80, 90, 100, 110]);
});
