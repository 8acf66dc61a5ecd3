import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { UPPER_RANK_COUNT } from '../../../../shared/games/group/limits.ts';
import type { GroupView } from '../../../../shared/games/group/protocol.ts';
import { Checkbox } from '../../engine/components/checkbox.tsx';
import { useAction } from '../../engine/components/use-action.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { PrivateLink } from '../../engine/shell/private-link.tsx';
import { ConfirmButton } from './confirm-button.tsx';
import { LeaveButton } from './leave-button.tsx';
import { RenameForm } from './rename-form.tsx';

const t = createTranslator('groupOwner');

export function GroupSettings({ view: { group, title, hideLowerRanks, season } }: { view: GroupView }): VNode {
  const { route } = useLocation();
  const { run, errorNotice } = useAction();
  return (
    <div class="group-columns">
      <section class="card">
        <RenameForm
          label={t('groupTitle')}
          value={title}
          onSave={(next) => client.send('group.configure', { group, title: next })}
        />
        <Checkbox
          label={t('hideLowerRanks', { count: UPPER_RANK_COUNT })}
          isChecked={hideLowerRanks}
          onToggle={() => run(() => client.send('group.configure', { group, hideLowerRanks: !hideLowerRanks }))}
        />
        {errorNotice}
        <ConfirmButton
          label={t('startSeason', { season: season + 1 })}
          onConfirm={() => client.send('group.startSeason', { group })}
        >
          {t('startSeasonWarning')}
        </ConfirmButton>
        <LeaveButton group={group} />
        <ConfirmButton
          label={t('delete')}
          onConfirm={() => client.send('group.delete', { group }).then(() => route('groups'))}
        >
          {t('deleteWarning')}
        </ConfirmButton>
      </section>
      <section class="card">
        <h2>{t('keepAccessTitle')}</h2>
        <p class="muted">{t('keepAccess')}</p>
        <PrivateLink />
      </section>
    </div>
  );
}
