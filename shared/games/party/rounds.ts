// The kinds of round, and their points.

/** The rounds that every server with parties offers. Any game with seats is one more, under its own name. */
export const ROUND_GAMES = ['maze', 'code', 'duel'] as const;
export type RoundGame = string;

/** The points of a `duel`, and of any other game with two seats. */
export const DUEL_POINTS = { won: 150, bye: 150, drawn: 75, lost: 0 } as const;

/**
 * Why a member scored nothing in a round: they joined too late for it, were disconnected, were present but given no
 * seat, ran out of time, or played to the end for 0.
 */
export const ZERO_REASONS = ['late', 'away', 'unseated', 'unfinished', 'lost'] as const;

/** The length of the countdown before a round. */
export const COUNTDOWN_SECONDS = 3;

/** Returns the points for cracking a `code` round's code with `guessCount` guesses. */
export function getCodePoints(guessCount: number): number {
  return 220 - 15 * guessCount;
}

/** The rounds cycle through `games`. */
export function getRoundGame(games: readonly RoundGame[], round: number): RoundGame {
  return games[(round - 1) % games.length] ?? 'maze';
}
