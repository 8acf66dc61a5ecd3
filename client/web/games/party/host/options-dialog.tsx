import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { MAX_ROUNDS } from '../../../../../shared/games/party/bounds.ts';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { Confirm } from '../../../engine/components/confirm.tsx';
import { Dialog } from '../../../engine/components/dialog.tsx';
import { DownloadButton } from '../../../engine/components/download-button.tsx';
import { useAction } from '../../../engine/components/use-action.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { PrivateLink } from '../../../engine/shell/private-link.tsx';
import { RoundsForm } from './rounds-form.tsx';
import { RoundSettings, SettingCheckbox } from './settings.tsx';
import { TeamsDialog } from './teams-dialog.tsx';

const t = createTranslator('partyHost');

interface OptionsProps {
  view: PartyView;
  onChooseAddress(): void;
  onClose(): void;
}

export function OptionsDialog({ view, onChooseAddress, onClose }: OptionsProps): VNode {
  const { party, phase, round, rounds } = view;
  const [confirmation, setConfirmation] = useState<'finish' | 'delete'>();
  const [isFixingTeams, setFixingTeams] = useState(false);
  const { run, errorNotice } = useAction();
  const setRounds = (rounds: number): Promise<unknown> => client.send('party.configure', { party, rounds });
  const closeConfirmation = (): void => setConfirmation(undefined);
  return (
    <Dialog title={t('options')} onClose={onClose}>
      {phase !== 'over' && !view.contest && (
        <>
          <h3 class="eyebrow">{t('remainingRounds')}</h3>
          <RoundSettings view={view} />
          <RoundsForm view={view} />
          {view.games.includes('team') && (
            <button type="button" onClick={() => setFixingTeams(true)}>
              {t('fixTeams')}
            </button>
          )}
          {isFixingTeams && <TeamsDialog view={view} onClose={() => setFixingTeams(false)} />}
        </>
      )}
      {phase === 'reveal' && (
        <button type="button" onClick={() => setConfirmation('finish')}>
          {t('finishParty')}
        </button>
      )}
      {phase === 'over' && !view.next && rounds < MAX_ROUNDS && (
        <button type="button" onClick={() => run(() => setRounds(rounds + 1))}>
          {t('addRound')}
        </button>
      )}
      {errorNotice}
      <h3 class="eyebrow">{t('roomSettings')}</h3>
      <div>
        <SettingCheckbox view={view} setting="locked" label={t('lock')} />
        <SettingCheckbox view={view} setting="generatedNames" label={t('generatedNames')} />
        <SettingCheckbox view={view} setting="hideDescriptions" label={t('hideDescriptions')} />
        {!view.group && <SettingCheckbox view={view} setting="hideLowerRanks" label={t('hideLowerRanks')} />}
      </div>
      <button type="button" onClick={onChooseAddress}>
        {t('changeAddress')}
      </button>
      <h3 class="eyebrow">{t('privateSettings')}</h3>
      <p class="muted">{t('privateLinkWarning')}</p>
      <PrivateLink />
      <div class="row fill">
        <ResultsLink party={party} />
        <button type="button" class="danger" onClick={() => setConfirmation('delete')}>
          {t('deleteParty')}
        </button>
      </div>
      {confirmation === 'finish' && (
        <Confirm
          title={t('finishTitle')}
          action={t('finishAction')}
          onConfirm={() => setRounds(round).then(onClose)}
          onClose={closeConfirmation}
        >
          <p>{t('finishWarning', { count: rounds - round })}</p>
        </Confirm>
      )}
      {confirmation === 'delete' && (
        <Confirm
          title={t('deleteTitle', { party })}
          action={t('deleteAction')}
          onConfirm={() => client.send('party.delete', { party })}
          onClose={closeConfirmation}
        >
          <p>{t('deleteWarning')}</p>
        </Confirm>
      )}
    </Dialog>
  );
}

export function ResultsLink({ party }: { party: string }): VNode {
  return (
    <DownloadButton path={`api/parties/${party}/results.csv`} filename={`mazemind-party-${party}.csv`}>
      {t('downloadResults')}
    </DownloadButton>
  );
}
