import type { VNode } from 'preact';
import { parseDailyDate } from '../../../../../shared/games/maze/codes.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { formatDifficulty } from '../view/texts.ts';
import { AnotherMaze } from './another-maze.tsx';
import { StartMazeButton } from './start-maze-button.tsx';

const t = createTranslator('mazeResult');

/** The main action after a victory: a new maze of the same difficulty. */
export function NextMazeButton({ view: { difficulty = 'normal' } }: { view: MazeView }): VNode {
  const label = t('nextMaze', { difficulty: formatDifficulty(difficulty) });
  return <StartMazeButton class="primary" source={{ difficulty }} label={label} />;
}

/** The secondary actions after a victory. */
export function NextActions({ view }: { view: MazeView }): VNode {
  return (
    <div class="stack next-actions">
      <h2 class="eyebrow">{t('anotherMaze')}</h2>
      <AnotherMaze />
      {parseDailyDate(view.maze) && (
        <a class="button" href="./">
          {t('backToPuzzles')}
        </a>
      )}
    </div>
  );
}
