import { getPlayerTag, hasNamesake } from '../../shared/engine/namesakes.ts';
import { assignRanks } from '../../shared/engine/ranking.ts';
import type { PartyView } from '../../shared/games/party/protocol.ts';
import { getRoundGame, type RoundGame } from '../../shared/games/party/rounds.ts';

/** Formats each entrant's mean points in a round with its standard error, best first. A round with no result counts as 0. */
export function formatContestTable({ standings }: Pick<PartyView, 'standings'>, cycle: RoundGame[]): string {
  const kinds = [...new Set(cycle)];
  const games = kinds.length > 1 ? kinds : [];
  const sortedRows = standings.toSorted((a, b) => b.points - a.points).map(({ rank: _, ...row }) => row);
  const rows = assignRanks(sortedRows, (a, b) => a.points === b.points).map((row) => {
    const points = row.scores.map((score) => score ?? 0);
    const byGame = games.map((game) =>
      computeMean(points.filter((_, index) => getRoundGame(cycle, index + 1) === game)),
    );
    return [
      String(row.rank),
      formatNumber(computeMean(points)),
      `± ${formatNumber(computeStandardError(points))}`,
      ...byGame.map(formatNumber),
      String(row.scores.filter((score) => score === null).length),
      hasNamesake(row, standings) ? `${row.name} ${getPlayerTag(row.playerId)}` : row.name,
    ];
  });
  // The name comes last, since its width in a terminal is unknown.
  const table = [['Rank', 'Mean', 'Std error', ...games, 'Missed', 'Entrant'], ...rows];
  const getColumnWidth = (column: number): number => Math.max(...table.map((row) => row[column]?.length ?? 0));
  return table
    .map((row) =>
      row.map((cell, column) => (column < row.length - 1 ? cell.padStart(getColumnWidth(column)) : cell)).join('  '),
    )
    .join('\n');
}

function computeMean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Uses the sample variance, so it is NaN for a single value. */
function computeStandardError(values: number[]): number {
  const mean = computeMean(values);
  return Math.sqrt(computeMean(values.map((value) => (value - mean) ** 2)) / (values.length - 1));
}

function formatNumber(value: number): string {
  return Number.isNaN(value) ? '–' : value.toFixed(1);
}
