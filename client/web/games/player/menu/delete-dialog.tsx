import type { VNode } from 'preact';
import { Confirm } from '../../../engine/components/confirm.tsx';
import { formatName } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { erasePlayer } from '../../../engine/session/players.ts';
import { useProfile } from '../../../engine/session/profile.ts';
import { tabStorage } from '../../../engine/session/storage.ts';
import { JUST_DELETED } from './record.ts';

const t = createTranslator('playerMenu');

export function DeleteDialog({ onClose }: { onClose(): void }): VNode {
  const name = formatName(useProfile().name);

  async function deletePlayer(): Promise<void> {
    await client.send('player.forget', {});
    // A pending command must not store the player again.
    client.close();
    erasePlayer();
    history.replaceState(null, '', './');
    tabStorage.set(JUST_DELETED, 'yes');
    location.reload();
  }

  return (
    <Confirm title={t('deleteTitle')} action={t('deleteConfirm')} onConfirm={deletePlayer} onClose={onClose}>
      <p>{t.rich('deleteConsequences', { name })}</p>
      <p class="muted">{t('deleteOpponents')}</p>
    </Confirm>
  );
}
