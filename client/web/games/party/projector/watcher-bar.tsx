import type { ComponentChildren, VNode } from 'preact';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';

const t = createTranslator('partyProjector');

export function WatcherBar({ view, children }: { view: PartyView; children: ComponentChildren }): VNode {
  return (
    <div class="party-bar">
      <p class="muted">{t('watching', { party: view.joinCode ?? view.party })}</p>
      {children}
      {view.next && (
        <a class="button" href={`p/${view.next}?watch`}>
          {t('watchNext')}
        </a>
      )}
      {view.phase !== 'over' && (
        <a class="button" href={`p/${view.party}`}>
          {t('join')}
        </a>
      )}
    </div>
  );
}
