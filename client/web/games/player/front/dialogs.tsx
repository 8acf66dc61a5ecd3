import type { VNode } from 'preact';
import type { Feedback } from '../../../../../shared/games/race/code.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { Dialog } from '../../../engine/components/dialog.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { ShareResult } from '../../maze/result/share.tsx';
import { ShareCode } from '../../race/share.tsx';
import { RenameForm } from '../menu/rename-form.tsx';

const t = createTranslator('playerMenu');

interface DialogProps {
  onClose(): void;
}

export function RenameDialog({ onClose }: DialogProps): VNode {
  return (
    <Dialog title={t('renameTitle')} onClose={onClose}>
      <RenameForm onSaved={onClose} />
    </Dialog>
  );
}

export function ShareMazeDialog({ view, onClose }: DialogProps & { view: MazeView }): VNode {
  return (
    <Dialog title={t('shareMazeTitle')} onClose={onClose}>
      <ShareResult view={view} />
    </Dialog>
  );
}

export function ShareCodeDialog({
  date,
  feedback,
  onClose,
}: DialogProps & { date: string; feedback: Feedback[] }): VNode {
  return (
    <Dialog title={t('shareCodeTitle')} onClose={onClose}>
      <ShareCode date={date} feedback={feedback} />
    </Dialog>
  );
}
