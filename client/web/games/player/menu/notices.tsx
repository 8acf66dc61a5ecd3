import './menu.css';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useTapGuard } from '../../../engine/browser/taps.ts';
import { Dialog } from '../../../engine/components/dialog.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { ShownPrivateLink } from '../../../engine/shell/private-link.tsx';

const t = createTranslator('playerMenu');

export type SaveLinkReason = 'streak' | 'rating' | 'mazes' | 'blockedStorage';

/** Prompts the player to save their private link. Either answer dismisses it. */
export function SaveLinkNotice({ reason, onDone }: { reason: SaveLinkReason; onDone(): void }): VNode {
  const [isShown, setShown] = useState(false);
  return (
    <Notice label={t('privateLinkTitle')}>
      <p>{reason === 'blockedStorage' ? t.rich('storageBlocked') : t.rich('saveLinkPrompt', { reason })}</p>
      <button type="button" onClick={() => setShown(true)}>
        {t('saveLink')}
      </button>
      <button type="button" class="quiet" onClick={onDone}>
        {t('declineLink')}
      </button>
      {isShown && (
        <Dialog title={t('privateLinkTitle')} onClose={onDone}>
          <p>{t('saveLinkHelp')}</p>
          <ShownPrivateLink path="" />
        </Dialog>
      )}
    </Notice>
  );
}

export function DeletedNotice({ onDone }: { onDone(): void }): VNode {
  return (
    <Notice label={t('deletedLabel')}>
      <p role="status">{t.rich('deleted')}</p>
      <button type="button" onClick={onDone}>
        {t('ok')}
      </button>
    </Notice>
  );
}

function Notice({ label, children }: { label: string; children: ComponentChildren }): VNode {
  // The notice shifts the layout.
  useTapGuard();
  return (
    <aside class="card player-notice" aria-label={label}>
      {children}
    </aside>
  );
}
