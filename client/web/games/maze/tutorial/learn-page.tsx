import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { DAILY_CODE } from '../../../../../shared/games/maze/codes.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { Page } from '../../../engine/shell/page.tsx';
import { Tutorial } from './tutorial.tsx';
import { dismissTutorialOffer } from './use-tutorial.tsx';

const t = createTranslator('mazeTutorial');

/** The guided maze at its own URL. It ends by opening the daily maze. */
export function LearnPage(): VNode {
  const { route } = useLocation();

  function openDailyMaze(): void {
    dismissTutorialOffer();
    route(`m/${DAILY_CODE}`);
  }

  return (
    <Page title={t('title')}>
      <Tutorial onDone={openDailyMaze} />
    </Page>
  );
}
