import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { addDays } from '../../../../../shared/engine/days.ts';
import type { PlayerView } from '../../../../../shared/games/player/protocol.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { lazyDialog } from '../../../engine/components/lazy.tsx';
import { formatDay, formatName } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { useProfile } from '../../../engine/session/profile.ts';
import { DayMark } from '../days/day-mark.tsx';

const t = createTranslator('front');

const RenameDialog = lazyDialog(async () => (await import('./dialogs.tsx')).RenameDialog);

const DAY_OFFSETS = [-6, -5, -4, -3, -2, -1, 0];

/** The date, the player's name, and their streak with the last seven days. */
export function Greeting({ today, record }: { today: string; record: PlayerView | undefined }): VNode {
  const { name } = useProfile();
  const [isRenaming, setRenaming] = useState(false);
  const streak = record?.streak.current ?? 0;
  const nameButton = (
    <button type="button" title={t('changeName')} onClick={() => setRenaming(true)}>
      <bdi translate={false}>{formatName(name)}</bdi>
    </button>
  );
  return (
    <header class="greeting">
      <p class="eyebrow">{formatDay(today)}</p>
      <h1>{t.rich(record?.days.some(({ date }) => date < today) ? 'welcomeBack' : 'hello', { name: nameButton })}</h1>
      <a class={streak > 0 ? 'streak lit' : 'streak'} href="history">
        <Icon name="flame" />
        <span class="strong">{t('streak', { days: streak })}</span>
        <span class="unseen">{t('historyLink')}</span>
        <span class="week">
          {DAY_OFFSETS.map((offset) => (
            <DayMark key={offset} day={record?.days.find(({ date }) => date === addDays(today, offset))} />
          ))}
        </span>
      </a>
      {isRenaming && <RenameDialog onClose={() => setRenaming(false)} />}
    </header>
  );
}
