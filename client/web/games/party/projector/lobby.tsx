import './lobby.css';
import type { VNode } from 'preact';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { Name } from '../../../engine/components/name.tsx';
import { useIsStable } from '../../../engine/components/use-is-stable.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { formatProgramme } from '../components/format.ts';
import { ProgrammePicker } from '../host/programme-picker.tsx';
import { useHeightProperty } from './use-height-property.ts';

const t = createTranslator('partyProjector');

const TROUBLESHOOTING_DELAY_MS = 30_000;
/** The latest to arrive. Any more would be too small to read across a room. */
const MAX_NAMES = 60;
/** Names are about this many times as wide as they are high, given the shape of the screen. */
const ROWS_PER_COLUMN = 4;

interface ProjectorLobbyProps {
  view: PartyView;
  invitation: VNode;
  onChoose(): void;
}

export function ProjectorLobby({ view, invitation, onChoose }: ProjectorLobbyProps): VNode {
  const { standings, isHost, contest } = view;
  const shown = standings.slice(-MAX_NAMES);
  const heightRef = useHeightProperty<HTMLDivElement>();
  const columns = Math.max(2, Math.ceil(Math.sqrt(shown.length / ROWS_PER_COLUMN)));
  const showsTroubleshooting = useIsStable(
    TROUBLESHOOTING_DELAY_MS,
    isHost && !view.locked && view.count + (view.removed?.length ?? 0) === 0,
  );
  return (
    <div class="party-screen party-arrivals">
      {invitation}
      <div class="stack">
        <div class="party-heading">
          <div>
            <p class="eyebrow">{formatProgramme(view)}</p>
            <h1>{t('joinTitle')}</h1>
          </div>
          <p class="party-tally">{t('playerCount', { count: view.count })}</p>
        </div>
        {isHost && !contest && <ProgrammePicker view={view} />}
        {shown.length > 0 ? (
          <div ref={heightRef} class="party-crowd">
            <ul style={{ '--columns': columns, '--rows': Math.ceil(shown.length / columns) }}>
              {shown.map((member) => (
                <li key={member.playerId}>
                  <Name player={member} among={standings} />
                </li>
              ))}
            </ul>
          </div>
        ) : (
          <div class="party-empty" role="status">
            {showsTroubleshooting ? (
              <Troubleshooting onChoose={onChoose} />
            ) : (
              <>
                <Icon name="flame" />
                <p class="muted">{t('scanHelp')}</p>
              </>
            )}
          </div>
        )}
      </div>
    </div>
  );
}

function Troubleshooting({ onChoose }: { onChoose(): void }): VNode {
  return (
    <div class="card party-causes">
      <h2>{t('troubleTitle')}</h2>
      <p>{t.rich('troubleNetwork')}</p>
      <p>{t.rich('troubleFirewall')}</p>
      <p>{t.rich('troubleIsolation')}</p>
      <button type="button" onClick={onChoose}>
        {t('otherAddress')}
      </button>
    </div>
  );
}
