import type { PlayerDay } from '../../../../../shared/games/player/protocol.ts';
import { formatOrdinal } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';

const t = createTranslator('front');

/** "3rd of 120". */
export function formatRank({ rank, of }: { rank?: number; of?: number }): string | undefined {
  return rank && of ? t('rank', { ordinal: formatOrdinal(rank), count: of }) : undefined;
}

export function formatMazeResult(maze: PlayerDay['maze']): string {
  if (!maze) return t('notPlayed');
  return maze.points === undefined ? t('noTreasure') : t('points', { count: maze.points });
}

export function formatCodeResult(code: PlayerDay['code']): string {
  if (!code) return t('notPlayed');
  if (code.solved === undefined) return t('notFinished');
  return code.solved ? t('guesses', { count: code.feedback.length }) : t('notCracked');
}
