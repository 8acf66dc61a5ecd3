import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { GroupMemberView, GroupView } from '../../../../shared/games/group/protocol.ts';
import { Dialog } from '../../engine/components/dialog.tsx';
import { Invite } from '../../engine/components/invite.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { ConfirmButton } from './confirm-button.tsx';
import { OwnerJoinForm } from './owner-join-form.tsx';
import { RenameForm } from './rename-form.tsx';
import { RosterForm } from './roster-form.tsx';

const t = createTranslator('groupOwner');

export function Members({ view }: { view: GroupView }): VNode {
  const { group, members = [] } = view;
  const [selectedId, setSelectedId] = useState<string>();
  const selected = members.find(({ memberId }) => memberId === selectedId);
  return (
    <div class="group-columns">
      <div class="stack">
        <section class="card">
          <h2>{t('memberCount', { count: members.length })}</h2>
          {members.some(({ loginCode }) => loginCode) && (
            <a class="button primary" href={`c/${group}?cards`}>
              {t('printCards')}
            </a>
          )}
          <ul class="group-members">
            {members.map(({ memberId, name, isOwner }) => (
              <li key={memberId}>
                <button type="button" onClick={() => setSelectedId(memberId)}>
                  <bdi>{name}</bdi> {isOwner && <small>{t('owner')}</small>}
                </button>
              </li>
            ))}
          </ul>
        </section>
        <OwnerJoinForm view={view} />
      </div>
      <div class="stack">
        <RosterForm view={view} />
        <details class="card" open={members.every(({ loginCode }) => !loginCode)}>
          <summary>{t('inviteTitle')}</summary>
          <Invite path={`j/${view.inviteCode}`} />
          <ConfirmButton label={t('resetInvite')} onConfirm={() => client.send('group.resetInviteCode', { group })}>
            {t('resetInviteWarning')}
          </ConfirmButton>
        </details>
      </div>
      {selected && <MemberDialog group={group} member={selected} onClose={() => setSelectedId(undefined)} />}
    </div>
  );
}

function MemberDialog({ group, member, onClose }: { group: string; member: GroupMemberView; onClose(): void }): VNode {
  const { memberId, name, loginCode, isOwner } = member;
  const { route } = useLocation();
  const cardPath = `c/${group}?cards=${memberId}`;
  return (
    <Dialog title={t('memberTitle', { name: member.fullName ?? name })} onClose={onClose}>
      <RenameForm
        label={t('memberName')}
        value={name}
        onSave={(next) => client.send('group.rename', { group, memberId, name: next })}
      />
      {loginCode && (
        <>
          <a class="button" href={cardPath}>
            {t('showCard')}
          </a>
          <ConfirmButton
            label={t('resetCard')}
            onConfirm={() => client.send('group.resetLoginCode', { group, memberId }).then(() => route(cardPath))}
          >
            {t('resetCardWarning', { name })}
          </ConfirmButton>
        </>
      )}
      {!loginCode && !isOwner && (
        <ConfirmButton label={t('addOwner')} onConfirm={() => client.send('group.addOwner', { group, memberId })}>
          {t('addOwnerWarning', { name })}
        </ConfirmButton>
      )}
      <ConfirmButton label={t('remove')} onConfirm={() => client.send('group.remove', { group, memberId })}>
        {t('removeWarning', { name })}
      </ConfirmButton>
    </Dialog>
  );
}
