import type { VNode } from 'preact';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { formatPartyLength, formatProgrammeName } from '../components/format.ts';
import { findProgramme, getProgrammeSettings, PROGRAMMES } from '../components/programmes.ts';
import { useOptimisticSettings } from './settings.tsx';

const t = createTranslator('partyHost');

/** Each programme is described as it would be played, with the host's own mazes and round length. */
export function ProgrammePicker({ view }: { view: PartyView }): VNode {
  const { shown, change, errorNotice } = useOptimisticSettings(view);
  const selected = findProgramme(shown);
  return (
    <div class="party-programmes" role="radiogroup" aria-label={t('programme')}>
      {PROGRAMMES.map((programme) => {
        const { id } = programme;
        const isSelected = programme === selected;
        const settings = getProgrammeSettings(programme, shown);
        const schedule = isSelected ? shown : { ...shown, ...settings };
        const ownCount = view.queue?.filter(({ round }) => round <= schedule.rounds).length ?? 0;
        return (
          <label key={id} class={isSelected ? 'chosen' : undefined}>
            <input type="radio" name="programme" checked={isSelected} onChange={() => change(settings)} />
            <b>{formatProgrammeName(id)}</b>{' '}
            <span>
              {ownCount > 0
                ? t('contentsWithOwn', { count: ownCount })
                : t(`contents_${id}`, { count: schedule.rounds })}
            </span>{' '}
            <span class="muted">{formatPartyLength(schedule)}</span>
          </label>
        );
      })}
      {errorNotice}
    </div>
  );
}
