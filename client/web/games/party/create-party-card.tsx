import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { useAction } from '../../engine/components/use-action.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';

const t = createTranslator('partyEntry');

export function CreatePartyCard(): VNode {
  const { route } = useLocation();
  const { run, isBusy, errorNotice } = useAction();
  const createParty = async (): Promise<void> => route(`p/${(await client.send('party.create', {})).party}`);
  return (
    <section class="card">
      <h2>{t('title')}</h2>
      <p class="muted">{t('summary')}</p>
      {errorNotice}
      <button type="button" aria-disabled={isBusy} onClick={() => run(createParty)}>
        {t('create')}
      </button>
    </section>
  );
}
