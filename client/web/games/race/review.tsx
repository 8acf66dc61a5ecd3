import './review.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { COLORS, PEGS, type Row } from '../../../../shared/games/race/code.ts';
import type { RaceView } from '../../../../shared/games/race/protocol.ts';
import { type GuessReview, reviewGuess } from '../../../../shared/games/race/review.ts';
import { Copy } from '../../engine/components/copy.tsx';
import { Name } from '../../engine/components/name.tsx';
import { useLink } from '../../engine/components/use-address.ts';
import { formatList, formatNumber } from '../../engine/i18n/format.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { Code, Pins } from './code.tsx';
import { type RacePlayer, sortOwnPlayerFirst } from './players.ts';

const t = createTranslator('raceReview');

const CODE_COUNT = COLORS.length ** PEGS;

export function Review({ view }: { view: RaceView }): VNode {
  return (
    <section class="race-review" aria-label={t('heading')}>
      <p class="muted">
        <b class="eyebrow">{t('heading')}</b> {t('legend')}
      </p>
      <div class="players">
        {sortOwnPlayerFirst(view).map((player) => (
          <PlayerReview key={player.playerId} player={player} among={view.players} />
        ))}
      </div>
      <p class="muted">{t('knuthNote')}</p>
      <Copy text={useLink(`r/${view.race}`)} action={t('copyLink')} />
    </section>
  );
}

function PlayerReview({ player, among }: { player: RacePlayer; among: RacePlayer[] }): VNode {
  const rows = player.guesses ?? [];
  const reviews = useGuessReviews(rows);
  return (
    <div class="card" aria-busy={reviews.length < rows.length}>
      <h2>
        <Name player={player} among={among} />
        <small class="muted">{t('guessCount', { count: rows.length })}</small>
      </h2>
      <ol>
        {rows.map((row, index) => (
          <li key={index}>
            <small class="muted">{index + 1}</small>
            <Code code={row.guess} />
            <Pins feedback={row} />
            {reviews[index] ? <GuessAnalysis review={reviews[index]} /> : <p class="note muted">{t('loading')}</p>}
          </li>
        ))}
      </ol>
    </div>
  );
}

function GuessAnalysis({ review }: { review: GuessReview }): VNode {
  const { grade, countBefore, countAfter, worstCase, contradictedIndexes, knuth } = review;
  const isBest = grade === 'solved' || grade === 'knuth' || grade === 'optimal';
  const isUseful = isBest || grade === 'good';
  const numbers = formatList(contradictedIndexes.map((index) => formatNumber(index + 1)));
  // Logarithmic, since each guess divides the count.
  const getBarWidth = (count: number): string => `${(100 * Math.log(count + 1)) / Math.log(CODE_COUNT + 1)}%`;
  return (
    <>
      <p class="codes" dir="ltr">
        <span class="muted">{formatNumber(countBefore)} →</span> <b>{formatNumber(countAfter)}</b>{' '}
        <span class="unseen">{t('possibleCodes')}</span>
        <span class="bar">
          <i style={{ width: getBarWidth(countBefore) }} />
          <i style={{ width: getBarWidth(countAfter) }} />
        </span>
      </p>
      <p class={isBest ? 'note best' : 'note'}>
        {t(`grade_${grade}`, { count: grade === 'solved' ? countBefore : worstCase })}
      </p>
      {contradictedIndexes.length > 0 && (
        <p class={isUseful ? 'note muted' : 'note problem'}>
          {t('excluded', { count: contradictedIndexes.length, numbers })} {isUseful && t('excludedButUseful')}
        </p>
      )}
      {grade !== 'solved' && grade !== 'knuth' && (
        <p class="note muted">
          {t.rich(countBefore > 1 ? 'knuthGuess' : 'knuthLastCode', {
            code: <Code code={knuth.guess} />,
            count: knuth.worstCase,
          })}
        </p>
      )}
    </>
  );
}

/** Reviews one row in each task, so that the page stays responsive. The rows of a finished game never change. */
function useGuessReviews(rows: Row[]): GuessReview[] {
  const [reviews, setReviews] = useState<GuessReview[]>([]);
  useEffect(() => {
    const row = rows[reviews.length];
    if (!row) return;
    const timer = setTimeout(() => setReviews([...reviews, reviewGuess(rows.slice(0, reviews.length), row)]));
    return () => clearTimeout(timer);
  }, [reviews]);
  return reviews;
}
