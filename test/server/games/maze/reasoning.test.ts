import { describe, expect, test } from 'vitest';
import { writeMaze } from '../../../../server/games/maze/dao.ts';
import { createPlan } from '../../../../server/games/maze/plans.ts';
import { createSeededRandom } from '../../../../shared/engine/random.ts';
import { CLASSIC } from '../../../../shared/games/maze/classic.ts';
import { getDailyDifficulty } from '../../../../shared/games/maze/codes.ts';
import { generateMaze } from '../../../../shared/games/maze/generator.ts';
import { reviewRun } from '../../../../shared/games/maze/review.ts';
import { MAZE_TEXTS } from '../../../../shared/games/maze/text-ids.ts';
import { createHall } from '../../../shared/games/maze/hall.ts';
import { createMixedStrategy, playLife } from '../../../shared/games/maze/scripted-players.ts';
import {
  connectSockets,
  createMaze,
  fetchCsv,
  getMazeSnapshot,
  readStoredRecord,
  walkMaze,
} from '../../../support/games.ts';
import { startServer } from '../../../support/server.ts';
import { describeOnBothStores, useEmbedded } from '../../../support/stores.ts';
import { transact } from '../../../support/transact.ts';
import { startDay, YARD } from './start-day.ts';

/** Wins `YARD` with 180. Its step from position 4 to 5 is a lucky guess. */
const GUESSING_ROUTE = 'ESES';

describeOnBothStores((emptyStore) => {
  test('a hint names the clues that prove a room, counts once however often it is sent, and costs a quarter', async () => {
    const { server, maze, board } = await startDay(emptyStore());
    const ada = await server.socket();
    const { step } = await walkMaze(ada, maze);
    const views = await Promise.all([1, 2, 3].map(() => ada.send('maze.hint', { maze, step })));
    const hint = { position: 1, clues: [0], usesTotal: false, usesTreasure: false };
    for (const view of [...views, await ada.send('maze.look', { maze })]) {
      expect(view).toMatchObject({ step, hint, guessFactor: 0.75, you: { hintCount: 1, hintedRooms: [1] } });
    }
    const inHintedRoom = await walkMaze(ada, maze, 'E');
    expect([inHintedRoom.hint, inHintedRoom.you.hintCount]).toEqual([undefined, 1]);
    expect(await ada.request('maze.hint', { maze, step })).toMatchObject({ error: { reason: 'maze_stale_step' } });
    await walkMaze(ada, maze, 'SSE');
    expect((await board()).rows).toMatchObject([{ score: 180, points: 135, guessCount: 0, hintCount: 1 }]);
  });

  test('lucky guesses and hints count over all lives, in views, rows, the CSV and the result event', async () => {
    const results = [];
    const { server, maze, board } = await startDay(emptyStore(), YARD, (result) => results.push(result));
    const ada = await server.socket();
    await ada.send('maze.hint', { maze, step: (await walkMaze(ada, maze)).step });
    const guess = await walkMaze(ada, maze, 'ESE');
    expect(guess.you.guessCount).toBe(1);
    const lobby = await ada.send('maze.leave', { maze, step: guess.step });
    expect(reviewRun(lobby, lobby.you.trails).map(({ isLuckyGuess }) => isLuckyGuess)).toEqual([false, false, true]);

    const counts = { score: 180, lives: 2, guessCount: 1, hintCount: 1 };
    expect((await walkMaze(ada, maze, GUESSING_ROUTE)).you.best).toMatchObject({ ...counts, points: 51 });
    const practice = await walkMaze(ada, maze, 'SSEE');
    expect(practice.you).toMatchObject({ lives: 3, lastTrail: [0, 3, 6, 7, 8], best: counts });
    expect((await board()).rows).toMatchObject([counts]);
    expect(await fetchCsv(server, `/api/mazes/${maze}/board.csv`)).toMatch(/1,Ada,51,180,2,[\d.]+,1,1\r\n$/);
    await expect
      .poll(() => results)
      .toMatchObject([{ code: maze, seats: [{ playerId: ada.playerId }], scores: [51], details: counts }]);
  });
});

describe('on the embedded store', () => {
  const emptyStore = useEmbedded();

  test('a day stored without countsGuesses keeps its scoring, and has no hints', async () => {
    const { server, maze, keys } = await startDay(emptyStore());
    const record = await readStoredRecord(server, keys.partition, keys.record);
    const oldPlan = { ...createPlan(YARD), countsGuesses: undefined };
    await transact(server.store, keys.partition, (tx) => writeMaze(tx, keys, oldPlan, record));
    const ada = await server.socket();
    const { step, guessFactor, canHint } = await walkMaze(ada, maze);
    expect([guessFactor, canHint]).toEqual([undefined, undefined]);
    expect((await ada.request('maze.hint', { maze, step })).error.reason).toBe('maze_hints_unavailable');
    expect((await walkMaze(ada, maze, GUESSING_ROUTE)).you.best.points).toBe(180);
  });

  test('a forced guess is free, and so is a hint that cannot be given', async () => {
    const { server, maze } = await startDay(emptyStore(), createHall('...', 'X.$'));
    const ada = await server.socket();
    const { step } = await walkMaze(ada, maze);
    expect((await ada.request('maze.hint', { maze, step })).error.reason).toBe('maze_no_safe_room');
    expect((await walkMaze(ada, maze, 'EES')).you.best).toMatchObject({ points: 185, guessCount: 0, hintCount: 0 });
  });

  test('of 200 scripted players of mixed skill, nobody who guessed is first', async () => {
    const plan = generateMaze('expert', 'sunday');
    const { server, maze, board } = await startDay(emptyStore(), plan);
    const random = createSeededRandom('mixed skill');
    const sockets = await connectSockets(server, 200);
    const routes = sockets.map(() => playLife(plan, createMixedStrategy(random), random).route);
    const views = await Promise.all(
      sockets.map((socket, index) => walkMaze(socket, maze, routes[index], `Player ${index}`)),
    );
    const results = views.flatMap(({ you }) => you.best ?? []);
    const getTop = (field) => results.filter((result) => results.every((other) => other[field] <= result[field]));
    expect(results.filter(({ guessCount }) => guessCount > 0).length).toBeGreaterThan(10);
    expect(getTop('points').filter(({ guessCount }) => guessCount > 0)).toEqual([]);
    expect((await board()).rows[0]).toMatchObject({ points: getTop('points')[0].points, guessCount: 0 });
  });

  test('the daily maze rises from Monday to Sunday, says its difficulty, and shows its given clues at once', async () => {
    const week = [5, 6, 7, 8, 9, 10, 11].map((day) => getDailyDifficulty(`2040-03-${String(day).padStart(2, '0')}`));
    expect(week).toEqual(['normal', 'normal', 'normal', 'devious', 'devious', 'expert', 'expert']);
    const server = await startServer(emptyStore(), { time: { ahead: Date.parse('2040-03-08T12:00Z') - Date.now() } });
    const lobby = await (await server.socket()).send('maze.look', { maze: 'daily' });
    expect(lobby).toMatchObject({ difficulty: 'devious', traps: 5, map: [], descriptionId: 'intro_devious' });
    expect(lobby.givenClues.map(Object.keys)).toEqual(Array(3).fill(['position', 'region', 'traps']));
    expect(MAZE_TEXTS[lobby.titleId]).toBe(lobby.title);
  });

  test('the daily clock starts at the first move', async () => {
    const { server, maze } = await startDay(emptyStore());
    const ada = await server.socket();
    await walkMaze(ada, maze);
    await server.advanceTime(600_000);
    expect((await walkMaze(ada, maze, 'SSEE')).you.best.ms).toBeLessThan(600_000);
  });

  test('built-in texts have identifiers, and the same texts have none when an author publishes them', async () => {
    const ada = await (await startServer(emptyStore())).socket();
    expect(await walkMaze(ada, 'classic')).toMatchObject({
      titleId: 'classic_title',
      map: [{ descriptionId: 'classic_1' }],
    });
    expect((await walkMaze(ada, 'classic', 'E')).room.descriptionId).toBe('classic_2');
    expect(JSON.stringify(await walkMaze(ada, await createMaze(ada, CLASSIC)))).not.toMatch(/titleId|descriptionId/);
  });

  test('a winner who spectates gets none of their own knowledge', async () => {
    const { server, maze } = await startDay(emptyStore());
    const [ada, bo] = await connectSockets(server, 2);
    await walkMaze(ada, maze, 'SSEE');
    await walkMaze(bo, maze, 'EEE', 'Bo');
    const projector = await server.socket({ token: ada.token });
    const view = await projector.send('maze.look', { maze, spectate: true });
    expect([view.kind, view.hidden, view.map, view.you]).toEqual(['lobby', true, [], undefined]);
    await expect
      .poll(() => getMazeSnapshot(projector, maze))
      .toMatchObject({ hidden: true, deaths: 1, graves: Array(9).fill(0) });
  });
});
