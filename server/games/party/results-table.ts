import { getPlayerTag } from '../../../shared/engine/namesakes.ts';
import type { Table } from '../../engine/registry/route.ts';
import type { StoredParty } from './dao/reader.ts';
import { getStandings, selectUpperRanks } from './dao/standings.ts';

/** The columns that total a member's lucky guesses and hints over all rounds. */
const COUNT_COLUMNS = ['guessCount', 'hintCount'];

/** As on the screens, a member without points has no rank. */
export function buildResultsTable(stored: StoredParty, viewerId: string): Table {
  const { hideLowerRanks, hostId } = stored.party;
  const standings =
    hideLowerRanks && viewerId !== hostId ? selectUpperRanks(getStandings(stored)) : getStandings(stored);
  const rounds = stored.party.played.map((game, index) => `Round ${index + 1}${game === 'maze' ? '' : ` (${game})`}`);
  const rows = standings.map(({ rank, name, points, scores, ms, bot, playerId }) => {
    const results = Object.values(stored.members.get(playerId)?.results ?? {});
    const totals = COUNT_COLUMNS.map((column) =>
      results.reduce((total, { counts }) => total + (counts?.[column] ?? 0), 0),
    );
    return [
      points > 0 ? rank : null,
      name,
      points,
      ...scores,
      ms / 1000,
      bot ? 'bot' : null,
      getPlayerTag(playerId),
      ...totals,
    ];
  });
  return {
    filename: `mazemind-party-${stored.code}.csv`,
    rows: [['Rank', 'Name', 'Points', ...rounds, 'Seconds', 'Bot', 'Tag', ...COUNT_COLUMNS], ...rows],
  };
}
