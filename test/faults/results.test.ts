import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../server/engine/store/open.ts';
import { readRecords } from '../../server/engine/transactions/records.ts';
import { OUTBOX_INDEX } from '../../server/services/results/outbox.ts';
import { connectPlayer } from '../support/clients.ts';
import { toStoreArgs } from '../support/executable.ts';
import { readPoints, winMaze } from '../support/groups.ts';
import { startRelay } from '../support/relay.ts';
import { createTempDirectory } from '../support/scratch.ts';
import { describeOnBothStores } from '../support/stores.ts';
import { waitUntil } from './players.ts';
import { startTestServer } from './setup.ts';

const KILL_ON_DELIVERY = new URL('planted/kill-on-delivery.mjs', import.meta.url).href;

async function areOutboxesEmpty(store) {
  const range = { index: OUTBOX_INDEX, skip: 0, take: 1 };
  const partitions = await store.listPartitions();
  const reads = await Promise.all(partitions.map((partition) => readRecords(store, partition, [], [range])));
  return reads.every(({ lists }) => lists[0].length === 0);
}

describeOnBothStores((createStore) => {
  test.each(['before', 'after'])(
    'a daily and a party round count once when a server is killed %s the group receives them',
    async (stage) => {
      const settings = createStore();
      const directory = createTempDirectory();
      onTestFinished(directory.remove);
      const triggerFile = join(directory.path, 'trigger');
      const env = { KILL_TRIGGER_FILE: triggerFile, KILL_STAGE: stage };
      const servers = await Promise.all(
        Array.from({ length: settings.redis ? 2 : 1 }, () =>
          startTestServer(toStoreArgs(settings), { nodeArgs: ['--import', KILL_ON_DELIVERY], env }),
        ),
      );
      const store = await openStore(settings, 'read');
      onTestFinished(() => store.close());

      /** On Redis the killed server restarts only after the delivery, so the other server must make it. */
      async function killNextDelivery() {
        writeFileSync(triggerFile, '');
        const killed = await Promise.race(servers.map((server) => server.program.closed.then(() => server)));
        expect(await killed.program.closed).toEqual([null, 'SIGKILL']);
        if (!settings.redis) await killed.start();
        await waitUntil('the delivery', () => areOutboxesEmpty(store), 50);
        if (settings.redis) await killed.start();
      }

      const { url } = await startRelay(...servers);
      const [owner, friend] = [connectPlayer(url), connectPlayer(url)];
      const { group, inviteCode } = await owner.send('group.create', { title: 'Friends' });
      await friend.send('group.join', { inviteCode, name: 'Ada' });

      const [, dailyPoints] = await Promise.all([killNextDelivery(), winMaze({ store }, friend, 'daily')]);
      expect(await readPoints(owner, group)).toEqual({ Ada: dailyPoints });

      const { party } = await owner.send('party.create', { group, rounds: 1 });
      await friend.send('party.join', { party });
      const { maze } = await owner.send('party.start', { party, round: 1 });
      const delivery = killNextDelivery();
      const roundPoints = await winMaze({ store }, friend, maze);
      await Promise.all([delivery, owner.send('party.end', { party, round: 1 })]);
      expect(Math.min(dailyPoints, roundPoints)).toBeGreaterThan(0);
      expect(await readPoints(owner, group)).toEqual({ Ada: dailyPoints + roundPoints });
    },
  );
});
