import { CLASSIC_CODE, DAILY_CODE } from '../../../../shared/games/maze/codes.ts';
import { lazy } from '../../engine/components/lazy.tsx';
import type { GamePages } from '../../engine/shell/games.ts';
import { MazePage } from './play/maze-page.tsx';

const BoardPage = lazy(async () => (await import('./board/board-page.tsx')).BoardPage);
const EditorPage = lazy(async () => (await import('./editor/editor-page.tsx')).EditorPage);
const LearnPage = lazy(async () => (await import('./tutorial/learn-page.tsx')).LearnPage);

export const mazePages: GamePages = {
  routes: {
    'm/*': MazePage,
    learn: LearnPage,
    board: BoardPage,
    'board/*': BoardPage,
    editor: EditorPage,
    'editor/*': EditorPage,
  },
  codePrefix: 'M',
  getAliasPath: (code) => (code === CLASSIC_CODE || code.startsWith(DAILY_CODE) ? `m/${code}` : undefined),
};
