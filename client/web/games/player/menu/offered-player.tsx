import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { TOKEN_PATTERN } from '../../../../../shared/engine/bounds.ts';
import { Dialog } from '../../../engine/components/dialog.tsx';
import { formatName } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { getPlayerStorage, isGuest, LINK_OFFERED } from '../../../engine/session/identity.ts';
import { switchPlayer } from '../../../engine/session/players.ts';
import { readProfile } from '../../../engine/session/profile.ts';
import { deviceStorage, tabStorage } from '../../../engine/session/storage.ts';

const t = createTranslator('playerMenu');

/** Asks what to do with a private link that was opened where another player is current. */
export function OfferedPlayer({ token }: { token: string }): VNode | null {
  const [isOpen, setOpen] = useState(true);
  if (!isOpen) return null;
  const name = formatName(readProfile().name);

  function continueOnDevice(): void {
    getPlayerStorage(token).set(LINK_OFFERED, 'yes');
    switchPlayer(token, deviceStorage);
  }

  return (
    <Dialog title={t('offeredTitle')} onClose={() => setOpen(false)}>
      {TOKEN_PATTERN.test(token) ? (
        <>
          <p>{t('offeredExplanation')}</p>
          <button type="button" class="primary" onClick={continueOnDevice}>
            {t('continueOnDevice')}
          </button>
          <button type="button" onClick={() => switchPlayer(token, tabStorage)}>
            {t('continueInTab')}
          </button>
          {!isGuest && <p class="muted">{t('currentPlayerStays', { name })}</p>}
        </>
      ) : (
        <p class="problem">{t('incompleteLink')}</p>
      )}
    </Dialog>
  );
}
