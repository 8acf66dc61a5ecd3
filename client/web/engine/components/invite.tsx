import type { VNode } from 'preact';
import { createTranslator } from '../i18n/translator.ts';
import { Copy } from './copy.tsx';
import { lazy } from './lazy.tsx';
import { useAddress } from './use-address.ts';

const t = createTranslator('shell');

const QrCode = lazy(async () => (await import('./qr-code.tsx')).QrCode);

/** Shows `path` as a QR code and a link, at an origin that phones can reach. */
export function Invite({ path }: { path: string }): VNode | null {
  const { origin, choices } = useAddress();
  if (!choices) return null;
  const link = new URL(path, origin ? `${origin}/` : document.baseURI).href;
  return (
    <div class="invite">
      {origin ? (
        <div class="scan">
          <QrCode text={link} />
        </div>
      ) : (
        <p class="muted">{t('noReachableAddress')}</p>
      )}
      <Copy text={link} action={t('copyLink')} />
    </div>
  );
}
