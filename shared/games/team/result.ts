import { computePoints } from '../maze/points.ts';
import type { TeamResult } from './protocol.ts';
import type { TeamState } from './state.ts';

export function countLives({ explorers }: TeamState): number {
  return explorers.reduce((lives, { deathCount }) => lives + deathCount, 1);
}

/** Returns the result once everyone present has reached the treasure. `score` is the mean of those who have. */
export function getTeamResult(state: TeamState): TeamResult | undefined {
  const { explorers, guessCount } = state;
  const scores = explorers.flatMap(({ score }) => score ?? []);
  if (scores.length === 0 || explorers.some(({ score, isAbsent }) => score === undefined && !isAbsent))
    return undefined;
  const score = scores.reduce((sum, value) => sum + value) / scores.length;
  return { score, points: computePoints({ score, lives: countLives(state), guessCount, hintCount: 0 }) };
}

/** Every seat gets the team's points, except one that left before reaching the treasure. */
export function listSeatScores(state: TeamState): number[] | undefined {
  const result = getTeamResult(state);
  return result && state.explorers.map(({ score, hasLeft }) => (hasLeft && score === undefined ? 0 : result.points));
}
