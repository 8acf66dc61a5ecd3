import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { NamedPlayer } from '../../../../../shared/engine/namesakes.ts';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { announce } from '../../../engine/components/announce.ts';
import { Dialog } from '../../../engine/components/dialog.tsx';
import { Field } from '../../../engine/components/field.tsx';
import { Name } from '../../../engine/components/name.tsx';
import { useAction } from '../../../engine/components/use-action.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';

const t = createTranslator('partyHost');

/** Sorted by name, removed members included, so that no row moves when points change. */
export function PlayersDialog({ view, onClose }: { view: PartyView; onClose(): void }): VNode {
  const { party, standings, removed = [], offline = [] } = view;
  const [query, setQuery] = useState('');
  const [renamed, setRenamed] = useState<NamedPlayer>();
  const { run, errorNotice } = useAction();
  const everyone = [...standings, ...removed];
  const found = everyone
    .filter(({ name }) => foldText(name).includes(foldText(query)))
    .sort((a, b) => a.name.localeCompare(b.name) || a.playerId.localeCompare(b.playerId));

  async function toggleRemoved({ playerId, name }: NamedPlayer, isRemoved: boolean): Promise<void> {
    await client.send(isRemoved ? 'party.readmit' : 'party.remove', { party, playerId });
    announce(isRemoved ? t('readmitted', { name }) : t('removed', { name }));
  }

  return (
    <Dialog title={t('players')} onClose={onClose}>
      <Field label={t('findPlayer')} value={query} onValue={setQuery} />
      {errorNotice}
      {found.length === 0 && <p class="muted">{everyone.length > 0 ? t('noMatch') : t('noPlayers')}</p>}
      <ul class="stack party-players">
        {found.map((player) => {
          const isRemoved = removed.includes(player);

          return (
            <li key={player.playerId} class={isRemoved ? 'party-line out' : 'party-line'}>
              <Name player={player} among={everyone} />
              {offline.includes(player.playerId) && <small class="muted">{t('away')}</small>}
              <button
                type="button"
                aria-label={t('renameLabel', { name: player.name })}
                onClick={() => setRenamed(player)}
              >
                {t('rename')}
              </button>
              <button
                type="button"
                aria-label={
                  isRemoved ? t('readmitLabel', { name: player.name }) : t('removeLabel', { name: player.name })
                }
                onClick={() => run(() => toggleRemoved(player, isRemoved))}
              >
                {isRemoved ? t('readmit') : t('remove')}
              </button>
            </li>
          );
        })}
      </ul>
      {renamed && <RenameDialog party={party} player={renamed} onClose={() => setRenamed(undefined)} />}
    </Dialog>
  );
}

/** Removes case and accents. */
function foldText(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').trim().toLowerCase();
}

function RenameDialog({ party, player, onClose }: { party: string; player: NamedPlayer; onClose(): void }): VNode {
  const [name, setName] = useState(player.name);
  const { run, isBusy, errorNotice } = useAction();
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector('input')?.focus(), []);

  function submit(event: Event): void {
    event.preventDefault();
    void run(async () => {
      await client.send('party.rename', { party, playerId: player.playerId, name });
      announce(t('renamed', { name }));
      form.current?.closest('dialog')?.close();
    });
  }

  return (
    <Dialog title={t('renameTitle')} onClose={onClose}>
      <form ref={form} class="stack" onSubmit={submit}>
        <Field label={t('newName')} value={name} onValue={setName} />
        {errorNotice}
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {t('saveName')}
        </button>
      </form>
    </Dialog>
  );
}
