import { expect, onTestFinished, test } from 'vitest';
import { connectBareSocket } from '../../../support/clients.ts';
import { startServerProcess } from '../../../support/executable.ts';
import { startInspectedServer } from '../../../support/inspected-server.ts';
import { findFreePort } from '../../../support/scratch.ts';
import { useEmbedded } from '../../../support/stores.ts';

const freshStore = useEmbedded();

test('metrics count commands and connections, on their own port only, with no label from a client', async () => {
  const port = await findFreePort();
  const server = await startServerProcess(['--data', freshStore().data, '--metrics-port', port]);
  onTestFinished(() => server.kill());
  const player = await connectBareSocket(server.url);
  await player.request('maze.look', { maze: 'classic' });
  await player.request('maze.look', { maze: 'M1' });
  await player.request('made"up');

  const text = await (await fetch(`http://127.0.0.1:${port}/metrics?from=prometheus`)).text();
  expect(text.match(/^mazemind_(?!command_seconds_(bucket|sum)).*/gm)).toEqual([
    'mazemind_commands_total{command="maze.look",outcome="ok"} 1',
    'mazemind_commands_total{command="maze.look",outcome="not_found"} 1',
    'mazemind_commands_total{command="unknown",outcome="invalid"} 1',
    'mazemind_command_seconds_count 3',
    'mazemind_connections 1',
    'mazemind_channels 1',
    'mazemind_serving 1',
  ]);
  expect(text).toMatch(/^process_resident_memory_bytes \d+/m);
  expect((await fetch(`${server.url}/metrics`)).status).toBe(404);
});

test('unless metrics are asked for, the server listens on one port', async () => {
  const server = await startInspectedServer(['--data', freshStore().data]);
  expect((await server.measure()).listeners).toBe(1);
});
