import * as v from 'valibot';
import { createPlayerGame } from '../../../server/games/player/game.ts';
import { defineGame } from '../../../server/matches/index.ts';
import { createMatchGame } from '../../../server/matches/match-game.ts';
import { createLadderGame } from '../../../server/services/ratings/ladder-game.ts';
import { startServer } from '../../support/server.ts';

/** Players take turns to remove one or two of five sticks. Whoever takes the last one wins. */
export const STICKS = {
  name: 'sticks',
  seats: { min: 2, max: 2 },
  setup: ({ seats }) => ({ count: 5, toMove: 0, seatCount: seats.length, notes: seats.map(() => '') }),
  moves: {
    take: {
      input: v.object({ count: v.picklist([1, 2]) }),
      run(state, { count }, { seat, refuse }) {
        if (seat !== state.toMove) refuse('Wait for your turn.');
        state.count -= count;
        if (state.count > 0) state.toMove = (seat + 1) % state.seatCount;
      },
    },
    note: {
      input: v.object({ text: v.string() }),
      run: (state, { text }, { seat }) => ({ ...state, notes: state.notes.with(seat, text) }),
    },
  },
  view: ({ count, toMove, notes }, _playerId, { seat }) => ({ count, toMove, note: notes[seat] }),
  getResult: ({ count, toMove, notes }) =>
    count <= 0 ? { scores: notes.map((_, seat) => (seat === toMove ? 1 : 0)) } : undefined,
  bots: { greedy: () => ({ move: 'take', input: { count: 2 } }) },
};

/** A server with only this game. `errors` has each logged error's messages, and `results` each delivered result. */
export async function serveGame(store, definition, { options, ...settings } = {}) {
  const [errors, results] = [[], []];
  const log = {
    info() {},
    warn() {},
    error: ({ err }) => errors.push([err.message, err.cause?.message].filter(Boolean).join(': ')),
  };
  let game;
  let db;
  function games(services) {
    db = services.db;
    game = createMatchGame(services, defineGame(definition), options);
    services.results.subscribe('test', (result) => results.push(result));
    return [game, createLadderGame(services, [game]), createPlayerGame(services)];
  }
  return { ...(await startServer(store, { games, log, ...settings })), errors, results, game, db };
}

/** Two clients in a match of `sticks` that has started. */
export async function startSticks(server, command = 'create') {
  const [ada, bo] = [server.player(), server.player()];
  const { sticks } = await ada.send(`sticks.${command}`, { name: 'Ada' });
  await bo.send(command === 'find' ? 'sticks.find' : 'sticks.join', { sticks, name: 'Bo' });
  return { ada, bo, sticks };
}

/** Seat 0 wins. */
export async function finishSticks({ ada, bo, sticks }) {
  await ada.send('sticks.take', { sticks, count: 2 });
  await bo.send('sticks.take', { sticks, count: 1 });
  return ada.send('sticks.take', { sticks, count: 2 });
}
