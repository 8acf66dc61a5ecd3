import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Invite } from '../components/invite.tsx';
import { createTranslator } from '../i18n/translator.ts';
import { LINK_OFFERED, PLAYER_FRAGMENT, playerStorage, token } from '../session/identity.ts';
import { getCurrentPath } from '../session/paths.ts';

const t = createTranslator('playerMenu');

/** The link that opens this page as this player. It is not rendered until the button is pressed. */
export function PrivateLink(): VNode {
  const [isShown, setShown] = useState(false);

  function toggleLink(): void {
    playerStorage.set(LINK_OFFERED, 'yes');
    setShown(!isShown);
  }

  return (
    <>
      <button type="button" aria-expanded={isShown} onClick={toggleLink}>
        {t('continueOnAnotherDevice')}
      </button>
      {isShown && <ShownPrivateLink path={getCurrentPath()} />}
    </>
  );
}

export function ShownPrivateLink({ path }: { path: string }): VNode {
  return (
    <>
      <p class="problem">{t('privateLinkWarning')}</p>
      <Invite path={path + PLAYER_FRAGMENT + token} />
    </>
  );
}
