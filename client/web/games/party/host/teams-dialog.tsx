import type { VNode } from 'preact';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { Dialog } from '../../../engine/components/dialog.tsx';
import { Name } from '../../../engine/components/name.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { useOptimisticSettings } from './settings.tsx';

const t = createTranslator('partyHost');

/** Assigns members to fixed teams. Those without one are dealt anew each round. */
export function TeamsDialog({ view, onClose }: { view: PartyView; onClose(): void }): VNode {
  const { shown, change, errorNotice } = useOptimisticSettings(view);
  const { teams = [] } = shown;
  const members = [...view.standings].sort((a, b) => a.name.localeCompare(b.name));

  function assignMember(playerId: string, teamIndex: number): void {
    const next = [...teams, []].map((team, index) => [
      ...team.filter((id) => id !== playerId),
      ...(index === teamIndex ? [playerId] : []),
    ]);
    change({ teams: next.filter((team) => team.length > 0) });
  }

  return (
    <Dialog title={t('teamsTitle')} onClose={onClose}>
      <p class="muted">{t('teamsHelp')}</p>
      {errorNotice}
      {members.map((member) => (
        <label key={member.playerId} class="party-line">
          <Name player={member} among={members} />
          <select
            value={teams.findIndex((team) => team.includes(member.playerId))}
            onChange={(event) => assignMember(member.playerId, Number(event.currentTarget.value))}
          >
            <option value={-1}>{t('anyTeam')}</option>
            {[...teams, []].map((_, index) => (
              <option key={index} value={index}>
                {t('teamNumber', { number: index + 1 })}
              </option>
            ))}
          </select>
        </label>
      ))}
    </Dialog>
  );
}
