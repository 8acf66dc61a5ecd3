import './login-cards.css';
import type { VNode } from 'preact';
import { formatLoginCode } from '../../../../shared/games/group/codes.ts';
import type { GroupView } from '../../../../shared/games/group/protocol.ts';
import { QrCode } from '../../engine/components/qr-code.tsx';
import { useLink } from '../../engine/components/use-address.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { Page } from '../../engine/shell/page.tsx';

const t = createTranslator('groupOwner');

/** A printable card for each member of the roster, or for `memberId` alone. */
export function LoginCards({ view, memberId }: { view: GroupView; memberId?: string }): VNode {
  const loginUrl = useLink('login');
  const members = (view.members ?? []).filter(
    (member) => member.loginCode && (!memberId || member.memberId === memberId),
  );
  const address = (
    <b translate={false} dir="ltr">
      {loginUrl.replace(/^https?:\/\//, '')}
    </b>
  );
  return (
    <Page key="cards" title={t('cardsTitle')} class="group-page">
      <div class="group-heading no-print">
        <h1>{t('cardsTitle')}</h1>
        <div class="row">
          <a class="button" href={`c/${view.group}?tab=members`}>
            {t('backToMembers')}
          </a>
          <button type="button" class="primary" onClick={() => print()}>
            {t('print')}
          </button>
        </div>
      </div>
      <ul class="login-cards">
        {members.map(({ name, fullName = name, loginCode = '' }) => (
          <li key={loginCode}>
            <QrCode text={`${loginUrl}#${loginCode}`} />
            <div>
              <p dir="auto">{view.title}</p>
              <h2 dir="auto">{fullName}</h2>
              <p>{t.rich('cardHelp', { address })}</p>
              <code translate={false} dir="ltr">
                {formatLoginCode(loginCode)}
              </code>
            </div>
          </li>
        ))}
      </ul>
    </Page>
  );
}
