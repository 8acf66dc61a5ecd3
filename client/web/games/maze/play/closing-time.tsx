import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { getDailyCode, parseDailyDate } from '../../../../../shared/games/maze/codes.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { announce } from '../../../engine/components/announce.ts';
import { Countdown, useSecondsLeft } from '../../../engine/components/countdown.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';

const t = createTranslator('mazeLobby');

/** The time before midnight at which the warning starts. */
const WARNING_MS = 5 * 60_000;

/** The countdown to a daily maze's closing, shown only around the end of its day. */
export function ClosingTime({ view: { maze, closesAt = 0 } }: { view: MazeView }): VNode | null {
  const secondsLeft = useSecondsLeft(closesAt);
  const isEnding = !!parseDailyDate(maze) && getDailyCode(client.now() + WARNING_MS) > maze;
  useEffect(() => {
    if (isEnding) announce(t('closesInMinutes', { minutes: Math.ceil((closesAt - client.now()) / 60_000) }));
  }, [isEnding]);
  if (!isEnding) return null;
  // A server that was off overnight waits a few minutes before it accepts its clock.
  if (secondsLeft <= 0) return <p class="closing-time">{t('aboutToClose')}</p>;
  const countdown = <Countdown until={closesAt} isTimeOfDay />;
  return (
    <p class="closing-time">{t.rich(getDailyCode(client.now()) > maze ? 'newDayBegun' : 'dayEnding', { countdown })}</p>
  );
}
