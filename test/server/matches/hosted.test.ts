import { expect, test } from 'vitest';
import { createBuiltInGames } from '../../../server/games/list.ts';
import { MINUTE } from '../../support/games.ts';
import { startServer } from '../../support/server.ts';
import { describeOnBothStores } from '../../support/stores.ts';
import { STICKS } from './serve-game.ts';

/** After a minute, seat 1 wins. The state has the players' ids and names, which `forget` removes. */
const TIMED_STICKS = {
  ...STICKS,
  setup: (context) => ({
    ...STICKS.setup(context),
    endsAt: context.now + MINUTE,
    names: Object.fromEntries(context.seats.map(({ playerId, name }) => [playerId, name])),
  }),
  deadline: { at: ({ endsAt }) => endsAt, run: (state) => ({ ...state, count: 0, toMove: 1 }) },
  forget: (state, playerId) => void delete state.names[playerId],
};

describeOnBothStores((emptyStore) => {
  async function startRound() {
    const server = await startServer(emptyStore(), {
      games: (services) => createBuiltInGames(services, [TIMED_STICKS]),
    });
    const [host, ada, bo] = [server.player(), server.player(), server.player()];
    const { party } = await host.send('party.create', { games: ['sticks'], roundSeconds: 600 });
    await ada.send('party.join', { party, name: 'Adalberta' });
    await bo.send('party.join', { party, name: 'Bo' });
    await host.send('party.start', { party, round: 1 });
    const sticks = (await ada.until('party', party, (view) => view.match)).match.code;
    return { server, host, ada, bo, party, sticks, view: await ada.send('sticks.look', { sticks }) };
  }

  test('a hosted match’s deadline runs by its timer, and its result reaches the standings', async () => {
    const { server, host, party, view } = await startRound();
    await server.advanceTime(MINUTE);
    const { standings } = await host.until('party', party, ({ finished }) => finished === 2);
    expect(standings[0].playerId).toBe(view.match.seats[1].playerId);
    expect(standings[0].points).toBeGreaterThan(standings[1].points);
  });

  test('a hosted match has no claim or rematch, and ends without a result when its round does', async () => {
    const { host, ada, party, sticks } = await startRound();
    for (const command of ['sticks.claim', 'sticks.rematch']) {
      await expect(ada.send(command, { sticks })).rejects.toMatchObject({ reason: 'match_hosted' });
    }
    await host.send('party.end', { party, round: 1 });
    const { match } = await ada.until('sticks', sticks, (view) => view.match.status === 'over');
    expect([match.ending, match.scores]).toEqual(['timeout', undefined]);
  });

  test('a forgotten member is erased from a hosted match’s state', async () => {
    const { server, ada, party } = await startRound();
    await ada.send('player.forget', {});
    expect(JSON.stringify(await server.store.dump(`party:${party}`))).not.toMatch(
      new RegExp(`${ada.playerId}|Adalberta`),
    );
  });
});
