import './overview.css';
import type { ComponentChildren, VNode } from 'preact';
import type { MazeSnapshot } from '../../../../../shared/games/maze/snapshot.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { formatNumber } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { MapFrame } from '../map/map-frame.tsx';
import { describeMazeKind, getDescription, getMazeTitle } from '../view/texts.ts';

const t = createTranslator('mazeLobby');

interface OverviewProps {
  view: MazeView;
  snapshot?: MazeSnapshot;
  map: ComponentChildren;
  children: ComponentChildren;
}

/** A maze's title, description and statistics beside its map. */
export function Overview({ view, snapshot, map, children }: OverviewProps): VNode {
  const highScore = snapshot ? snapshot.board[0] : view.highScore;
  return (
    <section class="overview">
      <div class="stack">
        <p class="eyebrow">{describeMazeKind(view)}</p>
        <h1 dir="auto">{getMazeTitle(view)}</h1>
        <p class="muted" dir="auto">
          {getDescription(view)}
        </p>
        <dl class="figures">
          <div>
            <dt>{t('highScore')}</dt>
            <dd>
              {highScore ? formatNumber(highScore.points ?? highScore.score) : '–'}{' '}
              <bdi translate={!highScore}>{highScore?.name ?? t('unclaimed')}</bdi>
            </dd>
          </div>
          <div>
            <dt>{t(view.par === undefined ? 'bestPossible' : 'par')}</dt>
            <dd>{formatNumber(view.par ?? view.bestScore)}</dd>
          </div>
          {!view.closed && (
            <div>
              <dt>{t('inside')}</dt>
              <dd>{snapshot ? formatNumber(snapshot.inside) : '–'}</dd>
            </div>
          )}
        </dl>
        {children}
      </div>
      <MapFrame grid={view}>{map}</MapFrame>
    </section>
  );
}
