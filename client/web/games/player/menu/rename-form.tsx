import type { VNode } from 'preact';
import { announce } from '../../../engine/components/announce.ts';
import { NameForm } from '../../../engine/components/name-form.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import type { Profile } from '../../../engine/session/profile.ts';

const t = createTranslator('playerMenu');

/** Changes the player's name in the server's record, and so on every device. */
export function RenameForm({ onSaved }: { onSaved?(): void }): VNode {
  async function renamePlayer(profile: Profile): Promise<void> {
    await client.send('player.rename', profile);
    announce(t('nameSaved'));
    onSaved?.();
  }
  return <NameForm action={t('save')} asksDescription needsChange onSubmit={renamePlayer} />;
}
