import type { IncomingMessage } from 'node:http';

/** Headers that let a page load nothing from elsewhere and nothing inline, and let only the allowed sites frame it. */
export function buildSecurityHeaders(
  { headers: { host = '' } }: IncomingMessage,
  frameAncestors: string[],
): Map<string, string> {
  // Safari before 15.4 does not count a page's own WebSocket as 'self'.
  const socketSources = /^[\w.-]+(:\d+)?$/.test(host) ? ` ws://${host} wss://${host}` : '';
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    `connect-src 'self'${socketSources}`,
    "base-uri 'self'",
    "form-action 'self'",
    `frame-ancestors ${frameAncestors.join(' ') || "'none'"}`,
  ];
  return new Map([
    ['Content-Security-Policy', policy.join('; ')],
    ['X-Content-Type-Options', 'nosniff'],
    ['Referrer-Policy', 'same-origin'],
  ]);
}
