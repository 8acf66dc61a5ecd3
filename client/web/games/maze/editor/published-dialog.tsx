import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { announce } from '../../../engine/components/announce.ts';
import { Confirm } from '../../../engine/components/confirm.tsx';
import { Dialog } from '../../../engine/components/dialog.tsx';
import { Invite } from '../../../engine/components/invite.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { type OwnMaze, ownMazes } from './own-mazes.ts';

const t = createTranslator('editor');

interface PublishedDialogProps extends OwnMaze {
  isBeingEdited: boolean;
  onClose(): void;
}

/** A published maze's link, and what its author can do with it. */
export function PublishedDialog({ maze, title, isBeingEdited, onClose }: PublishedDialogProps): VNode {
  const [isWithdrawing, setWithdrawing] = useState(false);

  async function withdrawMaze(): Promise<void> {
    await client.send('maze.delete', { maze });
    ownMazes.set(ownMazes.get().filter((other) => other.maze !== maze));
    announce(t('withdrawn', { title }));
    onClose();
  }

  if (isWithdrawing) {
    return (
      <Confirm title={t('withdrawTitle')} action={t('withdrawConfirm')} onConfirm={withdrawMaze} onClose={onClose}>
        <p>{t('withdrawConsequences', { title })}</p>
        <p class="muted">{t(isBeingEdited ? 'drawingStays' : 'openToKeep')}</p>
      </Confirm>
    );
  }
  return (
    <Dialog title={t('publishedTitle')} onClose={onClose}>
      <p>{t.rich('howToPlay', { title, code: maze })}</p>
      <Invite path={`m/${maze}`} />
      <a class="button primary" href={`m/${maze}`}>
        {t('play')}
      </a>
      <div class="row fill">
        {!isBeingEdited && (
          <a class="button" href={`editor/${maze}`}>
            {t('edit')}
          </a>
        )}
        <button type="button" onClick={() => setWithdrawing(true)}>
          {t('withdraw')}
        </button>
      </div>
    </Dialog>
  );
}
