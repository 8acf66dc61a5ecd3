import type { VNode } from 'preact';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { StartMazeButton } from './start-maze-button.tsx';

const t = createTranslator('mazeLobby');

/** Starts the player's own copy of a past daily maze. */
export function PracticeButton({ maze }: { maze: string }): VNode {
  return <StartMazeButton source={{ practice: maze }} label={t('playForPractice')} />;
}
