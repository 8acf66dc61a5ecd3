import type { VNode } from 'preact';
import { parseDailyDate } from '../../../../../shared/games/maze/codes.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { formatDifficulty } from '../view/texts.ts';
import { StartMazeButton } from './start-maze-button.tsx';

const t = createTranslator('mazeLobby');

/** The difficulty of an unsolved daily maze, and a button that starts an easy one. Renders nothing for other mazes. */
export function EasyMazeOffer({ view: { maze, difficulty, you } }: { view: MazeView }): VNode | null {
  if (!parseDailyDate(maze) || !difficulty || you?.best) return null;
  return (
    <div class="row fill easy-offer">
      <p class="muted">{t('dailyDifficulty', { difficulty: formatDifficulty(difficulty) })}</p>
      <StartMazeButton source={{ difficulty: 'easy' }} label={t('tryEasyMaze')} />
    </div>
  );
}
