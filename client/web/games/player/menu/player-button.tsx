import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { Icon } from '../../../engine/components/icon.tsx';
import { lazy, lazyDialog } from '../../../engine/components/lazy.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { offeredToken } from '../../../engine/session/identity.ts';
import { fetchPlayerRecord } from './record.ts';

const t = createTranslator('shell');

const PlayerMenu = lazyDialog(async () => (await import('./player-menu.tsx')).PlayerMenu);
const OfferedPlayer = lazy(
  async () => (await import('./offered-player.tsx')).OfferedPlayer,
  () => <span />,
);

/** The header's menu button. It is on every page, so it also refreshes the player's record on navigation. */
export function PlayerButton(): VNode {
  const [isMenuOpen, setMenuOpen] = useState(false);
  const { url } = useLocation();
  useEffect(() => void fetchPlayerRecord(), [url]);

  return (
    <>
      <button type="button" class="quiet" aria-label={t('playerButton')} onClick={() => setMenuOpen(true)}>
        <Icon name="player" />
      </button>
      {isMenuOpen && <PlayerMenu onClose={() => setMenuOpen(false)} />}
      {offeredToken !== undefined && <OfferedPlayer token={offeredToken} />}
    </>
  );
}
