import { nanoid } from 'nanoid';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { parseRoster } from '../../../../shared/games/group/parse-roster.ts';
import type { GroupView } from '../../../../shared/games/group/protocol.ts';
import { listDisplayNames } from '../../../../shared/games/group/roster.ts';
import { useAction } from '../../engine/components/use-action.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';

const t = createTranslator('groupOwner');

/** Takes a pasted list of names, and previews the members that it would add. */
export function RosterForm({ view: { group, members = [] } }: { view: GroupView }): VNode {
  const [text, setText] = useState('');
  const { run, isBusy, errorNotice } = useAction();
  const names = useMemo(() => parseRoster(text), [text]);
  const preview = listDisplayNames(
    names,
    members.map(({ name }) => name),
  );

  function handleSubmit(event: Event): void {
    event.preventDefault();
    void run(() => client.send('group.addMembers', { group, names, key: nanoid() }).then(() => setText('')));
  }

  return (
    <form class="card" onSubmit={handleSubmit}>
      <h2>{t('rosterTitle')}</h2>
      <label class="field">
        {t('rosterLabel')}
        <textarea
          dir="auto"
          rows={5}
          spellcheck={false}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      {names.length > 0 && (
        <>
          <p class="muted">{t('rosterPreview')}</p>
          <ol class="group-preview">
            {preview.map((name) => (
              <li key={name}>
                <bdi>{name}</bdi>
              </li>
            ))}
          </ol>
          {errorNotice}
          <button type="submit" class="primary" aria-disabled={isBusy}>
            {t('addMembers', { count: names.length })}
          </button>
        </>
      )}
    </form>
  );
}
