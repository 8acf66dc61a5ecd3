import './menu.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { CollapsibleList } from '../../../engine/components/collapsible-list.tsx';
import { Dialog } from '../../../engine/components/dialog.tsx';
import { formatName } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { getPlayerStorage, isTokenSaved, playerStorage, tokenStorage } from '../../../engine/session/identity.ts';
import { getCurrentPath } from '../../../engine/session/paths.ts';
import { listOtherPlayers, switchPlayer } from '../../../engine/session/players.ts';
import { tabStorage } from '../../../engine/session/storage.ts';
import { LanguageSelect } from '../../../engine/shell/language-select.tsx';
import { PrivateLink } from '../../../engine/shell/private-link.tsx';
import { SecondPlayer } from '../../../engine/shell/second-player.tsx';
import { CLASS_KEY } from '../../group/class-key.ts';
import { DeleteDialog } from './delete-dialog.tsx';
import { RenameForm } from './rename-form.tsx';

const t = createTranslator('playerMenu');

/** In a maze or a party a second player could scout, so those pages decide for themselves when to offer one. */
const MAZE_OR_PARTY_PATH = /^[mp]\//i;

export function PlayerMenu({ onClose }: { onClose(): void }): VNode {
  const [isDeleting, setDeleting] = useState(false);
  if (isDeleting) return <DeleteDialog onClose={onClose} />;
  if (playerStorage.get(CLASS_KEY)) return <PupilMenu onClose={onClose} />;
  // A pupil signs in only with their login card.
  const otherPlayers = listOtherPlayers().filter(({ token }) => !getPlayerStorage(token).get(CLASS_KEY));
  return (
    <Dialog title={t('title')} onClose={onClose}>
      <RenameForm />
      <LanguageSelect />
      <a class="button" href="history" onClick={onClose}>
        {t('history')}
      </a>
      <p class="muted">
        {t(isTokenSaved ? (tokenStorage === tabStorage ? 'tabPlayer' : 'devicePlayer') : 'unsavedPlayer')}
      </p>
      <PrivateLink />
      <section class="stack menu-part">
        <h3 class="eyebrow">{t('switchHeading')}</h3>
        <div class="row fill">
          <button type="button" onClick={() => switchPlayer()}>
            {t('newPlayer')}
          </button>
          {!MAZE_OR_PARTY_PATH.test(getCurrentPath()) && <SecondPlayer />}
        </div>
        <CollapsibleList rows={otherPlayers} shown={4}>
          {(players) => (
            <div class="row fill">
              {players.map(({ token, name }) => (
                <button key={token} type="button" onClick={() => switchPlayer(token)}>
                  {t('backTo', { name: formatName(name) })}
                </button>
              ))}
            </div>
          )}
        </CollapsibleList>
      </section>
      <div class="row fill menu-part">
        <a class="button quiet" href="privacy" onClick={onClose}>
          {t('privacyLink')}
        </a>
        <button type="button" class="quiet danger" onClick={() => setDeleting(true)}>
          {t('deleteData')}
        </button>
      </div>
    </Dialog>
  );
}

/** The group's owners manage a pupil's name and login card, and the group's page has the button that signs out. */
function PupilMenu({ onClose }: { onClose(): void }): VNode {
  return (
    <Dialog title={t('title')} onClose={onClose}>
      <LanguageSelect />
      <a class="button quiet" href="privacy" onClick={onClose}>
        {t('privacyLink')}
      </a>
    </Dialog>
  );
}
