// The rows of a maze's leaderboards.
import type { League } from '../../../shared/engine/league.ts';
import type { BoardRow, MazeDetails } from '../../../shared/games/maze/protocol.ts';
import type { Result } from '../../../shared/games/maze/snapshot.ts';
import { rankRows, type Score } from '../../services/leaderboards/leaderboard.ts';
import type { BestRun } from './player.ts';
import type { ListedPlayer } from './query.ts';

/** A board ranks by points and then time or, where points do not count, by score alone. */
export function toScore({ points, score, ms }: Pick<BestRun, 'points' | 'score' | 'ms'>): Score {
  return { points: points ?? score, ms };
}

export function buildResult(playerId: string, best: BestRun): Result {
  const { name, score, points, lives, guessCount, hintCount, ms } = best;
  if (points === undefined) return { playerId, name, score };
  return { playerId, name, score, points, lives, guessCount, hintCount, ms };
}

export function listResults(players: ListedPlayer[], league: League): Result[] {
  return players.flatMap(({ playerId, player: { best } }) => (best[league] ? buildResult(playerId, best[league]) : []));
}

/** Ranks `players` from 1. */
export function buildTopRows(players: ListedPlayer[], league: League): BoardRow[] {
  return rankRows(listResults(players, league), toScore);
}

export function getHighScore([first]: Result[]): MazeDetails['highScore'] {
  return first ? { score: first.score, name: first.name, points: first.points } : null;
}
