import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { createTranslator } from '../i18n/translator.ts';
import { client } from '../session/connection.ts';
import { useOfflineNote } from '../session/offline.ts';

const t = createTranslator('shell');

const TICK_MS = 200;

/** Returns the whole seconds to `until` in server time, at least 0. Infinity while `client.isClockStopped`. */
export function useSecondsLeft(until: number): number {
  const getSecondsLeft = (): number =>
    client.isClockStopped ? Infinity : Math.max(0, Math.ceil((until - client.now()) / 1000));
  const [, setSeconds] = useState(getSecondsLeft);
  useEffect(() => {
    const timer = setInterval(() => setSeconds(getSecondsLeft()), TICK_MS);
    return () => clearInterval(timer);
  }, [until]);
  return getSecondsLeft();
}

interface CountdownProps {
  until: number;
  /** For a time of day such as midnight, which no outage postpones. Otherwise it is a game's clock. */
  isTimeOfDay?: boolean;
}

/** Renders 1:05, or 13:01:05. It is not a live region. */
export function Countdown({ until, isTimeOfDay }: CountdownProps): VNode {
  const seconds = useSecondsLeft(until);
  useOfflineNote(!isTimeOfDay && t(seconds === Infinity ? 'clockStopped' : 'clockRunning'));
  return (
    <span role="timer" translate={false} dir="ltr" style={{ fontVariantNumeric: 'tabular-nums' }}>
      {seconds === Infinity ? '–:––' : formatClock(seconds)}
    </span>
  );
}

function formatClock(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours > 0 ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, index) => String(part).padStart(index > 0 ? 2 : 1, '0')).join(':');
}
