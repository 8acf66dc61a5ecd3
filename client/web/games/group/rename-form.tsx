import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Field } from '../../engine/components/field.tsx';
import { useAction } from '../../engine/components/use-action.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';

const t = createTranslator('groupOwner');

interface RenameFormProps {
  label: string;
  value: string;
  onSave(value: string): Promise<unknown>;
}

/** A text field whose button appears once it has changed. */
export function RenameForm({ label, value, onSave }: RenameFormProps): VNode {
  const [edit, setEdit] = useState<string>();
  const { run, isBusy, errorNotice } = useAction();

  function handleSubmit(event: Event): void {
    event.preventDefault();
    void run(() => onSave(edit ?? value).then(() => setEdit(undefined)));
  }

  return (
    <form class="stack" onSubmit={handleSubmit}>
      <Field label={label} value={edit ?? value} onValue={setEdit} />
      {errorNotice}
      {edit !== undefined && (
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {t('save')}
        </button>
      )}
    </form>
  );
}
