import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { addDays, formatDate } from '../../../../shared/engine/days.ts';
import { DIFFICULTIES, type Difficulty } from '../../../../shared/games/maze/maze.ts';
import { Dialog } from '../../engine/components/dialog.tsx';
import { useAction } from '../../engine/components/use-action.tsx';
import { formatNumber } from '../../engine/i18n/format.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { formatDifficulty } from '../maze/view/texts.ts';

const t = createTranslator('groupOwner');

const ROUND_COUNTS = [0, 1, 2, 3, 4, 5];
const DEFAULT_DAYS = 7;

export function AssignmentDialog({ group, onClose }: { group: string; onClose(): void }): VNode {
  const [counts, setCounts] = useState({ maze: 3, code: 2 });
  const [difficulty, setDifficulty] = useState<Difficulty>('normal');
  // A `datetime-local` value is in the device's time zone.
  const [dueTime, setDueTime] = useState(`${addDays(formatDate(client.now()), DEFAULT_DAYS)}T08:00`);
  const { run, isBusy, errorNotice } = useAction();

  function handleSubmit(event: Event): void {
    event.preventDefault();
    const games = Object.entries(counts).flatMap(([game, count]) => Array<string>(count).fill(game));
    void run(async () => {
      if (games.length === 0) throw new Error(t('noRounds'));
      await client.send('party.create', { group, games, rounds: games.length, difficulty, dueAt: Date.parse(dueTime) });
      onClose();
    });
  }

  return (
    <Dialog title={t('assignmentTitle')} onClose={onClose}>
      <form class="stack" onSubmit={handleSubmit}>
        <p class="muted">{t('assignmentHelp')}</p>
        {(['maze', 'code'] as const).map((game) => (
          <label key={game} class="field">
            {t(`count_${game}`)}
            <select
              value={counts[game]}
              onChange={(event) => setCounts({ ...counts, [game]: Number(event.currentTarget.value) })}
            >
              {ROUND_COUNTS.map((count) => (
                <option key={count} value={count}>
                  {formatNumber(count)}
                </option>
              ))}
            </select>
          </label>
        ))}
        <label class="field">
          {t('difficulty')}
          <select value={difficulty} onChange={(event) => setDifficulty(event.currentTarget.value as Difficulty)}>
            {DIFFICULTIES.map((option) => (
              <option key={option} value={option}>
                {formatDifficulty(option)}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          {t('dueTime')}
          <input
            type="datetime-local"
            required
            value={dueTime}
            onInput={(event) => setDueTime(event.currentTarget.value)}
          />
        </label>
        {errorNotice}
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {t('assign')}
        </button>
      </form>
    </Dialog>
  );
}
