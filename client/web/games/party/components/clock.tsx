import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { announce } from '../../../engine/components/announce.ts';
import { Countdown, useSecondsLeft } from '../../../engine/components/countdown.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';

const t = createTranslator('party');

export const WARNING_SECONDS = 10;

export function RoundClock({ endsAt }: { endsAt?: number }): VNode {
  const seconds = useSecondsLeft(endsAt ?? Infinity);
  if (!endsAt) return <p class="party-clock untimed">{t('untimedClock')}</p>;
  return (
    <p class={seconds > WARNING_SECONDS ? 'party-clock' : 'party-clock hurry'}>
      <Countdown until={endsAt} />
    </p>
  );
}

/** Announces the last seconds, for screen reader users. */
export function TimeWarning({ endsAt }: { endsAt: number }): null {
  const isDue = useSecondsLeft(endsAt) === WARNING_SECONDS;
  useEffect(() => {
    if (isDue) announce(t('timeWarning', { count: WARNING_SECONDS }));
  }, [isDue]);
  return null;
}
