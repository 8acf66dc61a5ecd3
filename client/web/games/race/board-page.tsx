import './board.css';
import type { VNode } from 'preact';
import type { LadderView } from '../../../../shared/engine/ladder.ts';
import { LADDER_CODE } from '../../../../shared/games/race/codes.ts';
import { useWakeLock } from '../../engine/browser/wake-lock.ts';
import { Invite } from '../../engine/components/invite.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { useGame } from '../../engine/session/use-game.ts';
import { LoadingPage, Page } from '../../engine/shell/page.tsx';
import { Code, HIDDEN_CODE } from './code.tsx';
import { DayRows, GuessHistogram } from './day.tsx';
import { FeaturedRace, useFeaturedRace } from './featured.tsx';
import { LadderRanks, LiveRaces } from './ladder.tsx';
import { OwnRecord } from './own-record.tsx';
import { QuickMatchButton } from './quick-match-button.tsx';
import { usePuzzle } from './use-puzzle.ts';

const t = createTranslator('raceBoard');
const tMenu = createTranslator('raceMenu');

const DAY_ROW_COUNT = 5;

/** Mastermind's projector page: the highest-rated live race, the ratings, and a QR code to join by. */
export function BoardPage(): VNode {
  const { view, refusal } = useGame('ladder', LADDER_CODE);
  useWakeLock();
  return view ? <Board view={view} /> : <LoadingPage refusal={refusal} />;
}

function Board({ view }: { view: LadderView }): VNode {
  const featured = useFeaturedRace(view.live);
  return (
    <Page title={t('pageTitle')} class="race-board">
      <div class="row heading">
        <h1>{tMenu('mastermind')}</h1>
        <a class="button" href="board">
          {t('mazeBoard')}
        </a>
        <QuickMatchButton class="primary" />
      </div>
      {featured ? <FeaturedRace key={featured} race={featured} /> : <TodayBoard />}
      <div class="stack">
        <LadderRanks rows={view.rows} />
        <OwnRecord gameCount={view.rows.find(({ playerId }) => playerId === client.playerId)?.games} />
        <a class="button" href="code/daily">
          {t('dailyCode')}
        </a>
      </div>
      <div class="stack">
        <section class="card join">
          <h2 class="eyebrow">{t('scanToPlay')}</h2>
          <Invite path={`board/${LADDER_CODE}`} />
        </section>
        <LiveRaces races={view.live} />
      </div>
    </Page>
  );
}

/** Shown while no quick match is live. */
function TodayBoard(): VNode {
  const { puzzle } = usePuzzle();
  return (
    <section class="card today">
      <h2 class="eyebrow">{t('dailyCode')}</h2>
      <Code code={HIDDEN_CODE} />
      {puzzle && <GuessHistogram puzzle={puzzle} />}
      {puzzle?.rows.length === 0 && <p class="muted">{t('beTheFirst')}</p>}
      {puzzle && <DayRows rows={puzzle.rows.slice(0, DAY_ROW_COUNT)} />}
      {puzzle && (
        <a href={`code/${puzzle.date}`} class="button quiet">
          {t('wholeBoard')}
        </a>
      )}
    </section>
  );
}
