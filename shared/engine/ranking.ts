/** Ranks `rows`, which must be sorted. Ties share a rank and the next one skips: 1, 2, 2, 4. */
export function assignRanks<Row>(
  rows: readonly Row[],
  isTied: (a: Row, b: Row) => boolean,
): (Row & { rank: number })[] {
  let rank = 0;
  return rows.map((row, index) => {
    const previous = rows[index - 1];
    if (previous === undefined || !isTied(previous, row)) rank = index + 1;
    return { rank, ...row };
  });
}
