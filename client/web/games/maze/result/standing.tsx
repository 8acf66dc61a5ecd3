import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { getPercentile } from '../../../../../shared/games/maze/points.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { formatDuration, formatNumber, formatOrdinal } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { useMazeSnapshot } from '../map/use-maze-snapshot.ts';
import { SpreadChart } from './spread-chart.tsx';
import { useThrottled } from './use-throttled.ts';

const t = createTranslator('mazeResult');

const REFRESH_INTERVAL_MS = 5000;

/** The player's rank among all winners, and the distribution of results. Renders nothing for an unranked player. */
export function Standing({ view }: { view: MazeView }): VNode | null {
  const { you, spread, par } = useRefreshedRank(view);
  if (!you?.best?.rank || !you.best.of) return null;
  const { rank, of: winnerCount, score, points = score, ms } = you.best;
  if (winnerCount === 1) return <p class="muted">{t('onlyWinner')}</p>;
  const percentile = spread && getPercentile(spread, points);
  return (
    <div class="standing">
      <dl>
        <div>
          <dt>{t('rank')}</dt>
          <dd>
            {t.rich('rankOf', { rank: formatOrdinal(rank), winnerCount, small: (text) => <small>{text}</small> })}
          </dd>
        </div>
        {!!percentile && (
          <div>
            <dt>{t('betterThan')}</dt>
            <dd>{formatNumber(percentile / 100, { style: 'percent' })}</dd>
          </div>
        )}
        {ms !== undefined && (
          <div>
            <dt>{t('time')}</dt>
            <dd>{formatDuration(ms)}</dd>
          </div>
        )}
      </dl>
      {spread && <SpreadChart spread={spread} points={points} par={par} />}
    </div>
  );
}

/** Returns `view`, requested again after other players' victories, for which the server pushes no view. */
function useRefreshedRank(view: MazeView): MazeView {
  const snapshot = useMazeSnapshot(view.maze);
  const boardVersion = useThrottled(snapshot && `${snapshot.victories} ${snapshot.ranked.people}`, REFRESH_INTERVAL_MS);
  const [refresh, setRefresh] = useState<{ source: MazeView; result: MazeView }>();
  const [initialVersion] = useState(boardVersion);
  useEffect(() => {
    if (boardVersion === initialVersion) return;
    client.send('maze.look', { maze: view.maze }).then(
      (result) => setRefresh({ source: view, result }),
      () => undefined,
    );
  }, [boardVersion]);
  return refresh?.source === view ? refresh.result : view;
}
