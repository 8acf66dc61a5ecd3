import { expect, test } from 'vitest';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';

describeOnBothStores((createStore) => {
  test('a look with spectate shows the spectator’s view and is no presence, until the player’s next command', async () => {
    const server = await startServer(createStore());
    const [ann, bob] = [server.player(), server.player()];
    const { race } = await ann.send('race.create', { name: 'Ann' });
    await bob.send('race.join', { race, name: 'Bob' });
    await server.advanceTime(3000);
    await ann.until('race', race, ({ phase }) => phase === 'playing');
    expect((await ann.send('race.guess', { race, guess: 'rrrr' })).guesses).toHaveLength(1);

    expect((await ann.send('race.look', { race, spectate: true })).guesses).toEqual([]);
    await bob.until('race', race, ({ players }) => !players[0].online);
    await bob.send('race.guess', { race, guess: 'oooo' });
    const updated = await ann.until('race', race, ({ players }) => players[1].feedback.length === 1);
    expect(updated.guesses).toEqual([]);

    const refreshed = new Promise((resolve) => ann.on('view', resolve));
    ann.resync();
    expect(await refreshed).toMatchObject({ guesses: [] });

    expect((await ann.send('race.look', { race })).guesses).toHaveLength(1);
    await bob.until('race', race, ({ players }) => players[0].online);
  });
});
