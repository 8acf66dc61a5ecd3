import './group.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Field } from '../../engine/components/field.tsx';
import { Icon } from '../../engine/components/icon.tsx';
import { useAction } from '../../engine/components/use-action.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { Page } from '../../engine/shell/page.tsx';
import { startPupilSession } from './session.ts';

const t = createTranslator('group');

/** A card's QR code has the login code in the fragment, which no server or proxy is sent. */
export function LoginPage({ code }: { code: string }): VNode {
  const [loginCode, setLoginCode] = useState('');
  const { run, isBusy, errorNotice } = useAction({ worksOffline: true });
  useEffect(() => {
    function redeemLinkedCode(): void {
      const linkedCode = code || location.hash.slice(1);
      if (!linkedCode) return;
      history.replaceState(history.state, '', 'login');
      void run(() => startPupilSession(linkedCode));
    }
    redeemLinkedCode();
    addEventListener('hashchange', redeemLinkedCode);
    return () => removeEventListener('hashchange', redeemLinkedCode);
  }, []);

  function handleSubmit(event: Event): void {
    event.preventDefault();
    void run(() => startPupilSession(loginCode));
  }

  return (
    <Page title={t('loginTitle')} class="notice">
      <Icon name="player" />
      <h1>{t('loginTitle')}</h1>
      <p class="muted">{t('loginHelp')}</p>
      <form onSubmit={handleSubmit}>
        <Field label={t('loginCode')} value={loginCode} onValue={setLoginCode} />
        {errorNotice}
        <button type="submit" class="primary" aria-disabled={isBusy}>
          {t('logIn')}
        </button>
      </form>
    </Page>
  );
}
