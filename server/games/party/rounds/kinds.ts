import type { RoundGame } from '../../../../shared/games/party/rounds.ts';
import type { RoundContext, RoundKind } from './kind.ts';
import { MATCH_ROUND } from './match.ts';
import { MAZE_ROUND } from './maze.ts';

export function getRoundKind(game: RoundGame | undefined): RoundKind {
  return game === 'maze' ? MAZE_ROUND : MATCH_ROUND;
}

/** Runs `action` for all started rounds concurrently. In sequence, a contest's next round would restart it for ever. */
export async function forEachRound(
  context: RoundContext,
  action: (kind: RoundKind, roundContext: RoundContext) => Promise<void> | undefined,
): Promise<void> {
  const { played } = context.stored.party;
  await Promise.all(played.map((game, index) => action(getRoundKind(game), { ...context, round: index + 1 })));
}
