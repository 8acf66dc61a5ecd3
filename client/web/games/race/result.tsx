import './result.css';
import type { VNode } from 'preact';
import type { Feedback } from '../../../../shared/games/race/code.ts';
import { LADDER_CODE } from '../../../../shared/games/race/codes.ts';
import type { RaceView } from '../../../../shared/games/race/protocol.ts';
import { Name } from '../../engine/components/name.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { Code, HIDDEN_CODE } from './code.tsx';
import { formatOwnRank, GuessHistogram } from './day.tsx';
import { formatEnding, formatRatedLabel, formatTitle, formatVerdict } from './format.ts';
import { findOwnPlayer, isSolo, sortOwnPlayerFirst } from './players.ts';
import { QuickMatchButton } from './quick-match-button.tsx';
import { Rating, RatingChange } from './rating.tsx';
import { Rematch } from './rematch.tsx';
import { ShareCode } from './share.tsx';
import { usePuzzle } from './use-puzzle.ts';

const t = createTranslator('race');
const tMenu = createTranslator('raceMenu');

export function Result({ view }: { view: RaceView }): VNode {
  const { daily, secret } = view;
  const ownPlayer = findOwnPlayer(view);
  return (
    <section class={ownPlayer?.playerId === view.winner ? 'card race-result won' : 'card race-result'}>
      <p class="eyebrow">
        {formatTitle(view)} <span class="muted">{formatRatedLabel(view)}</span>
      </p>
      <h1>{formatVerdict(view)}</h1>
      <p class="muted">
        {formatEnding(view)} {t(secret ? 'secretWas' : 'secretHidden')}
      </p>
      <Code code={secret ?? HIDDEN_CODE} />
      {!isSolo(view) && <RunningScore view={view} />}
      {view.origin === 'quick' && !view.rated && view.players.some(({ feedback }) => feedback.length === 0) && (
        <p class="muted">{t('unratedNote')}</p>
      )}
      {daily && ownPlayer && !daily.practice && <DailyRank date={daily.date} feedback={ownPlayer.feedback} />}
      {daily && (
        <a class="button primary" href={`code/${daily.date}`}>
          {t(ownPlayer ? 'seeDayBoard' : 'tryDaily')}
        </a>
      )}
      {!daily && view.origin !== 'hosted' && <Rematch view={view} />}
      <div class="race-choices">
        <a class="button" href={daily ? './' : `board/${LADDER_CODE}`}>
          {daily ? t('todaysPuzzles') : tMenu('ratings')}
        </a>
        <QuickMatchButton />
      </div>
    </section>
  );
}

function DailyRank({ date, feedback }: { date: string; feedback: Feedback[] }): VNode {
  const { puzzle } = usePuzzle(date, true);
  return (
    <>
      <p class="strong" role="status">
        {puzzle?.you ? formatOwnRank(puzzle.you) : t('loadingRank')}
      </p>
      {puzzle && <GuessHistogram puzzle={puzzle} />}
      <ShareCode date={date} feedback={feedback} />
    </>
  );
}

/** The running score, and the ratings, whose change arrives a moment after the end. */
function RunningScore({ view }: { view: RaceView }): VNode {
  return (
    <ul class="race-score" aria-label={t('runningScore')} aria-live="polite">
      {sortOwnPlayerFirst(view).map(({ rating, wins, ...player }) => (
        <li key={player.playerId} aria-atomic="true">
          <Name player={player} among={view.players} />
          {rating?.change !== undefined && (
            <small>
              <Rating {...rating} /> <RatingChange change={rating.change} />
            </small>
          )}
          <b class="wins">{wins}</b>
        </li>
      ))}
    </ul>
  );
}
