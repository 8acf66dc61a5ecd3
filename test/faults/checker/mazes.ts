import { readRecords } from '../../../server/engine/transactions/records.ts';
import { VICTORIES_MEMBER } from '../../../server/games/maze/dao.ts';
import { MazeKeys } from '../../../server/games/maze/keys.ts';
import { decodePlayer } from '../../../server/games/maze/player-record.ts';
import { getPartyHosting } from '../../../server/games/party/game.ts';
import { isTrap } from '../../../shared/games/maze/clues.ts';
import { parseDailyDate } from '../../../shared/games/maze/codes.ts';
import { HIDDEN_POSITION } from '../../../shared/games/maze/limits.ts';
import { buildEvidence, EMPTY_MEMORY, recordExit, recordVisit } from '../../../shared/games/maze/memory.ts';
import { computePoints } from '../../../shared/games/maze/points.ts';
import { judgeStep } from '../../../shared/games/maze/review.ts';
import { parseRoundCode } from '../../../shared/games/party/codes.ts';
import { enter, move } from '../../../shared/index.ts';
import { countPlayersInRoom } from '../../support/head-count.ts';

const summarizeRun = (step, run) => ({ step, kind: run?.kind ?? 'lobby', health: run?.health });

/** Returns each player's points, by maze and then by player. */
export async function checkMazes(store, actors, report) {
  const results = new Map();
  for (const code of new Set(actors.flatMap(({ mazes }) => [...mazes.keys()]))) {
    const participants = actors.filter(({ mazes }) => mazes.has(code));
    const players = await checkMaze(store, code, participants, report);
    results.set(code, new Map(players.map(({ playerId, best }) => [playerId, best])));
  }
  return results;
}

async function checkMaze(store, code, participants, report) {
  const keys = new MazeKeys(code, getPartyHosting(code));
  const countsPoints = Boolean(parseRoundCode(code) ?? parseDailyDate(code));
  const recordKeys = [keys.plan, ...participants.map(({ client }) => keys.getPlayerKey(client.playerId))];
  const boardIndex = keys.getBoard('people').index;
  const ranges = [keys.endings, boardIndex, `${boardIndex}/tally`].map((index) => ({ index, min: 0 }));
  const { values, lists } = await readRecords(store, keys.partition, recordKeys, ranges);
  const [plan, ...records] = values;
  const { maze } = plan;
  const stored = records.map((record) => decodePlayer(record));
  const [endings, board, tally] = lists;

  const players = participants.map(({ name, client, mazes }, index) => {
    const label = `${name} in ${code}`;
    const steps = mazes.get(code);
    const player = { playerId: client.playerId, ...replaySteps(plan, countsPoints, steps, label, report) };
    report.checkCount(`The stored steps of ${label}`, stored[index]?.step ?? 0, steps.length);
    report.checkEqual(`The stored run of ${label}`, stored[index]?.run, player.run);
    const view = client.view('maze', code);
    if (view)
      report.checkEqual(`The view of ${label}`, summarizeRun(view.step, view), summarizeRun(steps.length, player.run));
    return player;
  });

  const ends = players.flatMap(({ ends }) => ends);
  const countByRoom = (runs, kind) =>
    maze.rooms.map((_, position) => runs.filter((run) => run?.kind === kind && run.position === position).length);
  const graves = countByRoom(ends, 'death');
  const victories = ends.filter(({ kind }) => kind === 'victory').length;
  for (const [ending, count] of [...graves.entries(), [VICTORIES_MEMBER, victories]]) {
    const entry = endings.find(({ member }) => member === String(ending));
    report.checkCount(`The endings "${ending}" of ${code}`, entry?.score ?? 0, count);
  }
  const rows = board.map(({ member, score }) => [member, Math.floor(score)]);
  const bests = players.filter(({ best }) => best !== undefined).map(({ playerId, best }) => [playerId, best]);
  report.checkEqual(`The board of ${code}`, rows.toSorted(), bests.toSorted());
  report.checkEqual(
    `The tally of ${code}`,
    tally.reduce((sum, { score }) => sum + score, 0),
    bests.length,
  );

  const runs = new Map(players.map(({ playerId, run }) => [playerId, run]));
  for (const [index, { name, client }] of participants.entries()) {
    if (!client.view('maze', code)) continue;
    const picture = client.picture(code);
    const observed = picture && {
      heads: maze.rooms.map((_, position) => countPlayersInRoom(picture, position)),
      seated: picture.players.map(({ position, health }) => ({ position, health })),
      graves: picture.graves,
      totals: [picture.deaths, picture.victories],
      board: picture.board.map(({ playerId, points, score }) => [playerId, points ?? score]),
    };
    // Where points count, a player sees only into rooms that they have stood in, until their result is in.
    const { best, visited } = players[index];
    const canSee = (position) => !countsPoints || picture?.closed || best !== undefined || visited.has(position);
    const maskCounts = (counts) => counts.map((count, position) => (canSee(position) ? count : 0));
    const getVisibleSeat = ({ position, health } = {}) => ({
      position: canSee(position) ? position : HIDDEN_POSITION,
      health,
    });
    report.checkEqual(`The picture of ${code} that ${name} sees`, observed, {
      heads: maskCounts(countByRoom([...runs.values()], 'room')),
      seated: picture?.players.map(({ playerId }) => getVisibleSeat(runs.get(playerId))),
      graves: maskCounts(graves),
      totals: [ends.length - victories, victories],
      board: rows.slice(0, 20),
    });
  }
  return players;
}

/** `best` is the points of the first victory where points count, and otherwise the highest score. */
function replaySteps({ maze, countsGuesses }, countsPoints, steps, label, report) {
  let [run, best, lives, guessCount, memory] = [undefined, undefined, 0, 0, EMPTY_MEMORY];
  const [ends, visited] = [[], new Set()];
  for (const [index, { command, direction, answer }] of steps.entries()) {
    if (command === 'maze.enter') [run, lives] = [enter(maze), lives + 1];
    else if (command === 'maze.leave') run = undefined;
    else if (run?.kind === 'room') {
      const from = run.position;
      run = move(maze, run, direction);
      const isNewSafeRoom = !visited.has(run.position) && !isTrap(maze.rooms[run.position]);
      if (countsGuesses && isNewSafeRoom && best === undefined) {
        guessCount += Number(judgeStep(buildEvidence(maze, memory), from, run.position).verdict === 'needless');
      }
      memory = recordExit(maze, memory, from, direction);
    }
    report.checkEqual(`An answer to ${label}`, answer, summarizeRun(index + 1, run));
    if (!run) continue;
    visited.add(run.position);
    memory = recordVisit(memory, run.position);
    if (run.kind !== 'room') ends.push(run);
    if (run.kind !== 'victory') continue;
    best = countsPoints
      ? (best ?? computePoints({ score: run.score, lives, guessCount }))
      : Math.max(best ?? 0, run.score);
  }
  return { run, ends, visited, best };
}
