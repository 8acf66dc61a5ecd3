import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readBackup } from '../../../../server/operations/backup/read.ts';
import { restoreStore } from '../../../../server/operations/backup/restore.ts';
import { withTestStore } from '../../../support/contents.ts';
import { createBackupText } from '../../../support/players.ts';
import { startServer } from '../../../support/server.ts';
import { useEmbedded } from '../../../support/stores.ts';

const getFixturePath = (name) => fileURLToPath(new URL(`../../../fixtures/format-1/${name}`, import.meta.url));

test('players whom the first release stored are remembered, and can be forgotten', async () => {
  const settings = useEmbedded()();
  await withTestStore(settings, (store) => restoreStore(store, readBackup(getFixturePath('backup.gz'))));
  const { at, views } = JSON.parse(gunzipSync(readFileSync(getFixturePath('embedded-answers.json.gz'))));
  const server = await startServer(settings, { time: { ahead: at + 30_000 - Date.now() } });
  const connectAs = (player) => server.socket({ token: `token-of-${player}`.padEnd(21, '-') });
  const players = await Promise.all([...new Set(views.map(([player]) => player))].map(connectAs));
  const [ada, bob] = await Promise.all(
    ['ada', 'bob'].map(async (player) => (await connectAs(player)).send('player.look')),
  );
  expect(ada).toMatchObject({
    name: 'Ada',
    description: 'Ada was here',
    rating: { games: 1 },
    recent: [{ result: 'won', opponent: { name: 'Bob' } }],
    streak: { current: 1 },
    days: [{ date: '2026-06-02' }, { date: '2026-06-01', maze: { points: 143, rank: 1, of: 2 } }],
    mazes: [{ title: 'A test' }],
    parties: [{ host: true }, { host: true }],
  });
  expect(bob).toMatchObject({ name: 'Bob', mazes: [], parties: [{ host: false }, { host: false }] });

  await Promise.all(players.map((player) => player.send('player.forget')));
  const backup = await createBackupText(server);
  expect(players.filter(({ playerId }) => backup.includes(playerId)).map(({ token }) => token)).toEqual([]);
});
