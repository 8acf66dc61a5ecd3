import type { VNode } from 'preact';
import { CLASSIC_CODE, DAILY_CODE, parseDailyDate } from '../../../../../shared/games/maze/codes.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { Countdown } from '../../../engine/components/countdown.tsx';
import { DownloadButton } from '../../../engine/components/download-button.tsx';
import { Invite } from '../../../engine/components/invite.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { useMazeSnapshot } from '../map/use-maze-snapshot.ts';
import { Feed } from '../play/feed.tsx';
import { SpreadChart } from '../result/spread-chart.tsx';
import { describeMazeKind, getMazeTitle } from '../view/texts.ts';
import { Arena } from './arena.tsx';
import { Ranks } from './ranks.tsx';
import { useBoardRows } from './use-board-rows.ts';

const t = createTranslator('mazeBoard');

/** `code` is as requested, so that the link on the board of `daily` stays valid after midnight. */
export function MazeBoard({ code, view }: { code: string; view: MazeView }): VNode {
  const { maze, closed, closesAt } = view;
  const snapshot = useMazeSnapshot(maze);
  const board = useBoardRows(maze, snapshot);
  return (
    <div class="maze-board">
      <div class="heading">
        <div>
          <p class="eyebrow">
            {describeMazeKind(view)}
            {closed && ` · ${t('closed')}`}
            {!closed && closesAt && (
              <>
                {' · '}
                {t.rich('closesIn', { countdown: <Countdown until={closesAt} isTimeOfDay /> })}
              </>
            )}
          </p>
          <h1 dir="auto">{getMazeTitle(view)}</h1>
        </div>
        <nav class="row" aria-label={t('boards')}>
          <a class="button" href={`board/${DAILY_CODE}`} aria-current={!!parseDailyDate(maze) && !closed}>
            {t('daily')}
          </a>
          <a class="button" href={`board/${CLASSIC_CODE}`} aria-current={maze === CLASSIC_CODE}>
            {t('classic')}
          </a>
          <a class="button" href="board/mastermind">
            {t('mastermind')}
          </a>
          <DownloadButton path={`api/mazes/${maze}/board.csv`} filename={`mazemind-${maze}.csv`}>
            {t('downloadCsv')}
          </DownloadButton>
        </nav>
      </div>
      <Ranks view={view} snapshot={snapshot} board={board} />
      <div class="stack arena">
        <p class="totals">
          <span>{t('insideCount', { count: snapshot?.inside ?? 0 })}</span>
          <span>{t('victoryCount', { count: snapshot?.victories ?? 0 })}</span>
          <span>{t('deathCount', { count: snapshot?.deaths ?? 0 })}</span>
        </p>
        {snapshot && <Arena view={view} snapshot={snapshot} />}
      </div>
      <div class="stack">
        <section class="card">
          <h2 class="eyebrow">
            <a class="join" href={`m/${code}`}>
              {t(closed ? 'seeMaze' : 'join')}
            </a>
          </h2>
          <Invite path={`m/${code}`} />
        </section>
        {board.spread.length > 1 && (
          <section class="card">
            <h2 class="eyebrow">{t(`spread_${view.scoring}`)}</h2>
            <SpreadChart spread={board.spread} par={view.par} />
          </section>
        )}
        <Feed view={view} />
      </div>
    </div>
  );
}
