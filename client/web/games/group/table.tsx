import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { UPPER_RANK_COUNT } from '../../../../shared/games/group/limits.ts';
import { PERIODS, type Period } from '../../../../shared/games/group/periods.ts';
import type { GroupStanding, GroupView } from '../../../../shared/games/group/protocol.ts';
import { useWakeLock } from '../../engine/browser/wake-lock.ts';
import { RankList } from '../../engine/components/rank-list.tsx';
import { formatNumber } from '../../engine/i18n/format.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { Page } from '../../engine/shell/page.tsx';

const t = createTranslator('group');

const BIG_SCREEN_ROWS = 12;

export function GroupTable({ view }: { view: GroupView }): VNode {
  const [period, setPeriod] = useState<Period>(view.tables.today.length > 0 ? 'today' : 'all');
  return (
    <section class="card">
      <h2>{t('standings')}</h2>
      <div class="group-tabs">
        {PERIODS.map((name) => (
          <button key={name} type="button" aria-pressed={name === period} onClick={() => setPeriod(name)}>
            {t(`period_${name}`)}
          </button>
        ))}
      </div>
      <Rows rows={getRows(view, period)} ownId={view.memberId} />
      <a class="button quiet" href={`c/${view.group}?screen`}>
        {t('bigScreen')}
      </a>
    </section>
  );
}

/** A room sees it, so it names nobody without points, and obeys `hideLowerRanks` for an owner too. */
export function BigScreen({ view }: { view: GroupView }): VNode {
  const maxRank = view.hideLowerRanks ? UPPER_RANK_COUNT : BIG_SCREEN_ROWS;
  useWakeLock();
  return (
    <Page key="screen" title={view.title} class="group-screen">
      <h1 dir="auto">
        <a href={`c/${view.group}`}>{view.title}</a>
      </h1>
      {(['today', 'week', 'all'] as const).map((period) => (
        <section key={period} class="card">
          <h2>{t(`period_${period}`)}</h2>
          <Rows
            rows={getRows(view, period)
              .filter(({ rank = Infinity }) => rank <= maxRank)
              .slice(0, BIG_SCREEN_ROWS)}
          />
        </section>
      ))}
    </Page>
  );
}

function getRows(view: GroupView, period: Period): GroupStanding[] {
  return period === 'all' ? view.standings : view.tables[period];
}

function Rows({ rows, ownId }: { rows: GroupStanding[]; ownId?: string }): VNode {
  if (rows.length === 0) return <p class="muted">{t('noPoints')}</p>;
  const listRows = rows.map(({ memberId, name, rank, points }) => ({
    playerId: memberId,
    name,
    rank: rank ?? '–',
    score: formatNumber(points),
  }));
  return <RankList rows={listRows} ownId={ownId} />;
}
