import './how-to-play.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { score } from '../../../../shared/games/race/code.ts';
import type { RaceView } from '../../../../shared/games/race/protocol.ts';
import { Dialog } from '../../engine/components/dialog.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { Code, Pins } from './code.tsx';
import { formatPegKeys } from './peg-text.ts';
import { isSolo } from './players.ts';

const t = createTranslator('raceRules');

const EXAMPLE = { secret: 'rgbb', guess: 'rbyg' };

/** A button that opens the rules, including those of `view` if it is given. `children` replaces its label. */
export function HowToPlay({ view, children }: { view?: RaceView; children?: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="quiet" aria-label={t('howToPlay')} onClick={() => setOpen(true)}>
        {children ?? t('howToPlay')}
      </button>
      {isOpen && (
        <Dialog title={t('howToPlay')} onClose={() => setOpen(false)}>
          <div class="stack race-rules">
            <BasicRules />
            {view && !isSolo(view) && (
              <p>
                {t('sameCode')} {t(`goal_${view.mode}`)} {view.origin !== 'hosted' && t(`clock_${view.mode}`)}
              </p>
            )}
            <p class="muted">{t('controls', { keys: formatPegKeys() })}</p>
          </div>
        </Dialog>
      )}
    </>
  );
}

/** The rules, over the empty rows of a solo game, for a newcomer to read before their first guess. */
export function FirstGuessHelp(): VNode {
  return (
    <div class="card race-rules first-guess">
      <BasicRules />
    </div>
  );
}

function BasicRules(): VNode {
  return (
    <>
      <p>{t('aim')}</p>
      <div class="race-example">
        {t('exampleSecret')} <Code code={EXAMPLE.secret} /> <span />
        {t('exampleGuess')} <Code code={EXAMPLE.guess} /> <Pins feedback={score(EXAMPLE.secret, EXAMPLE.guess)} />
      </div>
      <p>
        <i class="pin exact" /> {t('exactPin')}
        <br />
        <i class="pin misplaced" /> {t('misplacedPin')}
        <br />
        {t('pinOrder')}
      </p>
    </>
  );
}
