import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { addDays } from '../../../../../shared/engine/days.ts';
import type { PlayerDay } from '../../../../../shared/games/player/protocol.ts';
import { formatError } from '../../../engine/components/format-error.ts';
import { client } from '../../../engine/session/connection.ts';

/** Returns every date of the month of `date`. */
export function listMonthDates(date: string): string[] {
  const month = date.slice(0, 7);
  return Array.from({ length: 31 }, (_, days) => addDays(`${month}-01`, days)).filter((day) => day.startsWith(month));
}

/** Fetches the player's days in the month of `date`. */
export function useMonth(date: string): { days?: PlayerDay[]; errorNotice?: VNode } {
  const dates = listMonthDates(date);
  const until = dates.at(-1);
  const [result, setResult] = useState<{ until?: string; days?: PlayerDay[]; errorNotice?: VNode }>({});
  useEffect(() => {
    let isUnmounted = false;
    void client
      .send('player.look', { days: dates.length, until })
      .then(
        ({ days }) => ({ days }),
        (error) => ({ errorNotice: <p class="problem">{formatError(error)}</p> }),
      )
      .then((answer) => isUnmounted || setResult({ until, ...answer }));
    return () => {
      isUnmounted = true;
    };
  }, [until]);
  return result.until === until ? result : {};
}
