import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { lazyDialog } from '../../../engine/components/lazy.tsx';
import { useAction } from '../../../engine/components/use-action.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { tabStorage } from '../../../engine/session/storage.ts';
import { SecondPlayer } from '../../../engine/shell/second-player.tsx';

const t = createTranslator('mazeCrowd');

const InviteDialog = lazyDialog(async () => (await import('./invite-dialog.tsx')).InviteDialog);

/** The ways to add players to a maze. Those that could scout are hidden until the player has a result. */
export function MultiplayerCard({ view: { maze, hidden } }: { view: MazeView }): VNode {
  const [isInviting, setInviting] = useState(false);
  return (
    <section class="card">
      <h2>{t('multiplayerHeading')}</h2>
      <div class="row fill">
        <button type="button" onClick={() => setInviting(true)}>
          {t('inviteFriends')}
        </button>
        {!hidden && (
          <>
            <ExplorersButton maze={maze} />
            <SecondPlayer />
            <a class="button" href={`board/${maze}`}>
              {t('watchBoard')}
            </a>
          </>
        )}
      </div>
      {hidden && <p class="muted">{t('hiddenNote')}</p>}
      {isInviting && <InviteDialog maze={maze} onClose={() => setInviting(false)} />}
    </section>
  );
}

/** Starts the explorer bots, and resumes them after a reload. */
function ExplorersButton({ maze }: { maze: string }): VNode {
  const { run, isBusy, errorNotice } = useAction();
  const storageKey = `explorers.${maze}`;

  const runExplorers = (): Promise<void> =>
    run(async () => {
      tabStorage.set(storageKey, 'inside');
      const { sendExplorers } = await import('./explorers.ts');
      await sendExplorers(maze, (id) => t(`explorer_${id}`));
      tabStorage.set(storageKey, '');
    });
  useEffect(() => void (tabStorage.get(storageKey) && runExplorers()), [storageKey]);

  function handleClick(): void {
    document.querySelector('.map')?.scrollIntoView({ block: 'nearest' });
    void runExplorers();
  }

  return (
    <>
      <button type="button" aria-disabled={isBusy} onClick={handleClick}>
        {t(isBusy ? 'explorersInside' : 'sendExplorers')}
      </button>
      {errorNotice}
    </>
  );
}
