import { expect, test } from 'vitest';
import { FORMAT, openStore, SYSTEM } from '../../../../server/engine/store/open.ts';
import { startTestServer } from '../../../faults/setup.ts';
import { describeOnBothStores, useEmbedded } from '../../../support/stores.ts';
import { buildCommit, openTestStore } from './test-store.ts';

test('a directory has one server at a time, can be maintained beside it, and is free once it is killed', async () => {
  const settings = useEmbedded()();
  const server = await startTestServer(['--data', settings.data]);
  await expect(openStore(settings, 'serve')).rejects.toThrow(/Another server.*--redis/);
  await (await openStore(settings, 'maintain')).close();
  await server.kill();
  await (await openStore(settings, 'serve')).close();
});

describeOnBothStores((fresh) => {
  test('a store in a newer format is refused, untouched', async () => {
    const settings = fresh();
    const store = await openTestStore(settings);
    await store.commit(buildCommit(SYSTEM, { writes: [['format', `00000000${FORMAT + 1}`]] }));
    const before = await store.dump(SYSTEM);
    await expect(openStore(settings, 'serve')).rejects.toThrow(/newer Mazemind/);
    expect(await store.dump(SYSTEM)).toEqual(before);
  });
});
