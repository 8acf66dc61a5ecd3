import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { addDays, formatDate, isDate } from '../../../../shared/engine/days.ts';
import type { Refusal } from '../../../../shared/engine/refusal.ts';
import type { PuzzleView } from '../../../../shared/games/race/protocol.ts';
import { CollapsibleList } from '../../engine/components/collapsible-list.tsx';
import { Countdown } from '../../engine/components/countdown.tsx';
import { useAction } from '../../engine/components/use-action.tsx';
import { formatDay } from '../../engine/i18n/format.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { isProfileLoaded } from '../../engine/session/profile.ts';
import { ErrorPage, LoadingPage, Page } from '../../engine/shell/page.tsx';
import { Code, HIDDEN_CODE } from './code.tsx';
import { DayRows, formatOwnRank, GuessHistogram } from './day.tsx';
import { startDaily } from './start-race.ts';
import { usePuzzle } from './use-puzzle.ts';

const t = createTranslator('raceBoard');
const tMenu = createTranslator('raceMenu');

const VISIBLE_ROW_COUNT = 10;

/** `code/daily` opens the player's game on today's code, and `code/YYYY-MM-DD` shows that day's board. */
export function DayPage({ code }: { code: string }): VNode {
  if (code === 'daily') return <TodayRedirect />;
  // The router has removed the first hyphen, as a separator within a code.
  const date = code.replace(/^\d{4}(?=\d)/, '$&-');
  return isDate(date) ? <Day date={date} /> : <ErrorPage>{t('invalidDay')}</ErrorPage>;
}

function TodayRedirect(): VNode {
  const { route } = useLocation();
  const [refusal, setRefusal] = useState<Refusal>();
  const isReady = isProfileLoaded.use();
  useEffect(() => {
    if (!isReady) return;
    let isUnmounted = false;
    startDaily().then((path) => isUnmounted || route(path, true), setRefusal);
    return () => {
      isUnmounted = true;
    };
  }, [isReady]);
  return <LoadingPage refusal={refusal} />;
}

function Day({ date }: { date: string }): VNode {
  const { puzzle, refusal } = usePuzzle(date);
  if (!puzzle) return <LoadingPage refusal={refusal} />;
  const { rows, bots, spread, closed } = puzzle;
  const unlistedCount = spread.slice(0, -1).reduce((sum, players) => sum + players) - rows.length;
  return (
    <Page title={t('dayTitle', { date: formatDay(date, { dateStyle: 'long' }) })} class="race-day">
      <Summary puzzle={puzzle} />
      <section class="card">
        <h2 class="eyebrow">{t('dayOrder')}</h2>
        {rows.length === 0 && <p class="muted">{t(closed ? 'nobodyCracked' : 'nobodyCrackedYet')}</p>}
        <CollapsibleList rows={rows} shown={VISIBLE_ROW_COUNT}>
          {(part) => <DayRows rows={part} among={rows} />}
        </CollapsibleList>
        {unlistedCount > 0 && <small class="muted">{t('otherCount', { count: unlistedCount })}</small>}
        {bots.length > 0 && (
          <>
            <h2 class="eyebrow">{t('bots')}</h2>
            <DayRows rows={bots} />
          </>
        )}
      </section>
    </Page>
  );
}

function Summary({ puzzle }: { puzzle: PuzzleView }): VNode {
  const { date, closed, closesAt, secret, you } = puzzle;
  const { route } = useLocation();
  const { run, isBusy, errorNotice } = useAction();
  const [isShown, setShown] = useState(false);
  return (
    <section class="card">
      <p class="eyebrow">{t('dailyCode')}</p>
      <h1>{formatDay(date, { dateStyle: 'long' })}</h1>
      <Code code={secret && isShown ? secret : HIDDEN_CODE} />
      <small class="muted">{t('permutationNote')}</small>
      {you && <p class="strong">{formatOwnRank(you)}</p>}
      <GuessHistogram puzzle={puzzle} />
      {!closed && <p class="muted">{t.rich('closesIn', { countdown: <Countdown until={closesAt} isTimeOfDay /> })}</p>}
      {errorNotice}
      {closed && !secret && <p class="muted">{tMenu('error_race_day_without_code')}</p>}
      {(closed ? secret : !you) && (
        <button
          type="button"
          class="primary"
          aria-disabled={isBusy}
          onClick={() => run(async () => route(await startDaily(date)))}
        >
          {t(closed ? 'practise' : 'play')}
        </button>
      )}
      {you && (
        <a class={closed ? 'button' : 'button primary'} href={`r/${you.race}`}>
          {t('seeOwnGame')}
        </a>
      )}
      {secret && !isShown && (
        <button type="button" onClick={() => setShown(true)}>
          {t('showCode')}
        </button>
      )}
      <nav class="row fill" aria-label={t('otherDays')}>
        <a class="button" href={`code/${addDays(date, -1)}`}>
          {t('previousDay')}
        </a>
        {date < formatDate(client.now()) && (
          <a class="button" href={`code/${addDays(date, 1)}`}>
            {t('nextDay')}
          </a>
        )}
      </nav>
    </section>
  );
}
