import type { ComponentChildren, VNode } from 'preact';
import { createTranslator } from '../i18n/translator.ts';
import { Dialog } from './dialog.tsx';
import { useAction } from './use-action.tsx';

const t = createTranslator('shell');

interface ConfirmProps {
  title: string;
  /** The label of the confirm button. */
  action: string;
  onConfirm(): Promise<unknown>;
  onClose(): void;
  /** Describes the consequences. */
  children: ComponentChildren;
}

/** A confirmation dialog for an irreversible action. */
export function Confirm({ title, action, onConfirm, onClose, children }: ConfirmProps): VNode {
  const { run, isBusy, errorNotice } = useAction();
  return (
    <Dialog title={title} onClose={onClose}>
      {children}
      {errorNotice}
      <div class="row fill">
        <button type="button" onClick={onClose}>
          {t('cancel')}
        </button>
        <button type="button" class="danger" aria-disabled={isBusy} onClick={() => run(onConfirm)}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}
