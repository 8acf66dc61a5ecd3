import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { connectPlayer } from '../../../support/clients.ts';
import { runMazemind, startServerProcess, toStoreArgs } from '../../../support/executable.ts';
import { connectMember, createClass } from '../../../support/groups.ts';
import { useEmbedded } from '../../../support/stores.ts';

const createStore = useEmbedded();

async function startSchoolServer(storeArgs) {
  const server = await startServerProcess([...storeArgs, '--groups-only']);
  onTestFinished(() => server.kill());
  return server;
}

test('a class on a --groups-only server is backed up, restored, listed and deleted from the command line', async () => {
  const [sourceArgs, targetArgs] = [createStore(), createStore()].map(toStoreArgs);
  const source = await startSchoolServer(sourceArgs);
  await expect(connectPlayer(source.url).send('maze.look', { maze: 'daily' })).rejects.toMatchObject({
    reason: 'group_only_server',
  });
  const { teacher, group, members } = await createClass(source, ['Ana']);
  const { party } = await teacher.send('party.create', { group });
  const file = join(createStore().data, 'backup.gz');
  expect(await runMazemind(['backup', file, ...sourceArgs])).toMatchObject({ code: 0 });
  expect(await runMazemind(['restore', file, ...targetArgs])).toMatchObject({ code: 0 });

  const pupil = await connectMember(await startSchoolServer(targetArgs), members[0]);
  expect((await pupil.send('party.join', { party })).standings).toMatchObject([{ name: 'Ana' }]);
  const listCodes = async () => {
    const { stdout } = await runMazemind(['list', ...targetArgs]);
    return [group, party].filter((code) => stdout.includes(code));
  };
  expect(await listCodes()).toEqual([group, party]);
  expect(await runMazemind(['delete', group, ...targetArgs])).toMatchObject({ code: 0 });
  expect(await listCodes()).toEqual([]);
});
