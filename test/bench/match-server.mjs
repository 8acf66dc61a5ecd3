// The arena as a match of two, written on the public API alone. Races and applications' games take this code path.
import { createServer } from 'node:http';
import * as v from 'valibot';
import { createMazemind, defineGame } from '../../dist/server/library/index.js';
import { DIRECTIONS } from '../../dist/shared/index.js';
import { applyMove, START } from './arena.mjs';

const LARGE_STATE_ROWS = 400;

const walk = defineGame({
  name: 'walk',
  seats: { min: 2, max: 2 },
  setup: ({ seats }) => ({ walkers: seats.map(() => ({ position: START.position, health: START.health })) }),
  moves: {
    move: {
      input: v.object({ direction: v.picklist(DIRECTIONS) }),
      run(state, { direction }, { seat }) {
        state.walkers[seat] = applyMove(state.walkers[seat], direction);
      },
    },
  },
  view: ({ walkers }) => ({ walkers }),
  getResult: () => undefined,
});

/** A 20 kB state, all of which every spectator sees. */
const large = defineGame({
  name: 'large',
  seats: { min: 1, max: 1 },
  setup: () => ({
    moveCount: 0,
    rows: Array.from({ length: LARGE_STATE_ROWS }, (_, index) => ({ index, text: 'x'.repeat(26) })),
  }),
  moves: {
    move: {
      run(state) {
        state.moveCount++;
      },
    },
  },
  view: ({ moveCount, rows }) => ({ moveCount, rows }),
  getResult: () => undefined,
});

const server = createServer();
await createMazemind({ server, redis: process.env.REDIS_URL, games: [walk, large], builtIns: false });
server.listen(Number(process.env.PORT), '127.0.0.1', () => console.log('The match server is listening.'));
// A normal exit is what writes the CPU profile.
process.once('SIGINT', () => process.exit());
