import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { useAction } from '../../../engine/components/use-action.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { JoinByCode } from '../../../engine/shell/join-by-code.tsx';
import { startRace } from '../../race/start-race.ts';

const t = createTranslator('front');

/** Secondary actions, below today's puzzles. */
export function MoreToPlay(): VNode {
  const { route } = useLocation();
  const { run, isBusy, errorNotice } = useAction();
  const startQuickMatch = async (): Promise<void> => route(await startRace('stranger'));
  const hostParty = async (): Promise<void> => route(`p/${(await client.send('party.create', {})).party}`);
  return (
    <nav class="more-to-play" aria-label={t('moreToPlay')}>
      <JoinByCode />
      <div class="game-links">
        <button type="button" aria-disabled={isBusy} onClick={() => run(startQuickMatch)}>
          {t('quickMatch')}
        </button>
        <button type="button" aria-disabled={isBusy} onClick={() => run(hostParty)}>
          {t('hostParty')}
        </button>
        <a class="button" href="games">
          {t('moreGames')}
        </a>
      </div>
      {errorNotice}
    </nav>
  );
}
