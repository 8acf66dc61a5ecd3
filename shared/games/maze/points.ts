/** The factor that each lucky guess and each hint applies to points. */
export const GUESS_FACTOR = 0.75;

/** A first victory. `lives` and the counts cover every life up to it. */
export interface Victory {
  score: number;
  lives: number;
  guessCount?: number;
  hintCount?: number;
}

export function computePoints({ score, lives, guessCount = 0, hintCount = 0 }: Victory): number {
  return Math.round((score * GUESS_FACTOR ** (guessCount + hintCount)) / lives);
}

/** The number of players with each result, highest first. */
export type Spread = [points: number, players: number][];

/** Returns the percentage of the other players with fewer than `points`, or undefined if there are no others. */
export function getPercentile(spread: Spread, points: number): number | undefined {
  const countPlayers = (entries: Spread): number => entries.reduce((sum, [, players]) => sum + players, 0);
  const otherCount = countPlayers(spread) - 1;
  const lowerCount = countPlayers(spread.filter(([otherPoints]) => otherPoints < points));
  return otherCount > 0 ? Math.floor((100 * lowerCount) / otherCount) : undefined;
}
