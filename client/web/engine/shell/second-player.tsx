import type { VNode } from 'preact';
import { createTranslator } from '../i18n/translator.ts';
import { NEW_PLAYER, PLAYER_FRAGMENT } from '../session/identity.ts';

const t = createTranslator('shell');

/** `noopener` gives the new tab an empty `sessionStorage` instead of a copy of this tab's. */
export function SecondPlayer(): VNode {
  return (
    <a class="button" href={location.pathname + PLAYER_FRAGMENT + NEW_PLAYER} target="_blank" rel="noopener">
      {t('openSecondPlayer')}
    </a>
  );
}
