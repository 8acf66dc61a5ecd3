import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Checkbox } from '../../../engine/components/checkbox.tsx';
import { Dialog } from '../../../engine/components/dialog.tsx';
import { Field } from '../../../engine/components/field.tsx';
import { useAction } from '../../../engine/components/use-action.tsx';
import type { Address } from '../../../engine/components/use-address.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { parseAddress } from './parse-address.ts';

const t = createTranslator('partyHost');

export function AddressDialog({ address, onClose }: { address: Address; onClose(): void }): VNode {
  const { origin, choices = [], choose } = address;
  const [input, setInput] = useState('');
  const { run, errorNotice } = useAction({ worksOffline: true });

  function submit(event: Event): void {
    event.preventDefault();
    const dialog = (event.currentTarget as Element).closest('dialog');
    void run(async () => {
      choose(parseAddress(input));
      dialog?.close();
    });
  }

  return (
    <Dialog title={t('addressTitle')} onClose={onClose}>
      <p class="muted">{t('addressHelp')}</p>
      <div>
        {choices.map((choice) => (
          <Checkbox
            key={choice}
            group="address"
            label={choice}
            isChecked={choice === origin}
            onToggle={() => choose(choice)}
          />
        ))}
      </div>
      <form class="stack" onSubmit={submit}>
        <Field label={t('otherAddress')} placeholder="192.168.1.20:3000" value={input} onValue={setInput} />
        {errorNotice}
        <button type="submit">{t('useAddress')}</button>
      </form>
    </Dialog>
  );
}
