import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { Icon } from '../../engine/components/icon.tsx';
import { NameForm } from '../../engine/components/name-form.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { Page } from '../../engine/shell/page.tsx';

const t = createTranslator('group');

export function GroupJoinPage({ code }: { code: string }): VNode {
  const { route } = useLocation();
  async function joinGroup({ name }: { name: string }): Promise<void> {
    const { group } = await client.send('group.join', { inviteCode: code, name });
    route(`c/${group}`, true);
  }
  return (
    <Page title={t('joinTitle')} class="notice">
      <Icon name="crown" />
      <h1>{t('joinTitle')}</h1>
      <p class="muted">{t('joinHelp')}</p>
      <NameForm action={t('join')} isPrivate onSubmit={joinGroup} />
    </Page>
  );
}
