import './play-mastermind.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { LADDER_CODE } from '../../../../shared/games/race/codes.ts';
import type { Mode } from '../../../../shared/games/race/race.ts';
import { useAction } from '../../engine/components/use-action.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { BotButtons } from './bot-buttons.tsx';
import { Peg } from './peg.tsx';
import { type Opponent, startRace } from './start-race.ts';

const t = createTranslator('raceMenu');

export function PlayMastermind(): VNode {
  const { route } = useLocation();
  const { run, isBusy, errorNotice } = useAction();
  const [mode, setMode] = useState<Mode>('sprint');
  const openRace = (opponent: Opponent): Promise<void> => run(async () => route(await startRace(opponent, mode)));
  return (
    <section class="card play-mastermind">
      <header>
        <div>
          <p class="eyebrow">{t('crackTheCode')}</p>
          <h2>{t('mastermind')}</h2>
        </div>
        <span class="pegs">
          {[...'rygb'].map((color) => (
            <Peg key={color} color={color} />
          ))}
        </span>
      </header>
      {errorNotice}
      <button type="button" class="primary" aria-disabled={isBusy} onClick={() => openRace('stranger')}>
        {t('quickMatch')}
      </button>
      <div class="race-choices">
        <button type="button" onClick={() => openRace('none')}>
          {t('playSolo')}
        </button>
        <a class="button" href={`board/${LADDER_CODE}`}>
          {t('ratings')}
        </a>
      </div>
      <label class="field">
        {t('modeLabel')}
        <select value={mode} onChange={(event) => setMode(event.currentTarget.value as Mode)}>
          <option value="sprint">{t('mode_sprint')}</option>
          <option value="steady">{t('mode_steady')}</option>
        </select>
      </label>
      <button type="button" onClick={() => openRace('friend')}>
        {t('inviteFriend')}
      </button>
      <BotButtons onPick={openRace} />
    </section>
  );
}
