/** Lines with their columns aligned. The last column is not padded, so it can hold text of any width. */
export function formatTable(rows: string[][]): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((maxWidth, row) => Math.max(maxWidth, row[column]?.length ?? 0), 0),
  );
  const padCell = (cell: string, column: number): string =>
    column < widths.length - 1 ? cell.padEnd(widths[column] ?? 0) : cell;
  return rows.map((row) => row.map(padCell).join('  ').trimEnd()).join('\n');
}

/** To the minute, in UTC. */
export function formatTime(time: number): string {
  return time > 0 ? new Date(time).toISOString().slice(0, 16).replace('T', ' ') : 'unknown';
}
