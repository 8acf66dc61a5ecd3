import { nanoid } from 'nanoid';
import { Piscina } from 'piscina';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connectBareSocket } from '../../../support/clients.ts';
import { startServer } from '../../../support/server.ts';
import { useEmbedded } from '../../../support/stores.ts';

const createStore = useEmbedded();

test('a create that is resent during or after generation generates one maze', async () => {
  const { url } = await startServer(createStore());
  const runTask = vi.spyOn(Piscina.prototype, 'run');
  onTestFinished(() => runTask.mockRestore());
  const token = nanoid();
  const sockets = await Promise.all([1, 2, 3].map(() => connectBareSocket(url, { token })));
  const createMaze = ({ send }) => send('maze.create', { difficulty: 'expert', key: 'resent-key' });
  const views = [...(await Promise.all(sockets.map(createMaze))), await createMaze(sockets[0])];
  expect(new Set(views.map(({ maze }) => maze)).size).toBe(1);
  expect(runTask.mock.calls.filter(([{ args }]) => args[0] === 'expert')).toHaveLength(1);
});
