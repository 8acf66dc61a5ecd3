import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { useGame } from '../../../engine/session/use-game.ts';
import { ErrorPage, LoadingPage } from '../../../engine/shell/page.tsx';

const t = createTranslator('mazeLobby');

/** Returns a maze's view, and the loading or error page to show while there is none. */
export function useMaze(code: string, options?: { spectate: boolean }): { view?: MazeView; fallback: VNode } {
  const { view, refusal } = useGame('maze', code, options);
  const loadedCode = useRef<string>(undefined);
  if (view) loadedCode.current = code;
  const fallback =
    refusal?.code === 'not_found' && loadedCode.current === code ? (
      <ErrorPage title={t('goneTitle')}>{t('goneText')}</ErrorPage>
    ) : (
      <LoadingPage refusal={refusal} />
    );
  return { view, fallback };
}
