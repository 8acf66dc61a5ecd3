import { readRecords } from '../../../server/engine/transactions/records.ts';
import { RECENT_RACES } from '../../../server/games/race/history.ts';
import { getPlayerPartition } from '../../../server/services/players/dao.ts';
import { getLadderPartition, getRatedPlayerKey } from '../../../server/services/ratings/dao.ts';
import { INITIAL_RATING } from '../../../server/services/ratings/rating.ts';
import { LADDER_CODE } from '../../../shared/games/race/codes.ts';
import { createRace, getOutcome, playGuess } from '../../../shared/games/race/race.ts';

const MAX_RECENT_RACES = 20;

const findSeat = (record, playerId) => record?.seating.seats.find((seat) => seat.playerId === playerId);
const listRows = (state, seats) => seats.map((_, seat) => state?.boards[seat].rows ?? []);

export async function checkRaces(store, actors, report) {
  const actorsById = new Map(actors.map((actor) => [actor.client.playerId, actor]));
  const partitions = await store.listPartitions();
  const codes = partitions.flatMap((partition) => /^race:([A-Z].+)/.exec(partition)?.[1] ?? []);
  const records = new Map(
    await Promise.all(
      codes.map(async (code) => [code, (await readRecords(store, `race:${code}`, ['game'])).values[0]]),
    ),
  );
  for (const [code, record] of records) {
    checkRace(code, record, (playerId) => actorsById.get(playerId).races.get(code), report);
  }

  for (const { name, client, races } of actors) {
    const { playerId } = client;
    for (const code of races.keys()) {
      report.checkCount(`The seat of ${name} in ${code}`, Number(!!findSeat(records.get(code), playerId)), 1);
    }
    const finished = [...records].filter(([, record]) => findSeat(record, playerId) && record.seating.scores);
    const rated = finished.filter(
      ([, { seating, state }]) => seating.origin === 'quick' && state.boards.every(({ rows }) => rows.length > 0),
    );
    const ladder = await readRecords(store, getLadderPartition(LADDER_CODE), [getRatedPlayerKey(playerId)]);
    const [{ rating = INITIAL_RATING } = {}] = ladder.values;
    const [recent = []] = (await readRecords(store, getPlayerPartition(playerId), [RECENT_RACES])).values;
    report.checkCount(`The rated races of ${name}`, rating.games, rated.length);
    report.checkCount(`The recent races of ${name}`, recent.length, Math.min(finished.length, MAX_RECENT_RACES));
    const totalChange = rated.reduce((sum, [, record]) => sum + findSeat(record, playerId).rating?.change, 0);
    report.checkEqual(`The rating of ${name}`, Math.round(rating.rating), INITIAL_RATING.rating + totalChange);
    const listed = recent.map(({ race }) => race);
    const expected = [...new Set(listed)].filter((race) => finished.some(([code]) => code === race));
    report.checkEqual(`The results of ${name}`, listed, expected);
  }
}

/** `getLog` returns what a player's client was acknowledged in this race. */
function checkRace(code, { state, seating }, getLog, report) {
  const { seats } = seating;
  const logs = seats.map(({ playerId }) => getLog(playerId));
  const storedRows = listRows(state, seats);
  for (const [seat, { name }] of seats.entries()) {
    report.checkCount(`The guesses of ${name} in ${code}`, storedRows[seat].length, logs[seat]?.guesses.length ?? 0);
  }
  // A quick match whose players stopped before they were told of it.
  if (!logs.some(Boolean)) return;

  let race = state && createRace(state, seats.length);
  for (const [seat, log] of logs.entries()) {
    for (const guess of log?.guesses ?? []) race &&= playGuess(race, seat, guess, 0);
  }
  const expected = getExpectedResult(race, logs);
  const expectedRows = listRows(race, seats);
  const storedEnding = seating.ending === 'finished' ? getOutcome(state)?.ending : seating.ending;
  const winner = seats[expected.winnerSeat]?.playerId ?? null;
  const storedWinner = seats[seating.scores?.indexOf(1)]?.playerId ?? null;
  report.checkEqual(`The result of ${code}`, [storedEnding, storedWinner], [expected.ending, winner]);
  report.checkEqual(`The rows of ${code}`, storedRows, expectedRows);
  for (const [seat, { name }] of seats.entries()) {
    if (!logs[seat]) continue;
    const { result: view = {} } = logs[seat];
    const observed = [view.ending, view.winner, view.players?.map(({ guesses }) => guesses)];
    report.checkEqual(`The end of ${code} as ${name} saw it`, observed, [expected.ending, winner, expectedRows]);
  }
}

/** `race` is undefined if it never started. */
function getExpectedResult(race, logs) {
  const outcome = race && getOutcome(race);
  if (outcome) return outcome;
  // The server itself cancels a quick match whose only player it has seated in another.
  if (!race) return logs.some((log) => log?.resigned || log?.result?.next) ? { ending: 'cancelled' } : {};
  // If both resigned, the first resignation decided it, and the second player saw themselves win.
  const hasLost = (log) => log?.resigned && log.result?.winner !== log.result?.players[logs.indexOf(log)].playerId;
  const loserSeat = logs.findIndex(hasLost);
  return loserSeat < 0 ? {} : { ending: 'resigned', winnerSeat: 1 - loserSeat };
}
