import type { VNode } from 'preact';
import type { GroupView } from '../../../../shared/games/group/protocol.ts';
import { NameForm } from '../../engine/components/name-form.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';

const t = createTranslator('group');

/** Lets an owner who is not a member join, unless the group has a roster. */
export function OwnerJoinForm({ view: { memberId, inviteCode, members } }: { view: GroupView }): VNode | null {
  if (memberId || !inviteCode || members?.some(({ loginCode }) => loginCode)) return null;
  return (
    <div class="card">
      <h2>{t('playToo')}</h2>
      <NameForm action={t('join')} isPrivate onSubmit={({ name }) => client.send('group.join', { inviteCode, name })} />
    </div>
  );
}
