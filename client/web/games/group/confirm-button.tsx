import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Confirm } from '../../engine/components/confirm.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';

const t = createTranslator('group');

interface ConfirmButtonProps {
  label: string;
  onConfirm(): Promise<unknown>;
  /** The consequences. */
  children: ComponentChildren;
}

/** A button for an action that cannot be undone. */
export function ConfirmButton({ label, onConfirm, children }: ConfirmButtonProps): VNode {
  const [isOpen, setOpen] = useState(false);
  const closeDialog = (): void => setOpen(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <Confirm
          title={label}
          action={t('confirm')}
          onConfirm={() => onConfirm().then(closeDialog)}
          onClose={closeDialog}
        >
          <p>{children}</p>
        </Confirm>
      )}
    </>
  );
}
