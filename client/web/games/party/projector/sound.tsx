import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { deviceStorage } from '../../../engine/session/storage.ts';
import { playTune, resumeAudio, type Tune } from './synth.ts';

const t = createTranslator('partyProjector');

/** Plays a sound for what happens in the party, and is the button that mutes them. A phone starts muted. */
export function Sound({ view, countdown }: { view: PartyView; countdown?: number }): VNode {
  const [choice, setChoice] = useState(
    () => deviceStorage.get('sound') ?? (matchMedia('(min-width: 60rem)').matches ? 'on' : 'off'),
  );
  const isOn = choice === 'on';
  const isAudible = isOn && !view.contest;
  const { phase, podium } = view;

  useEffect(() => {
    const events = ['click', 'keydown'];
    if (navigator.userActivation?.hasBeenActive) resumeAudio();
    for (const event of events) addEventListener(event, resumeAudio);
    return () => {
      for (const event of events) removeEventListener(event, resumeAudio);
    };
  }, []);
  useTune(countdown, isAudible && !!countdown && 'tick');
  useTune(`${phase} ${podium}`, isAudible && (podium ? 'podium' : phase === 'playing' ? 'start' : 'reveal'));
  useTune(view.count, isAudible && phase === 'waiting' && 'arrival');
  useTune(view.finished, isAudible && phase === 'playing' && view.finished > 0 && 'result');

  function toggleSound(): void {
    const next = isOn ? 'off' : 'on';
    deviceStorage.set('sound', next);
    setChoice(next);
  }

  return (
    <button type="button" onClick={toggleSound}>
      {isOn ? t('mute') : t('unmute')}
    </button>
  );
}

/** Plays the tune each time that the value changes. */
function useTune(value: unknown, tune: Tune | false): void {
  const last = useRef(value);
  useEffect(() => {
    if (tune && value !== last.current) playTune(tune);
    last.current = value;
  }, [value]);
}
