import type { VNode } from 'preact';
import { LEADER_COUNT } from '../../../../../shared/games/party/bounds.ts';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { listPublicStandings, Standings } from '../components/standings.tsx';

const t = createTranslator('partyProjector');

/** The top of the standings: everyone else finds their rank on their phone. The last round keeps it for the podium. */
export function Leaders({ view, maxRows = LEADER_COUNT }: { view: PartyView; maxRows?: number }): VNode {
  const { count } = view;
  const rows = listPublicStandings(view).slice(0, maxRows);
  if (view.round === view.rounds && !view.contest) {
    return (
      <section class="card party-leaders party-empty">
        <Icon name="crown" />
        <p class="muted">{t('championHidden')}</p>
      </section>
    );
  }
  return (
    <section class="card party-leaders">
      <h2 class="eyebrow">{t('standings')}</h2>
      <Standings view={view} rows={rows} showsGain />
      {count === 0 && <p class="muted">{t('noPlayers')}</p>}
      {count > rows.length && <p class="muted">{t('more', { count: count - rows.length })}</p>}
    </section>
  );
}
