import { renderUnicodeCompact } from 'uqr';
import { type AddressSettings, getLocalUrl, listJoinUrls } from '../../engine/http/addresses.ts';

/** White on black, by the fixed palette. In a light theme's own colours the code would be a negative of itself. */
const QR_COLOURS = '\x1b[38;5;231;48;5;16m';
const RESET_COLOURS = '\x1b[0m';
const QUIET_ZONE = 4;

/** The join URLs, a QR code for phones, and the store's location. */
export function formatBanner(
  settings: AddressSettings,
  port: number,
  storeLocation: string,
  isTerminal: boolean,
): string {
  const [best, ...others] = listJoinUrls(settings, port);
  const lines = [
    ['On this machine', getLocalUrl(settings, port)],
    ...(best ? [['On phones', best], ...others.map((url) => ['or', url])] : []),
    ['Data', storeLocation],
  ];
  return [
    'Mazemind is listening.',
    '',
    ...lines.map(([label = '', value]) => `  ${label.padEnd(17)}${value}`),
    ...(best ? ['', ...renderQrLines(best, isTerminal)] : []),
    '',
  ].join('\n');
}

function renderQrLines(url: string, isTerminal: boolean): string[] {
  const lines = renderUnicodeCompact(url, { border: QUIET_ZONE }).split('\n');
  return lines.map((line) => `  ${isTerminal ? QR_COLOURS + line + RESET_COLOURS : line}`);
}
