import { describe, expect, test, vi } from 'vitest';
import { Refusal } from '../../client/index.ts';
import { buildMaze } from '../shared/games/maze/plans.ts';
import { connectPlayer } from '../support/clients.ts';
import { createMaze, getWrongGuess, HALL, readSecret, walkMaze } from '../support/games.ts';
import { startRelay } from '../support/relay.ts';
import { startServer } from '../support/server.ts';
import { useEmbedded } from '../support/stores.ts';

const emptyStore = useEmbedded();

/** Ada is in a maze, behind a link that can break. Bo's link is reliable. */
async function setUpClient(definition = HALL) {
  const store = emptyStore();
  const server = await startServer(store);
  const relay = await startRelay(server);
  const [ada, bo] = [connectPlayer(relay.url), await server.socket()];
  const maze = await createMaze(bo, definition);
  await ada.send('maze.enter', { maze, name: 'Ada' });
  async function goOffline() {
    relay.targets = [];
    relay.cut();
    await expect.poll(() => ada.status).toBe('reconnecting');
  }
  const goOnline = (target = server) => relay.targets.push(target);
  return { store, server, relay, ada, bo, maze, goOffline, goOnline };
}

/** Breaks the link just as the server sends this text, and then adds it to `lost`. */
function loseAnswer(relay, text, lost) {
  relay.intercept = (chunk) => {
    if (!chunk.includes(text)) return 'pass';
    relay.intercept = undefined;
    lost.push(text);
    return 'cut';
  };
}

describe('when an acknowledgement is lost', () => {
  test('`maze.move`, `maze.enter` and `maze.leave` each count once', async () => {
    const { relay, ada, maze } = await setUpClient();
    const lost = [];
    for (const [name, view] of [
      ['maze.move', { step: 2, health: 90 }],
      ['maze.move', { step: 3, kind: 'victory', score: 135 }],
      ['maze.enter', { step: 4, you: { lives: 2, moves: 2 } }],
      ['maze.leave', { step: 5, kind: 'lobby' }],
    ]) {
      loseAnswer(relay, `"step":${view.step}`, lost);
      expect(await ada.send(name, { maze, direction: 'E', name: 'Ada' })).toMatchObject(view);
    }
    expect(lost).toHaveLength(4);
  });

  test('one game is made, and a guess costs one turn', async () => {
    const { server, relay, ada } = await setUpClient();
    const lost = [];
    loseAnswer(relay, '"kind":"race"', lost);
    const { race } = await ada.send('race.create', { name: 'Ada', opponent: 'none' });
    expect((await server.store.listPartitions()).filter((name) => name.startsWith('race:'))).toEqual([`race:${race}`]);
    const guess = getWrongGuess(await readSecret(server, race));
    loseAnswer(relay, '"turn":1,', lost);
    expect((await ada.send('race.guess', { race, guess })).guesses).toHaveLength(1);
    expect(lost).toHaveLength(2);
  });
});

describe('a command that was not stored, while another tab took that step', () => {
  /** Answers Ada's next command with `unavailable`, without sending it, once the other tab's command is stored. */
  async function overtake({ server, ada }, name, payload) {
    const tab = await server.socket({ token: ada.token });
    vi.spyOn(ada.link.socket, 'emit').mockImplementationOnce(async (_name, _payload, acknowledge) => {
      await tab.send(name, payload);
      acknowledge(null, { ok: false, error: { code: 'unavailable' } });
    });
  }

  test.each([
    ['E', 'maze.move', 'S'],
    ['E', 'maze.move', 'N'],
    ['N', 'maze.move', 'E'],
    ['E', 'maze.leave', ''],
  ])('is refused: a move %s, and %s %s', async (direction, name, other) => {
    const setup = await setUpClient(buildMaze('ES1 WS2', 'NE3 NW4$9'));
    const { ada, maze } = setup;
    await overtake(setup, name, { maze, direction: other, step: 1 });
    await expect(ada.send('maze.move', { maze, direction })).rejects.toMatchObject({ code: 'stale' });
  });

  test('is refused: a guess', async () => {
    const setup = await setUpClient();
    const { race } = await setup.ada.send('race.create', { name: 'Ada', opponent: 'none' });
    await overtake(setup, 'race.guess', { race, guess: 'oooo', turn: 0 });
    await expect(setup.ada.send('race.guess', { race, guess: 'rrrr' })).rejects.toMatchObject({ code: 'stale' });
  });
});

describe('after a lost connection', () => {
  test('queued commands are sent in order, even to a restarted server', async () => {
    const { store, server, ada, maze, goOffline, goOnline } = await setUpClient();
    await goOffline();
    await server.stop();
    const moves = [...'NEE'].map((direction) => ada.send('maze.move', { maze, direction }));
    goOnline(await startServer(store));
    expect((await Promise.all(moves)).map(({ health }) => health)).toEqual([95, 85, 80]);
    expect(ada.status).toBe('online');
  });

  test('views and pictures catch up by themselves, and what was unsubscribed stays so', async () => {
    const { server, ada, bo, maze, goOffline, goOnline } = await setUpClient();
    const { race } = await ada.send('race.create', { name: 'Ada' });
    await ada.send('maze.look', { maze: 'classic' });
    await ada.send('unsubscribe', { maze: 'classic' });
    await goOffline();
    await walkMaze(bo, maze, 'EE', 'Bo');
    await bo.send('race.join', { race, name: 'Bo' });
    await walkMaze(await server.socket({ token: ada.token }), maze, 'E');
    goOnline();
    await expect.poll(() => ada.picture(maze)).toMatchObject({ victories: 1, players: [{ name: 'Ada', health: 90 }] });
    expect(ada.view('maze', maze)).toMatchObject({ step: 2, highScore: { name: 'Bo' } });
    await expect.poll(() => ada.view('race', race).players).toHaveLength(2);
    expect(ada.view('maze', 'classic')).toBeUndefined();
  });

  test('a game that was deleted meanwhile is reported', async () => {
    const { ada, bo, goOffline, goOnline } = await setUpClient();
    const { party } = await bo.send('party.create');
    await ada.send('party.join', { party, name: 'Ada' });
    const endings = [];
    ada.on('unsubscribed', (ending) => endings.push(ending));
    await goOffline();
    await bo.send('party.delete', { party });
    goOnline();
    await expect.poll(() => endings).toEqual([{ game: 'party', code: party, reason: 'gone' }]);
  });
});

test('the view of a move is as complete as that of a look', async () => {
  const { ada, server, maze } = await setUpClient(buildMaze('ES1 WS2?', 'NE3 NW4$9'));
  const tab = await server.socket({ token: ada.token });
  for (const direction of 'SNENWE') {
    const moved = await ada.send('maze.move', { maze, direction });
    const map = moved.map.toSorted((a, b) => a.id - b.id);
    expect({ ...moved, map }).toEqual(await tab.send('maze.look', { maze }));
  }
});

test('`daily` and a code in lower case can be played without naming a step', async () => {
  const { ada, maze } = await setUpClient();
  expect((await ada.send('maze.move', { maze: maze.toLowerCase(), direction: 'E' })).step).toBe(2);
  await ada.send('maze.enter', { maze: 'daily', name: 'Ada' });
  expect((await ada.send('maze.move', { maze: 'daily', direction: 'N' })).step).toBe(2);
});

test('`daily` and its dated code are one game, to unsubscribe from and to queue commands for', async () => {
  const { ada } = await setUpClient();
  const { maze } = await ada.send('maze.look', { maze: 'daily' });
  const order = [];
  await Promise.all([
    ada.send('maze.enter', { maze, name: 'Ada' }).then(() => order.push('entered')),
    ada.send('unsubscribe', { maze: 'daily' }).then(() => order.push('unsubscribed')),
  ]);
  expect([order, ada.view('maze', maze)]).toEqual([['entered', 'unsubscribed'], undefined]);
});

describe('`until`', () => {
  test('resolves with the current view if it passes, and otherwise the first that does', async () => {
    const { ada, bo } = await setUpClient();
    const { party } = await bo.send('party.create');
    expect((await ada.until('party', party, ({ phase }) => phase === 'waiting')).round).toBe(0);
    const started = ada.until('party', party, ({ phase }) => phase === 'playing');
    await bo.send('party.start', { party, round: 1 });
    expect((await started).round).toBe(1);
  });

  test('fails when the game is deleted or the client is closed', async () => {
    const { ada, bo, maze } = await setUpClient();
    const { party } = await bo.send('party.create');
    await ada.send('party.look', { party });
    const [deleted, closed] = [ada.until('party', party, () => false), ada.until('maze', maze, () => false)];
    await Promise.all([
      expect(deleted).rejects.toMatchObject({ code: 'not_found' }),
      bo.send('party.delete', { party }),
    ]);
    ada.close();
    await expect(closed).rejects.toMatchObject({ code: 'unavailable' });
    await expect(ada.until('maze', maze, () => false)).rejects.toMatchObject({ code: 'unavailable' });
  });
});

describe('a refusal', () => {
  test('is thrown with its code and reason, and blocks no later command', async () => {
    const { ada, maze } = await setUpClient();
    const [bad, good] = ['up', 'E'].map((direction) =>
      ada.send('maze.move', { maze, direction }).catch((error) => error),
    );
    expect(await bad).toBeInstanceOf(Refusal);
    expect(await bad).toMatchObject({ code: 'invalid', message: expect.stringMatching(/north, east/) });
    expect((await good).health).toBe(90);
    await expect(ada.send('maze.enter', { maze: 'MXXXXX', name: 'Ada' })).rejects.toMatchObject({ code: 'not_found' });
    await expect(ada.send('maze.create', { definition: 'x'.repeat(500_000) })).rejects.toMatchObject({
      code: 'invalid',
    });
  });

  test('of a move that another tab overtook brings the view up to date', async () => {
    const { server, ada, maze } = await setUpClient();
    await walkMaze(await server.socket({ token: ada.token }), maze, 'N');
    const move = () => ada.send('maze.move', { maze, direction: 'E' });
    await expect(move()).rejects.toMatchObject({ code: 'stale', view: { step: 2, health: 95 } });
    expect((await move()).health).toBe(85);
  });

  test('of the token ends the client, and fails its commands', async () => {
    const client = (await startServer(emptyStore())).player({ token: 'short' });
    await expect(client.send('maze.look', { maze: 'classic' })).rejects.toMatchObject({ code: 'invalid' });
    expect(client.status).toBe('closed');
  });
});
