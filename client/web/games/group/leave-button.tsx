import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { ConfirmButton } from './confirm-button.tsx';

const t = createTranslator('group');

export function LeaveButton({ group }: { group: string }): VNode {
  const { route } = useLocation();
  return (
    <ConfirmButton
      label={t('leave')}
      onConfirm={() => client.send('group.leave', { group }).then(() => route('groups'))}
    >
      {t('leaveWarning')}
    </ConfirmButton>
  );
}
