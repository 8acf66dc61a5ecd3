import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { PlayerView } from '../../../../../shared/games/player/protocol.ts';
import { lazy } from '../../../engine/components/lazy.tsx';
import { isTokenSaved, LINK_OFFERED, playerStorage } from '../../../engine/session/identity.ts';
import { getCurrentPath } from '../../../engine/session/paths.ts';
import { tabStorage } from '../../../engine/session/storage.ts';
import { CLASS_KEY } from '../../group/class-key.ts';
import type { SaveLinkReason } from './notices.tsx';
import { JUST_DELETED, playerRecord } from './record.ts';

const SaveLinkNotice = lazy(async () => (await import('./notices.tsx')).SaveLinkNotice);
const DeletedNotice = lazy(async () => (await import('./notices.tsx')).DeletedNotice);

const STORAGE_WARNING_SEEN = 'storage-warning-seen';

/** The notice that the player has not yet dismissed, if any. Only the storage warning appears outside the front page. */
export function PendingNotice(): VNode | null {
  const [isDeleted, setDeleted] = useState(() => !!tabStorage.get(JUST_DELETED));
  const record = playerRecord.use();
  const [, setDismissedKey] = useState('');
  useLocation();
  const isFrontPage = getCurrentPath() === '';
  // A pupil's login card takes the place of a private link.
  if (playerStorage.get(CLASS_KEY)) return null;
  if (isDeleted && isFrontPage) {
    tabStorage.set(JUST_DELETED);
    return <DeletedNotice onDone={() => setDeleted(false)} />;
  }

  const key = isTokenSaved ? LINK_OFFERED : STORAGE_WARNING_SEEN;
  function dismissNotice(): void {
    playerStorage.set(key, 'yes');
    setDismissedKey(key);
  }

  const reason = isTokenSaved ? isFrontPage && record && getSaveLinkReason(record) : 'blockedStorage';
  return reason && !playerStorage.get(key) ? <SaveLinkNotice reason={reason} onDone={dismissNotice} /> : null;
}

function getSaveLinkReason({ streak, rating, mazes }: PlayerView): SaveLinkReason | false {
  if (streak.current > 0) return 'streak';
  return rating ? 'rating' : mazes.length > 0 && 'mazes';
}
