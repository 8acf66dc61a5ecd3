import { LOOPBACK } from '../../../engine/components/use-address.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';

const t = createTranslator('partyHost');

/** Returns the origin of `input`. The protocol and port default to this page's. */
export function parseAddress(input: string): string {
  const text = input.normalize('NFKC').trim();
  const lacksProtocol = !text.includes('://');
  const url = Object.assign(document.createElement('a'), {
    href: lacksProtocol ? `${location.protocol}//${text}` : text,
  });
  if (!/^https?:$/.test(url.protocol) || !/^[\w.:[\]-]+$/.test(url.hostname)) {
    throw new Error(t('invalidAddress'));
  }
  if (LOOPBACK.test(url.hostname)) throw new Error(t('loopbackAddress'));
  if (lacksProtocol && !/:\d+(\/|$)/.test(text)) url.port = location.port;
  return url.origin;
}
