import type { VNode } from 'preact';
import { Dialog } from '../../../engine/components/dialog.tsx';
import { Invite } from '../../../engine/components/invite.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';

const t = createTranslator('mazeCrowd');

export function InviteDialog({ maze, onClose }: { maze: string; onClose(): void }): VNode {
  return (
    <Dialog title={t('inviteFriends')} onClose={onClose}>
      <p>{t.rich('inviteHelp', { code: <b translate={false}>{maze}</b> })}</p>
      <Invite path={`m/${maze}`} />
    </Dialog>
  );
}
