import type { VNode } from 'preact';
import type { LadderView } from '../../../../shared/engine/ladder.ts';
import { CollapsibleList } from '../../engine/components/collapsible-list.tsx';
import { Name } from '../../engine/components/name.tsx';
import { RankList } from '../../engine/components/rank-list.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { Rating } from './rating.tsx';

const t = createTranslator('raceBoard');

const VISIBLE_RANK_COUNT = 10;
const VISIBLE_RACE_COUNT = 3;

export function LadderRanks({ rows }: { rows: LadderView['rows'] }): VNode {
  const rated = rows.map((row) => ({
    ...row,
    detail: <small class="muted">{t('gameCount', { count: row.games })}</small>,
    score: <Rating {...row} />,
  }));
  return (
    <section class="card ranks">
      <h2 class="eyebrow">{t('ladder')}</h2>
      {rows.length === 0 && <p class="muted">{t('ladderEmpty')}</p>}
      <CollapsibleList rows={rated} shown={VISIBLE_RANK_COUNT}>
        {(part) => <RankList rows={part} among={rows} />}
      </CollapsibleList>
      {rows.some((row) => row.provisional) && <small class="muted">{t('provisionalNote')}</small>}
    </section>
  );
}

export function LiveRaces({ races }: { races: LadderView['live'] }): VNode {
  return (
    <section class="card live">
      <h2 class="eyebrow">{t('liveHeading')}</h2>
      {races.length === 0 && <p class="muted">{t('liveEmpty')}</p>}
      <CollapsibleList rows={races} shown={VISIBLE_RACE_COUNT}>
        {(part) => (
          <ul>
            {part.map(({ code, players }) => (
              <li key={code}>
                <a href={`r/${code}`}>
                  <span class="pair">
                    {players.map((player) => (
                      <Name key={player.playerId} player={player} among={players} />
                    ))}
                  </span>
                  <b class="go">{t('watch')}</b>
                </a>
              </li>
            ))}
          </ul>
        )}
      </CollapsibleList>
    </section>
  );
}
