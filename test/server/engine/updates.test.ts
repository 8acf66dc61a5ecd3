import { expect, test } from 'vitest';
import { connectSockets, getLastUpdate } from '../../support/games.ts';
import { startServer } from '../../support/server.ts';
import { describeOnBothStores, useRedis } from '../../support/stores.ts';
import { transact } from '../../support/transact.ts';
import { createNoteGame } from './note-game.ts';

const games = createNoteGame();

describeOnBothStores((emptyStore) => {
  test('a view that differs only in its seq is never sent', async () => {
    const server = await startServer(emptyStore(), { games });
    const [writer, watcher, witness] = await connectSockets(server, 3);
    const write = (records) => writer.send('note.write', { note: 'N', records });
    await write({ text: 'one' });
    await watcher.send('note.look', { note: 'N' });
    for (let secret = 0; secret < 3; secret++) {
      // The witness subscribes before each change and is sent the next note's, so a tick has passed.
      await witness.send('note.look', { note: 'M' });
      await writer.send('note.write', { note: 'M', records: { text: secret } });
      await expect.poll(() => getLastUpdate(witness, 'note', 'M')?.text).toBe(secret);
      await write({ secret });
    }
    await write({ text: 'two' });
    await expect.poll(() => getLastUpdate(watcher, 'note', 'N')?.text).toBe('two');
    expect(watcher.events('note.update')).toHaveLength(1);
  });

  test('a view that changes back is sent to whoever was answered with the one between', async () => {
    const server = await startServer(emptyStore(), { games });
    const [ada, bo] = await connectSockets(server, 2);
    await ada.send('note.write', { note: 'N', records: { text: 'zero' } });
    await bo.send('note.write', { note: 'N', records: { text: 'one' } });
    await expect.poll(() => getLastUpdate(ada, 'note', 'N')?.text).toBe('one');
    await ada.send('note.write', { note: 'N', records: { text: 'two' } });
    const { seq } = await bo.send('note.write', { note: 'N', records: { text: 'one' } });
    await expect.poll(() => getLastUpdate(ada, 'note', 'N')).toMatchObject({ seq, text: 'one' });
  });
});

const emptyRedis = useRedis();

test('a player is online while subscribed on any live server', async () => {
  const [store, settings] = [emptyRedis(), { time: { ahead: 0 }, games }];
  const [firstServer, secondServer] = [await startServer(store, settings), await startServer(store, settings)];
  const note = 'TRACKED';
  const [ada, bo] = [await firstServer.socket(), await secondServer.socket()];
  await ada.send('note.write', { note, records: { text: '' } });
  await bo.send('note.look', { note });
  const secondTab = await firstServer.socket({ token: bo.token });
  await secondTab.send('note.look', { note });
  const getOnline = () => getLastUpdate(ada, 'note', note)?.online;
  await expect.poll(getOnline).toEqual([ada.playerId, bo.playerId].sort());

  secondTab.socket.disconnect();
  await firstServer.advanceTime(1000);
  expect((await ada.send('note.look', { note })).online).toContain(bo.playerId);
  bo.socket.disconnect();
  await expect.poll(getOnline).toEqual([ada.playerId]);
  expect(Object.keys(getLastUpdate(ada, 'note', note).leftAt)).toEqual([bo.playerId]);

  // What a server that was killed leaves behind.
  await transact(firstServer.store, `note:${note}`, async (tx) => {
    const [presence] = await tx.get('online');
    tx.put('online', { ...presence, servers: { ...presence.servers, killed: ['ghost'] } });
  });
  await expect.poll(getOnline).toContain('ghost');
  await secondServer.stop();
  await firstServer.advanceTime(4000);
  await expect.poll(getOnline).toEqual([ada.playerId]);
});
