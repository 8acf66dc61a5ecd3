import { expect, test } from 'vitest';
import { getOutcome, playGuesses, skipCountdown, startRace } from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores } from '../../../support/stores.ts';

describeOnBothStores((emptyStore) => {
  test('a forgotten player is in no race, list or queue, and their opponent’s results stand', async () => {
    const server = await startServer(emptyStore());
    const { ada, bo, race, secret, wrong } = await startRace(server, { quick: true });
    await playGuesses(bo, race, wrong);
    await playGuesses(ada, race, secret);
    await expect.poll(async () => (await ada.send('player.look')).recent[0]?.change).toBe(162);
    await ada.send('race.rematch', { race });
    await bo.send('race.create', { name: 'Bo', opponent: 'knuth' });
    const { race: live } = await bo.send('race.find', { name: 'Bo' });
    await ada.send('race.find', { name: 'Ada' });
    await skipCountdown(server, ada, live);
    await expect.poll(async () => (await ada.send('ladder.look')).live).toHaveLength(1);

    await bo.send('player.forget');
    expect(await ada.send('race.look', { race: live })).toMatchObject({ phase: 'over', winner: ada.playerId });
    await expect
      .poll(async () => (await ada.send('player.look')).recent)
      .toMatchObject([
        { race: live, result: 'won' },
        { race, result: 'won', change: 162, opponent: { name: '' } },
      ]);
    expect(await ada.send('ladder.look')).toMatchObject({ rows: [{ name: 'Ada', rating: 1662 }], live: [] });
    expect(await getOutcome(ada, 'race.rematch', { race })).toBe('not_playing');
    async function findTraces() {
      const dumps = await Promise.all((await server.store.listPartitions()).map((name) => server.store.dump(name)));
      const rows = dumps.flatMap(({ partition, records, entries }) =>
        [...records, ...entries].map((row) => `${partition} ${row}`),
      );
      return rows.filter((row) => row.includes(bo.playerId) || row.includes('"Bo"'));
    }
    // Only a presence that was on its way to the store can outlive the answer, and only for a moment.
    expect((await findTraces()).filter((row) => !row.includes(' online,'))).toEqual([]);
    await expect.poll(findTraces).toEqual([]);
  });
});
