import type { VNode } from 'preact';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { Copy } from '../../../engine/components/copy.tsx';
import { QrCode } from '../../../engine/components/qr-code.tsx';
import type { Address } from '../../../engine/components/use-address.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';

const t = createTranslator('partyProjector');

interface InvitationProps {
  view: PartyView;
  address: Address;
  onChoose(): void;
}

export function Invitation({ view: { party, locked, joinCode, group }, address, onChoose }: InvitationProps): VNode {
  const { origin, choices } = address;
  return (
    <section class="card party-invitation" aria-label={t('howToJoin')}>
      {locked ? (
        <p class="party-shut">{t('locked')}</p>
      ) : origin ? (
        <>
          <QrCode text={`${origin}/p/${party}`} />
          <p class="muted">
            {group
              ? t('joinFromGroup')
              : t.rich('scanOrType', {
                  url: (
                    <b class="party-origin" translate={false}>
                      {origin.replace('http://', '')}
                    </b>
                  ),
                })}
          </p>
        </>
      ) : (
        choices && (
          <div class="stack party-shut">
            <p>{t('noAddress')}</p>
            <p class="muted">{t('noAddressHelp')}</p>
            <button type="button" onClick={onChoose}>
              {t('typeAddress')}
            </button>
          </div>
        )
      )}
      {joinCode && (
        <p class="party-code" translate={false}>
          {joinCode}
        </p>
      )}
      {!locked && origin && <Copy text={`${origin}/p/${party}`} action={t('copyLink')} />}
    </section>
  );
}
