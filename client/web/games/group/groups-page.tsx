import './group.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { PlayerView } from '../../../../shared/games/player/protocol.ts';
import { Field } from '../../engine/components/field.tsx';
import { useAction } from '../../engine/components/use-action.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { JoinByCode } from '../../engine/shell/join-by-code.tsx';
import { Page } from '../../engine/shell/page.tsx';

const t = createTranslator('group');

/** The player's groups, and a form for a new one. It is the front page of a server with `groupsOnly`. */
export function GroupsPage(): VNode {
  const { route } = useLocation();
  const [groups, setGroups] = useState<PlayerView['groups']>([]);
  const [title, setTitle] = useState('');
  const { run, isBusy, errorNotice } = useAction();
  useEffect(
    () =>
      void client.send('player.look', { days: 1 }).then(
        (view) => setGroups(view.groups),
        () => undefined,
      ),
    [],
  );

  function handleSubmit(event: Event): void {
    event.preventDefault();
    void run(async () => route(`c/${(await client.send('group.create', { title })).group}?tab=members`));
  }

  return (
    <Page title={t('groupsTitle')} class="group-page narrow">
      <h1>{t('groupsTitle')}</h1>
      <p class="muted">{t('groupsHelp')}</p>
      {groups.map(({ group, title: groupTitle }) => (
        <a key={group} class="button" href={`c/${group}`}>
          <bdi>{groupTitle}</bdi>
        </a>
      ))}
      <form class="card" onSubmit={handleSubmit}>
        <h2>{t('newGroup')}</h2>
        <Field label={t('groupTitle')} value={title} onValue={setTitle} />
        {errorNotice}
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {t('create')}
        </button>
      </form>
      <a class="button" href="login">
        {t('loginTitle')}
      </a>
      <JoinByCode />
    </Page>
  );
}
