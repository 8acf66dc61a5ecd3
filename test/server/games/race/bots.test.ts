import { expect, test } from 'vitest';
import { COUNTDOWN_MS } from '../../../../shared/games/race/race.ts';
import { connectSockets, getLastUpdate } from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { useEmbedded } from '../../../support/stores.ts';

const emptyStore = useEmbedded();

const GAME_COUNT = 200;
const MAX_DELAYS_MS = [7000, 30_000];

test('in 200 games that start together, Knuth makes its opening and its most expensive guess', async () => {
  const server = await startServer(emptyStore());
  const sockets = await connectSockets(server, GAME_COUNT);
  const views = await Promise.all(
    sockets.map((socket) => socket.send('race.create', { name: 'Ada', opponent: 'knuth' })),
  );
  const countGames = (predicate) =>
    views.filter((view, index) => predicate(getLastUpdate(sockets[index], 'race', view.race) ?? view)).length;

  await server.advanceTime(COUNTDOWN_MS);
  await expect.poll(() => countGames(({ phase }) => phase !== 'countdown')).toBe(GAME_COUNT);
  for (const [turn, delayMs] of MAX_DELAYS_MS.entries()) {
    await server.advanceTime(delayMs);
    await expect
      .poll(() => countGames(({ phase, players }) => phase === 'over' || players[1].feedback.length > turn))
      .toBe(GAME_COUNT);
  }
});
