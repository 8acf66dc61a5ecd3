import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { NamedPlayer } from '../../../../../shared/engine/namesakes.ts';
import type { BoardRow } from '../../../../../shared/games/maze/protocol.ts';
import type { MazeSnapshot } from '../../../../../shared/games/maze/snapshot.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { Name } from '../../../engine/components/name.tsx';
import { RankList } from '../../../engine/components/rank-list.tsx';
import { formatDuration, formatNumber } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { listNamedPlayers } from '../play/roster.tsx';
import { joinItems } from '../view/texts.ts';
import { type BoardRows, useBoardRows } from './use-board-rows.ts';

const t = createTranslator('mazeBoard');

/** As many as fit on a projector, with and without the bots' board below. */
const VISIBLE_PEOPLE_COUNTS = { alone: 12, withBots: 7 };
const VISIBLE_BOT_COUNT = 3;
const HOUR_MS = 3_600_000;
const ROWS_PER_PRESS = 100;

export function Ranks({ view, snapshot, board }: { view: MazeView; snapshot?: MazeSnapshot; board: BoardRows }): VNode {
  const ranked = snapshot?.ranked ?? { people: 0, bots: 0 };
  const { rows: bots, requestRows: requestBotRows } = useBoardRows(view.maze, snapshot, 'bots');
  const [leader] = board.rows;
  const highScore = leader?.points ?? leader?.score;
  const among = listNamedPlayers(snapshot);
  return (
    <div class="stack">
      <section key={highScore} class="card high-score">
        <h2 class="eyebrow">{t('highScore')}</h2>
        <p class="points">
          <Icon name="crown" /> {highScore}{' '}
          <small>{t(leader ? 'ofPossible' : 'bestPossible', { bestScore: view.bestScore })}</small>
        </p>
        {leader ? <Name player={leader} among={among} /> : <p class="muted">{t('unclaimed')}</p>}
      </section>
      <section class="card">
        <h2 class="eyebrow">{t(`ranks_${view.scoring}`)}</h2>
        {leader ? (
          <Rows
            rows={board.rows}
            total={ranked.people}
            initialCount={bots.length > 0 ? VISIBLE_PEOPLE_COUNTS.withBots : VISIBLE_PEOPLE_COUNTS.alone}
            among={among}
            onRequestRows={board.requestRows}
          />
        ) : (
          <p class="muted">{t('noRows')}</p>
        )}
      </section>
      {bots.length > 0 && (
        <section class="card">
          <h2 class="eyebrow">{t('bots')}</h2>
          <Rows
            rows={bots}
            total={ranked.bots}
            initialCount={VISIBLE_BOT_COUNT}
            among={among}
            onRequestRows={requestBotRows}
          />
        </section>
      )}
    </div>
  );
}

interface RowsProps {
  rows: BoardRow[];
  /** The number of rows on the whole board. */
  total: number;
  initialCount: number;
  among: NamedPlayer[];
  onRequestRows(rowCount: number): void;
}

function Rows({ rows, total, initialCount, among, onRequestRows }: RowsProps): VNode {
  const [addedCount, setAddedCount] = useState(0);
  const visibleRows = rows.slice(0, initialCount + addedCount);

  function showMoreRows(): void {
    setAddedCount(addedCount + ROWS_PER_PRESS);
    onRequestRows(initialCount + addedCount + ROWS_PER_PRESS);
  }

  return (
    <>
      <RankList rows={visibleRows.map(toRankRow)} among={[...among, ...visibleRows]} />
      {total > visibleRows.length && (
        <button type="button" class="quiet more-rows" onClick={showMoreRows}>
          {t('moreRows', { count: total - visibleRows.length })}
        </button>
      )}
    </>
  );
}

function toRankRow(row: BoardRow): BoardRow & { detail?: VNode } {
  const { points, score, lives = 1, guessCount = 0, hintCount = 0, ms } = row;
  if (ms === undefined) return row;
  const detail = (
    <small class="muted">
      {joinItems(
        lives > 1 && t('lifeCount', { lives }),
        guessCount > 0 && t('guessCount', { guessCount }),
        hintCount > 0 && t('hintCount', { hintCount }),
        formatPreciseDuration(ms),
      )}
    </small>
  );
  return { ...row, score: points ?? score, detail };
}

/** Adds tenths of a second to a duration under an hour, because time breaks ties. */
function formatPreciseDuration(ms: number): string {
  if (ms >= HOUR_MS) return formatDuration(ms);
  const tenths = formatNumber((Math.floor(ms / 100) % 10) / 10, { minimumFractionDigits: 1 });
  return formatDuration(ms) + tenths.slice(1);
}
