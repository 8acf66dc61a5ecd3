import './front.css';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { addDays, formatDate } from '../../../../../shared/engine/days.ts';
import { DAILY_CODE } from '../../../../../shared/games/maze/codes.ts';
import { Countdown } from '../../../engine/components/countdown.tsx';
import { lazy } from '../../../engine/components/lazy.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { playerStorage } from '../../../engine/session/identity.ts';
import { isProfileLoaded } from '../../../engine/session/profile.ts';
import { useGame } from '../../../engine/session/use-game.ts';
import { LoadingPage, Page } from '../../../engine/shell/page.tsx';
import { ResumeLinks } from '../../../engine/shell/resume-links.tsx';
import { CLASS_KEY } from '../../group/class-key.ts';
import { fetchPlayerRecord, playerRecord } from '../menu/record.ts';
import { Greeting } from './greeting.tsx';
import { MoreToPlay } from './more-to-play.tsx';
import { TodaysCode } from './todays-code.tsx';
import { TodaysMaze } from './todays-maze.tsx';

const t = createTranslator('front');

const PastDay = lazy(async () => (await import('../days/past-day.tsx')).PastDay);
const TeamCard = lazy(async () => (await import('../../team/card.tsx')).TeamCard);
const GroupLinks = lazy(async () => (await import('../../group/links.tsx')).GroupLinks);

/** A pupil's front page is their class's. */
export function FrontPage(): VNode {
  const classCode = playerStorage.get(CLASS_KEY);
  return classCode ? <Redirect path={`c/${classCode}`} /> : <PublicFrontPage />;
}

function Redirect({ path }: { path: string }): VNode {
  const { route } = useLocation();
  useEffect(() => route(path, true), []);
  return <LoadingPage />;
}

function PublicFrontPage(): VNode {
  const { view, refusal } = useGame('maze', DAILY_CODE);
  const record = playerRecord.use();
  const isRecordLoaded = isProfileLoaded.use();
  const today = formatDate(client.now());
  // The daily maze changes at midnight, and the record's days must change with it.
  useEffect(() => {
    if (record && record.today < today) void fetchPlayerRecord();
  }, [today]);
  if (record?.policy.groupsOnly) return <Redirect path="groups" />;
  if (!isRecordLoaded || (!view && !refusal)) return <LoadingPage />;

  const yesterday = addDays(today, -1);
  const [todayResults, yesterdayResults] = [today, yesterday].map((date) =>
    record?.days.find((day) => day.date === date),
  );
  return (
    <Page class="front">
      <ResumeLinks />
      <Greeting today={today} record={record} />
      <div class="puzzles">
        <TodaysMaze view={view} refusal={refusal} result={todayResults?.maze} />
        <TodaysCode date={today} result={todayResults?.code} />
        {(todayResults?.maze?.points !== undefined || todayResults?.code?.solved !== undefined) && (
          <p class="muted next">
            {t.rich('nextPuzzles', { countdown: <Countdown until={Date.parse(addDays(today, 1))} isTimeOfDay /> })}
          </p>
        )}
      </div>
      <MoreToPlay />
      <TeamCard />
      <GroupLinks groups={record?.groups ?? []} />
      <PastDay key={yesterday} date={yesterday} day={yesterdayResults} heading={t('yesterday')} />
    </Page>
  );
}
