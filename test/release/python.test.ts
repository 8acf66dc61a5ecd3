import { expect, onTestFinished, test } from 'vitest';
import { connectPlayer } from '../support/clients.ts';
import { startServerProcess, toStoreArgs } from '../support/executable.ts';
import { useEmbedded } from '../support/stores.ts';
import { runFromTutorial } from '../support/tutorial.ts';

/** The one that sees Debian's packages, whatever else is on the PATH. */
const PYTHON = process.env.PYTHON ?? '/usr/bin/python3';
const store = useEmbedded();

test('the tutorial’s Python bot keeps its seat when the server is killed, before the race and during it', async () => {
  const server = await startServerProcess(toStoreArgs(store()));
  onTestFinished(() => server.kill());
  const ann = connectPlayer(server.url);
  const { race } = await ann.send('race.create', { name: 'Ann' });
  const printed = runFromTutorial('racer.py', store().data, PYTHON, [server.url, race]);

  for (const guesses of [0, 1]) {
    await Promise.race([printed, ann.until('race', race, ({ players }) => players[1]?.feedback.length >= guesses)]);
    await server.kill();
    await server.start();
  }

  const { secret, winner, players } = await ann.until('race', race, ({ phase }) => phase === 'over');
  const guesses = players[1].guesses.map(({ guess }) => guess);
  expect(players[1]).toMatchObject({ name: 'Python', bot: true, playerId: winner });
  expect(new Set(guesses).size).toBe(guesses.length);
  expect(await printed).toBe(`The code was ${secret} and I guessed ${guesses.join(' ')}\n`);
});
