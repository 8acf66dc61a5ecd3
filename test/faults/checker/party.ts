import { readRecords } from '../../../server/engine/transactions/records.ts';
import { findTable, getDrawKey, listTablePlayers } from '../../../server/games/party/dao/draws.ts';
import { getMemberKey } from '../../../server/games/party/dao/members.ts';
import { getPartyPartition, PARTY } from '../../../server/games/party/dao/party.ts';
import { formatRoundCode } from '../../../shared/games/party/codes.ts';

/** `mazePoints` has, by maze and then by player, the points that the replay of their steps gave. */
export async function checkParty(store, actors, mazePoints, report) {
  const memberActors = actors.filter(({ party }) => party);
  if (memberActors.length === 0) return;
  const code = memberActors[0].party;
  const readValues = async (...keys) => (await readRecords(store, getPartyPartition(code), keys)).values;
  const ids = memberActors.map(({ client }) => client.playerId);
  const [party, ...stored] = await readValues(PARTY, ...ids.map(getMemberKey));
  const members = new Map(ids.map((id, index) => [id, { ...memberActors[index], stored: stored[index], points: 0 }]));

  for (const [index, game] of party.played.entries()) {
    const round = index + 1;
    const points =
      game === 'maze'
        ? mazePoints.get(formatRoundCode(code, round))
        : await checkTables({ code, round, game, members, readValues }, report);
    for (const [id, member] of members) {
      const expected = points?.get(id) ?? 0;
      report.checkEqual(
        `The points of ${member.name} in round ${round}`,
        member.stored?.results[round]?.points ?? 0,
        expected,
      );
      member.points += expected;
    }
  }

  for (const { name, client } of memberActors) {
    // In a large party a member is sent only the leaders' rows and their own.
    const { count, standings } = client.view('party', code);
    const listed = new Set([...standings.map(({ playerId }) => playerId), client.playerId]);
    const observed = [count, standings.map(({ playerId, points }) => [playerId, points])];
    const expected = [members.size, [...listed].map((id) => [id, members.get(id).points])];
    report.checkEqual(`The standings that ${name} sees`, observed, expected);
  }
}

/** Compares the stored guesses of a `code` or `duel` round with those acknowledged, and gives each player's points. */
async function checkTables({ code, round, game, members, readValues }, report) {
  const [draw] = await readValues(getDrawKey(round));
  const paired = [...(draw.tables?.flat() ?? []), ...(draw.bye ? [draw.bye] : [])];
  report.checkEqual(`The players drawn in round ${round}`, paired, [...new Set(paired)]);

  const checkPoints = async ([id, member]) => {
    const table = findTable(draw, id);
    if (!table) return [id, id === draw.bye ? 150 : 0];
    const race = formatRoundCode(code, round, table);
    const { secret, guesses } = await member.client.send('race.look', { race });
    const getAcknowledgedGuesses = (playerId) => members.get(playerId).tables.get(race) ?? [];
    const own = guesses.map(({ guess }) => guess);
    report.checkCount(`The guesses of ${member.name} in ${race}`, own.length, getAcknowledgedGuesses(id).length);
    report.checkEqual(`The rows of ${member.name} in ${race}`, own, getAcknowledgedGuesses(id));

    const winners = listTablePlayers(draw, table).filter((playerId) =>
      getAcknowledgedGuesses(playerId).includes(secret),
    );
    report.checkEqual(`Two winners in ${race}`, winners.length > 1, false);
    const hasWon = winners[0] === id;
    if (game === 'code') return [id, hasWon ? 220 - 15 * own.length : 0];
    if (winners.length > 0) return [id, hasWon ? 150 : 0];
    // An unfinished duel is a draw for whoever is there at its end, which a killed server leaves open.
    return [id, member.stored.results[round] ? 75 : 0];
  };
  return new Map(await Promise.all([...members].map(checkPoints)));
}
