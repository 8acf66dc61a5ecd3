import './offer.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { lazy } from '../../../engine/components/lazy.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { playerStorage } from '../../../engine/session/identity.ts';
import { resetScrollAndFocus } from '../view/focus.ts';

const t = createTranslator('mazeLobby');

const Tutorial = lazy(async () => (await import('./tutorial.tsx')).Tutorial);

export interface TutorialState {
  /** The guided maze, while it is open. Show it in place of the page's content. */
  lesson?: VNode;
  /** A card that offers it, until the player has accepted or dismissed it. */
  offer?: VNode;
  open(): void;
}

/** The guided maze, and the offer of it to a newcomer. */
export function useTutorial(): TutorialState {
  const [state, setState] = useState(playerStorage.get('tutorial') ? 'closed' : 'offered');

  function changeState(next: 'open' | 'closed'): void {
    dismissTutorialOffer();
    setState(next);
    resetScrollAndFocus();
  }

  const open = (): void => changeState('open');
  const close = (): void => changeState('closed');
  if (state !== 'offered') return { open, lesson: state === 'open' ? <Tutorial onDone={close} /> : undefined };
  const offer = (
    <section class="tutorial-offer" aria-label={t('tutorialOffer')}>
      <button type="button" onClick={open}>
        {t('tutorialOffer')}
      </button>
      <button type="button" class="quiet" aria-label={t('noThanks')} onClick={close}>
        ✕
      </button>
    </section>
  );
  return { open, offer };
}

export function dismissTutorialOffer(): void {
  playerStorage.set('tutorial', 'offered');
}
