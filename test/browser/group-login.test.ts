import { test } from 'vitest';
import { connectPlayer } from '../support/clients.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';
import { expectText, press, useVisitors } from '../support/visitors.ts';

const visit = useVisitors();
const createStore = useEmbedded();

test('the link to a group’s party leads a visitor who is not logged in to the login page', async () => {
  const server = await startServer(createStore());
  const owner = connectPlayer(server.url);
  const { group } = await owner.send('group.create', { title: 'Class 7b' });
  const { party } = await owner.send('party.create', { group });
  const page = await visit(server, `/p/${party}`, { screen: 'phone' });
  await press(page, 'Log in to your class');
  await expectText(page, 'label').toContain('The code on your card');
});
