import './dialog.css';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { returnEnterToGame } from '../browser/enter.ts';
import { guardTaps } from '../browser/taps.ts';
import { createTranslator } from '../i18n/translator.ts';

const t = createTranslator('shell');

interface DialogProps {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, open while it is rendered. On closing, the focus returns to its opener or to the game. */
export function Dialog({ title, onClose, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    if (dialog.current) showModal(dialog.current);
    guardTaps();
    return () => {
      guardTaps();
      // By the microtask the dialog is unmounted, and the page is no longer inert.
      queueMicrotask(() => {
        if (document.activeElement === document.body) opener?.focus({ preventScroll: true });
        returnEnterToGame();
      });
    };
  }, []);

  /** The `close` event is asynchronous, and the next key press could arrive before it. */
  function handleCancel(event: Event): void {
    // A file picker in the dialog has a `cancel` event too.
    if (event.target !== dialog.current) return;
    event.preventDefault();
    onClose();
  }

  return (
    <dialog ref={dialog} class="card" aria-label={title} onClose={onClose} onCancel={handleCancel}>
      <div class="row">
        <h2>{title}</h2>
        <button type="button" class="quiet" onClick={onClose}>
          {t('close')}
        </button>
      </div>
      {children}
    </dialog>
  );
}

function showModal(dialog: HTMLDialogElement): void {
  if (typeof dialog.showModal === 'function') dialog.showModal();
  else void import('../browser/dialog-polyfill.ts').then((polyfill) => polyfill.showModal(dialog));
}
