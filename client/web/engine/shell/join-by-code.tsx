import type { VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { Field } from '../components/field.tsx';
import { useAction } from '../components/use-action.tsx';
import { formatList } from '../i18n/format.ts';
import { createTranslator } from '../i18n/translator.ts';
import { syncHistoryState } from '../session/storage.ts';
import { listCodePrefixes, resolveDestination } from './destination.ts';
import { GamesContext } from './games.ts';

const t = createTranslator('shell');

export function JoinByCode(): VNode {
  const { route } = useLocation();
  const games = useContext(GamesContext);
  const [input, setInput] = useState('');
  const { run, errorNotice } = useAction({ worksOffline: true });

  function handleSubmit(event: Event): void {
    event.preventDefault();
    void run(async () => {
      const path = resolveDestination(input, games);
      if (!path) throw new Error(t('invalidCode', { prefixes: formatList(listCodePrefixes(games), 'disjunction') }));
      route(path);
      // The player is resolved as the page loads.
      if (path.includes('#')) {
        syncHistoryState();
        location.reload();
      }
    });
  }

  return (
    <form onSubmit={handleSubmit}>
      <Field label={t('codeLabel')} value={input} onValue={setInput} />
      <button type="submit">{t('join')}</button>
      {errorNotice}
    </form>
  );
}
