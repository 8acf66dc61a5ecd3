import { readRecords } from '../../../server/engine/transactions/records.ts';
import { MATCH_KEY } from '../../../server/matches/storage/match-store.ts';
import { hasRoom } from '../../../shared/games/maze/room-set.ts';
import { moveExplorer } from '../../../shared/games/team/moves.ts';
import { createTeamState } from '../../../shared/games/team/state.ts';

const summarizeExplorer = ({ position, health, deathCount, score }) => ({ position, health, deathCount, score });

export async function checkTeams(store, actors, report) {
  for (const code of new Set(actors.flatMap(({ teams }) => [...teams.keys()]))) {
    const [record] = (await readRecords(store, `team:${code}`, [MATCH_KEY])).values;
    const seatedActors = record.seating.seats.map(({ playerId }) =>
      actors.find(({ client }) => client.playerId === playerId),
    );
    // The pool can stop before the match has started.
    if (record.state) checkTeam(code, record, seatedActors, report);
  }
}

function checkTeam(code, { state, turns }, seatedActors, report) {
  const { maze, owners } = state;
  const expected = createTeamState({ maze, owners }, seatedActors.length);
  // A seat's position and health depend only on its own steps, so the order between seats does not matter.
  for (const [seat, { name, teams }] of seatedActors.entries()) {
    const { directions } = teams.get(code);
    for (const direction of directions) moveExplorer(expected, seat, direction);
    report.checkCount(`The steps of ${name} in ${code}`, turns[seat] ?? 0, directions.length);
  }
  const explorers = expected.explorers.map(summarizeExplorer);
  report.checkEqual(`The explorers of ${code}`, state.explorers.map(summarizeExplorer), explorers);
  report.checkEqual(`The opened rooms of ${code}`, state.opened, expected.opened);

  // Scripted players mark only what they have proved and clear nothing, so only opening a room removes its mark.
  const formatMarks = (marks) =>
    new Set(marks.flatMap(({ position, mark }) => (hasRoom(state.opened, position) ? [] : `${position} ${mark}`)));
  const acknowledged = formatMarks(seatedActors.flatMap(({ teams }) => teams.get(code).marks));
  const stored = formatMarks(state.marks);
  for (const mark of new Set([...acknowledged, ...stored])) {
    report.checkCount(`The mark "${mark}" in ${code}`, Number(stored.has(mark)), Number(acknowledged.has(mark)));
  }

  for (const { name, client } of seatedActors) {
    const view = client.view('team', code);
    if (!view) continue;
    const actual = [view.explorers?.map(summarizeExplorer), view.marks];
    report.checkEqual(`The view of ${name} in ${code}`, actual, [explorers, state.marks]);
  }
}
